# With STAMPEDE_SANITIZE, every target stops at the first fault that clang's sanitisers see.
set(STAMPEDE_SANITIZE "" CACHE STRING "Sanitisers to build with: address,undefined or thread")
if(NOT STAMPEDE_SANITIZE)
  return()
endif()

add_compile_options(-fsanitize=${STAMPEDE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
add_link_options(-fsanitize=${STAMPEDE_SANITIZE})

# A report needs only line numbers. With no folder's name in them, checkouts still share one compiler cache.
add_compile_options(-gline-tables-only -fdebug-compilation-dir=.)
if(CCACHE_PROGRAM)
  list(INSERT CMAKE_CXX_COMPILER_LAUNCHER 1 CCACHE_NOHASHDIR=1)
endif()
