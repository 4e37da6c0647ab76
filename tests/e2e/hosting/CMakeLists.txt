stampede_test(hosting
  SOURCES admin_test.cpp backup_test.cpp fleet_test.cpp serving_test.cpp
  LINK stampede::bytes stampede::profile stampede::test_postgres nlohmann_json::nlohmann_json
  NEEDS stampede-server stampede-bot)
