stampede_library(tls SOURCES stream.cpp PUBLIC asio::asio stampede::identity stampede::wire)
