kitloft_module(stage SOURCES behaviour.cpp ending.cpp roster.cpp stage.cpp stage_state.cpp starting.cpp)
