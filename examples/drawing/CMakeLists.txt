kitloft_program(drawing SOURCES drawing.cpp USES draw_gl formats NEEDS sdl2)
if(TARGET drawing)
    target_compile_definitions(drawing PRIVATE DRAWING_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")
endif()
