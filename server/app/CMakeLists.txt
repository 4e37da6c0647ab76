# What the game needs to run a server in its own process.
stampede_library(server
  SOURCES data_folder.cpp local_server.cpp
  PUBLIC stampede::identity stampede::platform
  PRIVATE stampede::server_net stampede::store fmt::fmt)
