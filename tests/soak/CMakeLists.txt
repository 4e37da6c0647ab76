add_executable(stampede-soak soak.cpp)
target_link_libraries(stampede-soak PRIVATE stampede::test_crowd fmt::fmt)
set_target_properties(stampede-soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
add_dependencies(stampede-soak stampede-server)
