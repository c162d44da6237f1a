kitloft_bench(assets USES assets SOURCES main.cpp)
target_include_directories(bench_assets PRIVATE ${PROJECT_SOURCE_DIR}/tests)

kitloft_find_library(entt)
if(TARGET kitloft_lib::entt)
    target_link_libraries(bench_assets PRIVATE kitloft_lib::entt)
endif()
target_compile_definitions(bench_assets PRIVATE KITLOFT_HAS_ENTT=$<TARGET_EXISTS:kitloft_lib::entt>)
