# Two jobs have a second choice of library: Ubuntu 22.04 has no libspng, and the web cannot link libsndfile dynamically,
# as its licence asks.
set(first_choices spng sndfile)
set(in_place_of_spng libpng)
set(in_place_of_sndfile drlibs opusfile vorbisfile)
set(chosen "")
set(unused "")
foreach(library IN LISTS first_choices)
    if(NOT (EMSCRIPTEN AND library STREQUAL "sndfile"))
        kitloft_find_library(${library})
    endif()
    if(TARGET kitloft_lib::${library})
        list(APPEND chosen ${library})
        list(APPEND unused ${in_place_of_${library}})
    else()
        list(APPEND chosen ${in_place_of_${library}})
        list(APPEND unused ${library})
        if(NOT EMSCRIPTEN)
            kitloft_leave_out("the usual decoder of kitloft::formats" ${library})
        endif()
    endif()
endforeach()

# The other systems have their own way to find a font, or none.
if(WIN32 OR APPLE OR EMSCRIPTEN)
    list(APPEND unused fontconfig)
else()
    list(APPEND chosen fontconfig)
endif()

kitloft_module(formats
    SOURCES file_kind.cpp loaders.cpp memory_size.cpp document/document.cpp document/json.cpp document/xml.cpp
    OPTIONAL deflate freetype jpeg json openmpt pugixml stb tinygltf webp zlib zstd ${chosen}
    UNUSED ${unused})
foreach(folder aseprite audio cooked font image model po system_fonts tiled)
    include(${folder}/sources.cmake)
endforeach()
# Any file of a unity batch may be the first to include zlib.
target_compile_definitions(kitloft_formats PRIVATE ZLIB_CONST)
