stampede_library(
  settings
  SOURCES keys.cpp player.cpp settings.cpp
  PUBLIC stampede::profile stampede::records stampede::sim
  PRIVATE stampede::names stampede::platform fmt::fmt tomlplusplus::tomlplusplus)
