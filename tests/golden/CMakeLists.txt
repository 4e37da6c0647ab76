stampede_test(golden SOURCES golden_test.cpp LINK stampede::replay stampede::test_support)

add_executable(record_golden record.cpp)
target_link_libraries(record_golden PRIVATE stampede::fairness stampede::replay stampede::test_support)
set_target_properties(record_golden PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

# The test builds this itself with each compiler. As a target it gets the project's warnings and lint too.
add_library(golden_print_trace OBJECT print_trace.cpp)
target_link_libraries(golden_print_trace PRIVATE stampede::sim)
