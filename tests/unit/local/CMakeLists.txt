stampede_test(local
  SOURCES local_test.cpp
  LINK stampede::local stampede::pilot stampede::test_support)
