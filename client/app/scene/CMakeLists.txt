stampede_library(scene PUBLIC stampede::audio stampede::gfx stampede::session)
