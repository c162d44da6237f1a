kitloft_test(maps
    SOURCES tiled_cells_test.cpp tiled_content_test.cpp tiled_files_test.cpp tiled_memory_test.cpp tiled_project_test.cpp
    USES formats
    NEEDS json pugixml spng zlib zstd)
