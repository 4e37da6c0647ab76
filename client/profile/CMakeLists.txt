stampede_library(profile
  SOURCES profile.cpp
  PUBLIC stampede::identity
  PRIVATE stampede::bytes stampede::platform fmt::fmt)
