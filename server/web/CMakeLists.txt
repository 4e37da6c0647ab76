stampede_library(web)
