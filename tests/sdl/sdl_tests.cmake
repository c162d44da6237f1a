# The adapter's tests, compiled for one version of SDL.
function(kitloft_sdl_test name major)
    set(sources audio_test.cpp fonts_test.cpp pictures_test.cpp)
    list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
    kitloft_test(${name} SOURCES ${sources} USES assets pack NEEDS sdl${major}_family)
endfunction()
