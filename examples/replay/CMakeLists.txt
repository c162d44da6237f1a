kitloft_program(catch_it SOURCES catch_it.cpp USES app)
