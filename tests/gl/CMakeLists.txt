kitloft_test(gl SOURCES gl_assets_test.cpp USES gl NEEDS sdl2)

# Every program that uses OpenGL gets this under the sanitizer: the tests, and the tool and examples that they run.
add_library(keep_drivers_loaded OBJECT EXCLUDE_FROM_ALL keep_drivers_loaded.cpp)
if(TARGET kitloft_gl AND CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
    target_link_libraries(kitloft_gl INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:keep_drivers_loaded>>)
endif()
