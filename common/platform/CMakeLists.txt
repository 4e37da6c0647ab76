stampede_library(platform)
