stampede_test(replay SOURCES replay_test.cpp LINK stampede::fairness stampede::replay stampede::test_support OpenSSL::Crypto)
