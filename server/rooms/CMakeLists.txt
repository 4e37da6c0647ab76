stampede_library(
  rooms
  SOURCES cup.cpp house_bots.cpp lobby.cpp race.cpp results.cpp room.cpp room_races.cpp run.cpp venue.cpp
  PUBLIC stampede::pilot stampede::replay stampede::wire
  PRIVATE fmt::fmt stampede::identity)
