kitloft_program(collision_example SOURCES main.cpp USES collide)
kitloft_check_output(collision_example "stopped at 52, 20, on the ground, against a wall.0 overlaps 2.the blast reaches 1")
