stampede_library(pilot SOURCES pilot.cpp bricks_pilot.cpp line_pilots.cpp PUBLIC stampede::sim)
