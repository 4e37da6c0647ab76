if(STAMPEDE_GAME)
  stampede_bench(window
    SOURCES window_bench.cpp
    LINK stampede::test_desktop fmt::fmt
    NEEDS stampede stampede-bot stampede-server)
endif()
