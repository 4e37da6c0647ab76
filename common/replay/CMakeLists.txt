stampede_library(replay)
