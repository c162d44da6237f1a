if(NOT TARGET platformer_game)
    return()
endif()
kitloft_test(platformer SOURCES play_test.cpp saving_test.cpp shared_assets_test.cpp USES app)
target_link_libraries(test_platformer PRIVATE platformer_game)
target_compile_definitions(test_platformer PRIVATE PLATFORMER_ASSETS="${PROJECT_SOURCE_DIR}/examples/platformer/assets")

set(demo platformer.WithNoDisplayItPlaysItselfAndSavesAScreenshot)
add_dependencies(test_platformer platformer)
add_test(NAME ${demo} COMMAND platformer)
set_tests_properties(${demo} PROPERTIES
    LABELS platformer
    ENVIRONMENT SDL_VIDEODRIVER=offscreen
    PASS_REGULAR_EXPRESSION "no display.*screenshot is in .*\\.png.*[0-9]+ hits, [0-9]+ misses, [0-9]+ bytes saved"
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
