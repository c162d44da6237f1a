set(text_tests text_carets_test.cpp text_styles_test.cpp text_test.cpp)
kitloft_test(media SOURCES map_test.cpp sheet_test.cpp ${text_tests} translation_test.cpp USES media)

kitloft_find_missing(missing USES media NEEDS fribidi harfbuzz unibreak)
if(missing)
    return()
endif()
target_sources(test_media PRIVATE text_scripts_test.cpp)

# The same tests, on layout as it is built where those libraries are missing.
get_target_property(sources kitloft_media SOURCES)
list(FILTER sources INCLUDE REGEX "(text/[a-z_]+|builtin_font|image)\\.cpp$")
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/media/ REGEX "^(text/|[a-z_]+\\.cpp)")
kitloft_test(plain_text SOURCES ${sources} ${text_tests} USES assets NEEDS glm)
target_compile_definitions(test_plain_text PRIVATE KITLOFT_HAS_FRIBIDI=0 KITLOFT_HAS_HARFBUZZ=0 KITLOFT_HAS_UNIBREAK=0)
