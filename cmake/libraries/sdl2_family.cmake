set(major 2)
include(${CMAKE_CURRENT_LIST_DIR}/sdl_family.cmake)
