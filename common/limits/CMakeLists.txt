stampede_library(limits SOURCES password_gate.cpp rate_limit.cpp PRIVATE OpenSSL::Crypto)
