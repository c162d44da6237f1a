target_sources(kitloft_formats PRIVATE
    ldtk/loaders.cpp ldtk/read_definitions.cpp ldtk/read_entities.cpp ldtk/read_fields.cpp ldtk/read_level.cpp
    ldtk/read_project.cpp ldtk/read_tiles.cpp)
