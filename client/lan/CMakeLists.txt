stampede_library(
  lan
  SOURCES announcement.cpp discovery.cpp interfaces.cpp
  PUBLIC stampede::bytes stampede::identity
  PRIVATE stampede::names asio::asio)
