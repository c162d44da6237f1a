# Peak memory comes from /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    kitloft_bench(scale SOURCES growth.cpp files.cpp counts.cpp packs.cpp USES formats pack scene)
endif()
if(TARGET bench_scale)
    target_include_directories(bench_scale PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endif()
