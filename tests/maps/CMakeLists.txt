kitloft_test(maps
    SOURCES ldtk_content_test.cpp ldtk_files_test.cpp tiled_cells_test.cpp tiled_content_test.cpp tiled_files_test.cpp
            tiled_memory_test.cpp tiled_project_test.cpp world_test.cpp deferred_files_test.cpp
    USES formats
    NEEDS json pugixml spng zlib zstd)
