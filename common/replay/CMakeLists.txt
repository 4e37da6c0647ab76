find_package(ICU REQUIRED COMPONENTS uc)
stampede_library(replay SOURCES replay.cpp
                 PUBLIC stampede::bytes stampede::sim
                 PRIVATE stampede::platform ICU::uc OpenSSL::Crypto fmt::fmt)
