set(major 3)
include(${CMAKE_CURRENT_LIST_DIR}/sdl_family.cmake)
