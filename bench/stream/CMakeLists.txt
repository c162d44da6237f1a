# Its figures of memory come from /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    kitloft_bench(stream SOURCES main.cpp continent.cpp USES stream formats)
endif()
if(TARGET bench_stream)
    target_include_directories(bench_stream PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endif()
