kitloft_bench(draw SOURCES main.cpp models.cpp sprites.cpp streaming.cpp USES scene draw_gl NEEDS sdl2)
if(TARGET bench_draw)
    target_include_directories(bench_draw PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endif()
