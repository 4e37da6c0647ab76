stampede_test(
  reception
  SOURCES reception_test.cpp
  LINK stampede::gateway stampede::server_net stampede::test_store_fixture)
