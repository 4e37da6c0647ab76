stampede_library(tls SOURCES engine.cpp stream.cpp PUBLIC asio::asio stampede::identity stampede::wire)
