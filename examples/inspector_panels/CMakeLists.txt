kitloft_program(inspector_panels SOURCES main.cpp gui.cpp USES inspector_panels NEEDS sdl2)
kitloft_check_output(inspector_panels "Drew 5 frames of 200 entities" 5)
