stampede_library(sim SOURCES input_log.cpp)
