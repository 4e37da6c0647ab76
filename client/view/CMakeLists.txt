stampede_library(view SOURCES race_view.cpp PUBLIC stampede::records stampede::sim)
