stampede_library(session)
