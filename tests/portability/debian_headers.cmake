# Lets every module be compiled for a system that has none of its libraries here, against Debian's headers for them.
# Only what needs no compiled library can then be linked: runnable_suites.cmake lists that.

set(KITLOFT_HEADERS_ONLY ON)
if(MINGW)
    include(${CMAKE_CURRENT_LIST_DIR}/llvm_linker.cmake)
endif()

# /usr/include itself would bring in glibc.
set(headers ${PROJECT_BINARY_DIR}/debian_headers)
file(GLOB own_architecture /usr/include/*-linux-gnu)
file(MAKE_DIRECTORY ${headers}/SDL2)
set(names CLI freetype2 glm imgui jconfig.h jerror.h jmorecfg.h jpeglib.h libpng16 lz4.h lz4hc.h nlohmann ogg opus
          fribidi harfbuzz linebreak.h
          pugiconfig.hpp pugixml.hpp sndfile.h spng.h stb tiny_gltf.h vorbis xxhash.h zconf.h zip.h zipconf.h zlib.h
          zstd.h zstd_errors.h SDL2/SDL_platform.h SDL2/begin_code.h SDL2/close_code.h)
set(libraries cli11 freetype glm imgui jpeg json libzip lz4 pugixml sdl2 stb tinygltf xxhash zlib zstd)
if(EMSCRIPTEN)
    # Between them, the builds compile both choices of decoder.
    list(APPEND libraries libpng opusfile vorbisfile)
else()
    list(APPEND names AL epoxy KHR SFML)
    list(APPEND libraries epoxy openal sfml sndfile spng)
endif()
foreach(name IN LISTS names)
    foreach(folder /usr/include ${own_architecture})
        if(EXISTS ${folder}/${name})
            file(CREATE_LINK ${folder}/${name} ${headers}/${name} SYMBOLIC)
        endif()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${headers}/SDL2/_real_SDL_config.h CONTENT [[
#include <SDL2/SDL_platform.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#define HAVE_MATH_H 1
#define HAVE_STRING_H 1
]])

foreach(library IN LISTS libraries ITEMS sdl)
    add_library(kitloft_lib::${library} INTERFACE IMPORTED)
    target_include_directories(kitloft_lib::${library} INTERFACE ${headers} ${headers}/freetype2 ${headers}/imgui
                               ${headers}/libpng16 ${headers}/opus ${headers}/stb /usr/include/SDL2)
endforeach()
target_compile_definitions(kitloft_lib::sdl INTERFACE KITLOFT_SDL_VERSION=2)
set_target_properties(kitloft_lib::sdl PROPERTIES KITLOFT_SDL_VERSION 2)
foreach(library raylib sfml spng)
    if(NOT TARGET kitloft_lib::${library})
        set(KITLOFT_WITHOUT_${library} ON)
    endif()
endforeach()
# The suites that run here link `media`, so it does without these. runnable_suites.cmake compiles the code that uses them.
foreach(library fribidi harfbuzz unibreak)
    set(KITLOFT_WITHOUT_${library} ON)
    list(APPEND KITLOFT_MAY_LACK ${library})
endforeach()
