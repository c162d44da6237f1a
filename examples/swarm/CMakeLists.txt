kitloft_program(swarm SOURCES main.cpp USES app)
if(TARGET swarm)
    kitloft_check_output(swarm "[0-9]+ moving sprites" --frames 3 --screenshot ${CMAKE_CURRENT_BINARY_DIR}/swarm.png)
endif()
