stampede_test(settings
  SOURCES settings_test.cpp
  LINK stampede::names stampede::settings stampede::test_support)
