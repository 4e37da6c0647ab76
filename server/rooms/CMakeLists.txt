stampede_library(rooms)
