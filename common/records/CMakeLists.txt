stampede_library(records PUBLIC stampede::sim)
