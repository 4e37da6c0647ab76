stampede_library(test_desktop
  SOURCES game_process.cpp private_lan.cpp
  PUBLIC stampede::sim stampede::test_support
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(stampede_test_desktop PRIVATE -O0)
