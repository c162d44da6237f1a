kitloft_program(kitloft
    SOURCES kitloft/main.cpp kitloft/facts.cpp kitloft/inspect.cpp kitloft/open_file.cpp
    USES formats
    NEEDS cli11 json zlib)
if(NOT TARGET kitloft)
    return()
endif()
target_include_directories(kitloft PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(kitloft PRIVATE KITLOFT_VERSION="${PROJECT_VERSION}")
if(KITLOFT_INSTALL)
    install(TARGETS kitloft)
endif()
