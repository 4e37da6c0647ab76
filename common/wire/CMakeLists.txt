find_package(ICU REQUIRED COMPONENTS uc)
stampede_library(
  wire
  SOURCES codec.cpp datagrams.cpp herd.cpp seal.cpp text.cpp
  PUBLIC stampede::bytes stampede::records stampede::sim
  PRIVATE ICU::uc OpenSSL::Crypto)
