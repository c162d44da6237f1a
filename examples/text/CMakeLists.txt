kitloft_program(example_text SOURCES main.cpp USES app)
kitloft_program_test(examples.text example_text ARGUMENTS --frames 3 NEVER_PRINTS "error:|warning:")
