stampede_test(
  wire
  SOURCES codec_test.cpp datagrams_test.cpp
  LINK stampede::wire)
