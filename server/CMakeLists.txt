foreach(folder admin app gateway net rooms store web)
  add_subdirectory(${folder})
endforeach()
