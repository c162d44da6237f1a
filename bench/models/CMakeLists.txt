kitloft_bench(models SOURCES obj_bench.cpp USES formats pack NEEDS lz4 tinyobjloader xxhash)
if(TARGET bench_models)
    target_include_directories(bench_models PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endif()
