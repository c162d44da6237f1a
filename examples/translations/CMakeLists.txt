kitloft_program(example_translations SOURCES main.cpp USES app)
if(TARGET example_translations)
    target_compile_definitions(example_translations PRIVATE ASSETS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/assets")
endif()
kitloft_program_test(examples.translations example_translations ARGUMENTS --frames 3 --language ar
                     NEVER_PRINTS "error:|warning:")
