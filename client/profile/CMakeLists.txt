stampede_library(profile)
