kitloft_test(formats
    SOURCES audio_test.cpp font_test.cpp image_test.cpp sheet_test.cpp tiled_cells_test.cpp tiled_content_test.cpp
            tiled_files_test.cpp
    USES formats
    NEEDS freetype jpeg json pugixml sndfile spng stb zlib zstd)
