stampede_library(identity)
