stampede_library(names)
