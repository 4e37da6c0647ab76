stampede_library(pilot)
