kitloft_program(kitloft
    SOURCES kitloft/main.cpp kitloft/facts.cpp kitloft/inspect.cpp kitloft/open_file.cpp
            kitloft/check.cpp kitloft/check_findings.cpp kitloft/check_report.cpp
    USES formats
    NEEDS cli11 json zlib)
if(NOT TARGET kitloft)
    return()
endif()
target_include_directories(kitloft PRIVATE kitloft ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(kitloft PRIVATE KITLOFT_VERSION="${PROJECT_VERSION}")
target_compile_definitions(kitloft PRIVATE KITLOFT_HAS_APP=$<TARGET_EXISTS:kitloft::app>)
if(TARGET kitloft::app)
    target_sources(kitloft PRIVATE kitloft/preview/model_subject.cpp kitloft/preview/render.cpp
                   kitloft/preview/subject.cpp kitloft/preview/view.cpp)
    target_link_libraries(kitloft PRIVATE kitloft::app)
else()
    message(STATUS "Building the kitloft command without view and render: they need kitloft::app")
endif()
if(KITLOFT_INSTALL)
    install(TARGETS kitloft)
endif()
