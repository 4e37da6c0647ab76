add_subdirectory(audio)
add_subdirectory(gfx)
add_subdirectory(scene)
