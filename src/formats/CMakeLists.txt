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

kitloft_module(formats
    SOURCES
        file_kind.cpp loaders.cpp memory_size.cpp
        aseprite/frame_names.cpp aseprite/labelled_sprites.cpp aseprite/parse_sheet.cpp aseprite/place_tags.cpp
        aseprite/read_sheet.cpp aseprite/read_tags.cpp aseprite/split_tags.cpp aseprite/tag_labels.cpp
        aseprite/whole_sprites.cpp
        cooked/cooked.cpp cooked/cookers.cpp cooked/record.cpp
        document/document.cpp document/json.cpp document/xml.cpp
        font/open_font.cpp font/pair_kerning.cpp
        tiled/cells.cpp tiled/classes.cpp tiled/object.cpp tiled/properties.cpp tiled/read_map.cpp tiled/read_objects.cpp
        tiled/read_tileset.cpp tiled/unpack.cpp
    OPTIONAL freetype jpeg json lz4 pugixml stb tinygltf xxhash zlib zstd ${chosen}
    UNUSED ${unused})
include(audio/sources.cmake)
include(image/sources.cmake)
include(model/sources.cmake)
