kitloft_program(collision_example SOURCES main.cpp USES collide)
