add_executable(udp_floor floor.cpp)
target_link_libraries(udp_floor PRIVATE fmt::fmt stampede::udp_port)
set_target_properties(udp_floor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

# `./run bench` runs each bench_NAME that it finds.
foreach(table racers peers wide)
  file(
    GENERATE
    OUTPUT "${PROJECT_BINARY_DIR}/bench/bench_${table}"
    CONTENT "#!/bin/sh\nexec '${CMAKE_CURRENT_SOURCE_DIR}/compare.sh' '${PROJECT_BINARY_DIR}' ${table} \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endforeach()
