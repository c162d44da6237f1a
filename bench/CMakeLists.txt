kitloft_program(kitloft_bench_support LIBRARY SOURCES support/compare.cpp)
target_include_directories(kitloft_bench_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(kitloft_benchmarks)

# kitloft_bench(name SOURCES files... USES modules... [NEEDS libraries...])
# Defines the program bench_NAME, which `./dev bench [NAME]` runs.
function(kitloft_bench name)
    kitloft_program(bench_${name} ${ARGN})
    if(TARGET bench_${name})
        target_link_libraries(bench_${name} PRIVATE kitloft_bench_support)
        add_dependencies(kitloft_benchmarks bench_${name})
    endif()
endfunction()

kitloft_add_subdirectories()
