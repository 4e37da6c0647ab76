stampede_library(admin)
