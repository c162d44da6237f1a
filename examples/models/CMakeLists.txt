kitloft_program(example_models SOURCES main.cpp USES formats)
kitloft_check_output(example_models "3 triangles, 2 high.*3 indices from 6 in tiles.*the roof alone has 1")
