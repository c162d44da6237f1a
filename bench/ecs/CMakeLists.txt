kitloft_bench(ecs USES ecs SOURCES main.cpp arrays.cpp entt.cpp maps.cpp ours.cpp range_for.cpp
    relations.cpp unoptimised.cpp)
if(NOT TARGET bench_ecs)
    return()
endif()
set_source_files_properties(unoptimised.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
# In one batch, the optimiser could see through `time_step` and `escape`.
set_target_properties(bench_ecs PROPERTIES UNITY_BUILD OFF)
# g++ stops inlining once a file has grown by 40%. With so many rows in one file, that made EnTT up to twice as slow.
# The second option is for clang-tidy, which reads these commands.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(entt.cpp ours.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                COMPILE_OPTIONS "--param=inline-unit-growth=1000;-Wno-unused-command-line-argument")
endif()

kitloft_find_library(entt)
if(TARGET kitloft_lib::entt)
    target_link_libraries(bench_ecs PRIVATE kitloft_lib::entt)
    target_compile_definitions(bench_ecs PRIVATE KITLOFT_HAS_ENTT=1)
else()
    target_compile_definitions(bench_ecs PRIVATE KITLOFT_HAS_ENTT=0)
endif()

# The row on compile time runs the compiler on two programs that do the same.
target_compile_definitions(bench_ecs PRIVATE
    COMPILER="${CMAKE_CXX_COMPILER}" SOURCE_DIR="${PROJECT_SOURCE_DIR}" OBJECT_FILE="${CMAKE_CURRENT_BINARY_DIR}/ten_lines.o"
    ENTT_INCLUDE="$<$<TARGET_EXISTS:EnTT::EnTT>:$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>>")
