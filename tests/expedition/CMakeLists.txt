if(NOT TARGET expedition_stages)
    return()
endif()
kitloft_test(expedition SOURCES generator_test.cpp play_test.cpp replay_test.cpp USES app)
target_link_libraries(test_expedition PRIVATE expedition_game expedition_stages)

add_dependencies(test_expedition expedition)
kitloft_program_test(expedition.DrawsTheIslandThatTheBuildGenerated expedition NEVER_PRINTS "warning|error"
                     ARGUMENTS --no-window --frames 12 --screenshot expedition.png)
