# Its figures come from glibc and /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    kitloft_program(soak SOURCES main.cpp game.cpp editor.cpp traveller.cpp USES app stream pack)
endif()
if(TARGET soak)
    target_include_directories(soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(soak PRIVATE KITLOFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                               KITLOFT_ADDRESS_SANITIZER=$<BOOL:${kitloft_address_sanitizer}>)
    add_custom_target(test_soak DEPENDS soak)
    add_test(NAME soak.MemoryIsFlatAndNothingIsLeftAtExit COMMAND soak 3)
    # Blocks in a worker's malloc cache count as in use, and how full that gets depends on which jobs it happened to run.
    # With threads of its own, llvmpipe sometimes keeps a deleted texture for a round longer.
    set_tests_properties(soak.MemoryIsFlatAndNothingIsLeftAtExit PROPERTIES LABELS soak
                         ENVIRONMENT "GLIBC_TUNABLES=glibc.malloc.tcache_count=0;LP_NUM_THREADS=0")
endif()
