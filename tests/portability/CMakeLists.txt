add_custom_target(test_portability)
add_test(NAME portability.Libraries.AreFoundByTheirPackagesOrSayHowToGetThem
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/find
                 "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/find_libraries_test.cmake)
set_tests_properties(portability.Libraries.AreFoundByTheirPackagesOrSayHowToGetThem PROPERTIES LABELS portability)

kitloft_test(libpng USES formats NEEDS jpeg libpng spng zlib
             SOURCES libpng_test.cpp ${PROJECT_SOURCE_DIR}/src/formats/image/libpng.cpp)
if(TARGET test_libpng)
    target_compile_definitions(test_libpng PRIVATE KITLOFT_HAS_LIBPNG=1 decode_png_chunks=decode_with_libpng
                                                   encode_png_pixels=encode_with_libpng)
    add_dependencies(test_portability test_libpng)
endif()

# Other builds compile these. They are declared here for the linter.
kitloft_program(portability_sources LIBRARY SOURCES adapters.cpp small_game/main.cpp USES assets sdl sfml)
kitloft_program(fetching_sources LIBRARY SOURCES fetching_game/main.cpp fetching_game/no_archives.cpp USES assets)
kitloft_program(no_font_finder LIBRARY SOURCES ${PROJECT_SOURCE_DIR}/src/formats/system_fonts/no_finder.cpp USES media)
if(TARGET no_font_finder)
    target_include_directories(no_font_finder PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
foreach(target portability_sources fetching_sources no_font_finder)
    if(TARGET ${target})
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()
