if(STAMPEDE_GAME)
  stampede_bench(frame SOURCES frame_bench.cpp LINK stampede::test_stage fmt::fmt)
endif()
