foreach(folder bytes identity limits names pilot platform records replay sim tls wire)
  add_subdirectory(${folder})
endforeach()
