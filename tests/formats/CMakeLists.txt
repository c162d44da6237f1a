kitloft_test(formats SOURCES bmp_test.cpp font_test.cpp image_test.cpp image_wrapping_test.cpp webp_test.cpp
             USES formats NEEDS freetype jpeg spng stb webp zlib)
