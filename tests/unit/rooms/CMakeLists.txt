stampede_test(
  rooms
  SOURCES prefetch_test.cpp
  LINK stampede::rooms)
