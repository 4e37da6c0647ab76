stampede_library(gfx PUBLIC stampede::records sfml-graphics)
