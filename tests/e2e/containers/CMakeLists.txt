stampede_test(containers
  SOURCES engine.cpp image_test.cpp package_test.cpp
  LINK stampede::test_support
  NEEDS stampede stampede-server stampede-bot)
