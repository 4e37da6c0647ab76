foreach(folder bytes identity names pilot platform records replay sim wire)
  add_subdirectory(${folder})
endforeach()
