kitloft_program(forest SOURCES main.cpp USES app pack save)
if(TARGET forest)
    kitloft_add_assets(forest assets NAME forest-assets NO_INSTALL)
    kitloft_check_output(forest "6 models parsed, 6 uploaded. [0-9][0-9][0-9] copies drawn in 20 draw calls"
                         --frames 2 --screenshot ${CMAKE_CURRENT_BINARY_DIR}/forest.png)
endif()
