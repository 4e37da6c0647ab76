stampede_bench(sim SOURCES sim_bench.cpp LINK stampede::fairness stampede::local stampede::replay stampede::wire fmt::fmt)
