# stb is headers alone, and few packagers describe them to CMake.
find_path(KITLOFT_STB_FOLDER stb_image.h PATH_SUFFIXES stb)
if(KITLOFT_STB_FOLDER)
    add_library(kitloft_lib::stb INTERFACE IMPORTED)
    target_include_directories(kitloft_lib::stb INTERFACE ${KITLOFT_STB_FOLDER})
endif()
