stampede_library(gateway SOURCES gateway.cpp link.cpp PUBLIC stampede::rooms stampede::wire PRIVATE fmt::fmt)
