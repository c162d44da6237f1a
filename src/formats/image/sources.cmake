target_sources(kitloft_formats PRIVATE
    image/bmp.cpp image/decode.cpp image/jpeg.cpp image/libpng.cpp image/loaders.cpp image/png.cpp image/png_chunks.cpp
    image/png_filters.cpp image/png_whole.cpp image/spng.cpp image/tga.cpp image/webp.cpp)
# stb_image leaves its macros and short static names behind.
set_source_files_properties(image/tga.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
