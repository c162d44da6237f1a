option(KITLOFT_LIBFUZZER "Build kitloft_fuzz; needs clang, and everything compiled with -fsanitize=fuzzer-no-link" OFF)

set(targets entry.cpp map_targets.cpp media_targets.cpp model_targets.cpp replay_target.cpp sheet_targets.cpp
            sound_target.cpp stream_targets.cpp targets.cpp theme_target.cpp transfer_targets.cpp effects_targets.cpp)
kitloft_test(fuzz SOURCES ${targets} mutation_test.cpp USES app formats stream effects ui NEEDS lz4 sndfile xxhash)

if(KITLOFT_LIBFUZZER)
    kitloft_program(kitloft_fuzz SOURCES ${targets} USES app formats stream effects ui NEEDS lz4 sndfile xxhash)
    target_include_directories(kitloft_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_options(kitloft_fuzz PRIVATE -fsanitize=fuzzer)
endif()
