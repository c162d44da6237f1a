target_sources(kitloft_formats PRIVATE
    tiled/cells.cpp tiled/classes.cpp tiled/loaders.cpp tiled/object.cpp tiled/properties.cpp tiled/read_map.cpp
    tiled/read_objects.cpp tiled/read_tileset.cpp tiled/read_world.cpp tiled/regex.cpp tiled/regex_compiler.cpp
    tiled/unpack.cpp)
include(ldtk/sources.cmake)
