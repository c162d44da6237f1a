kitloft_program(collision_example SOURCES main.cpp USES collide)
kitloft_check_output(collision_example "stopped at 52, 20, on the ground, against a wall.0 overlaps 2.the blast reaches 1")

kitloft_program(example_collision_shapes SOURCES shapes.cpp USES collide)
kitloft_check_output(example_collision_shapes
                     "the hero is at 40, 8, on the ground.the ball slid to 60, -10.the hill hides the door")

kitloft_program(example_paths SOURCES paths.cpp USES collide)
kitloft_check_output(example_paths "path: 8,8 24,56 56,56 72,8.12 of 12 got round the wall")
