# stampede_library(NAME [SOURCES ...] [PUBLIC ...] [PRIVATE ...])
# Makes one folder's library, stampede::NAME. Includes are written from the top of the project.
function(stampede_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  if(arg_SOURCES)
    add_library(stampede_${name} STATIC ${arg_SOURCES})
    target_include_directories(stampede_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_link_libraries(stampede_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  else()
    add_library(stampede_${name} INTERFACE)
    target_include_directories(stampede_${name} INTERFACE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(stampede_${name} INTERFACE ${arg_PUBLIC})
  endif()
  add_library(stampede::${name} ALIAS stampede_${name})
endfunction()

# stampede_self_contained(TARGET)
# Marks this folder's tests as running in one process, which makes them quick enough for CI to sanitise.
add_custom_target(self_contained_tests)
function(stampede_self_contained target)
  add_dependencies(self_contained_tests ${target})
  set_property(DIRECTORY PROPERTY LABELS self-contained)
endfunction()

# Sanitised, the course proofs take many times as long.
if(STAMPEDE_SANITIZE)
  set(quick_test_seconds 1200)
else()
  set(quick_test_seconds 300)
endif()

# stampede_test(NAME SOURCES ... [LINK ...] [NEEDS program ...])
# Makes the GoogleTest program test_NAME. Suites whose names start with Slow run only in `./run test --all`.
function(stampede_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;NEEDS")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  # Optimising a test's own code doubles its build time and gains nothing.
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  if(arg_NEEDS)
    add_dependencies(test_${name} ${arg_NEEDS})
  endif()
  if(CMAKE_CURRENT_SOURCE_DIR MATCHES "/tests/(unit/[^/]+|netsim)$")
    stampede_self_contained(test_${name})
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX "${name}." TEST_FILTER "-*Slow*.*" NO_PRETTY_VALUES
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT ${quick_test_seconds})
  gtest_discover_tests(test_${name} TEST_PREFIX "${name}." TEST_FILTER "*Slow*.*" NO_PRETTY_VALUES
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 3600 LABELS slow)
endfunction()

# stampede_bench(NAME SOURCES ... [LINK ...] [NEEDS program ...])
# Makes the program bench_NAME, which `./run bench` runs with no arguments.
function(stampede_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;NEEDS")
  add_executable(bench_${name} ${arg_SOURCES})
  target_link_libraries(bench_${name} PRIVATE ${arg_LINK})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  if(arg_NEEDS)
    add_dependencies(bench_${name} ${arg_NEEDS})
  endif()
endfunction()
