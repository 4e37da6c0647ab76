stampede_library(gateway)
