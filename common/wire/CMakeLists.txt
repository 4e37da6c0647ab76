stampede_library(
  wire
  SOURCES codec.cpp datagrams.cpp herd.cpp seal.cpp
  PUBLIC stampede::bytes stampede::records stampede::sim
  PRIVATE OpenSSL::Crypto)
