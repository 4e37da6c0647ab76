stampede_library(audio PUBLIC stampede::sim)
