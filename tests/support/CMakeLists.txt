stampede_library(test_support
  SOURCES display.cpp files.cpp network.cpp process.cpp server_process.cpp
  PUBLIC stampede::platform
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(stampede_test_support PRIVATE -O0)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
  "STAMPEDE_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";STAMPEDE_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

# Debian keeps PostgreSQL's programs off the PATH.
file(GLOB postgres_folders /usr/lib/postgresql/*/bin)
find_path(POSTGRES_FOLDER initdb HINTS ${postgres_folders} PATH_SUFFIXES bin REQUIRED)
stampede_library(test_postgres SOURCES postgres.cpp PUBLIC stampede::test_support)
target_compile_definitions(stampede_test_postgres PRIVATE "STAMPEDE_POSTGRES_FOLDER=\"${POSTGRES_FOLDER}\"")
