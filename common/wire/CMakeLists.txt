stampede_library(wire)
