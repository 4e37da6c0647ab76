stampede_test(pilot SOURCES pilot_test.cpp LINK stampede::fairness)
