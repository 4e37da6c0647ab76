stampede_library(server)
