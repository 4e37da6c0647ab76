stampede_library(store)
