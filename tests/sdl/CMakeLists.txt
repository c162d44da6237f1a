include(sdl_tests.cmake)
kitloft_sdl_test(sdl 2)

# These reach OpenGL through SDL alone, so kitloft::gl does not bring them what the sanitizer needs.
foreach(example example_sdl_trees example_sdl3_textures example_sdl_scene inspector_panels)
    if(TARGET ${example} AND CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
        target_link_libraries(${example} PRIVATE keep_drivers_loaded)
    endif()
endforeach()
