#pragma once

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include <jpeglib.h>
#include <zlib.h>

#include "formats/files.hpp"
#include "formats/png_files.hpp"

namespace kitloft::test::pictures {

using namespace std::string_literals;

inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};

inline Image noise(int width, int height) {
    std::mt19937 random{1};
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Image image = Image::filled(width, height);
    for (Color& pixel : image.pixels) pixel = {byte(), byte(), byte(), byte()};
    return image;
}

/// 16 x 16, with the first ink on the left half and the second on the right.
inline std::string jpeg_file(J_COLOR_SPACE space, const std::string& left, const std::string& right, bool progressive) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&info, &bytes, &size);
    info.image_width = info.image_height = 16;
    info.input_components = static_cast<int>(left.size());
    info.in_color_space = space;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, 100, TRUE);
    if (progressive) jpeg_simple_progression(&info);
    jpeg_start_compress(&info, TRUE);
    std::string row;
    for (int x = 0; x < 16; ++x) row += x < 8 ? left : right;
    auto* samples = reinterpret_cast<JSAMPROW>(row.data());
    for (int y = 0; y < 16; ++y) jpeg_write_scanlines(&info, &samples, 1);
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    std::string file{reinterpret_cast<const char*>(bytes), size};
    std::free(bytes);
    return file;
}

inline std::string bmp_file(int width, int height, int bits, const std::string& pixels) {
    const auto word = [](std::int64_t value) { return little_endian(value, 4); };
    return "BM" + word(54 + std::ssize(pixels)) + word(0) + word(54) + word(40) + word(width) + word(height) +
           little_endian(1, 2) + little_endian(bits, 2) + std::string(24, 0) + pixels;
}

inline std::string tga_file(char type, int width, int height, char bits, char descriptor, const std::string& pixels) {
    return std::string{0, 0, type} + std::string(9, 0) + little_endian(width, 2) + little_endian(height, 2) + bits +
           descriptor + pixels;
}

/// Files that load with one warning.
struct Forgiven : testing::Test, Files {
    Image forgiven(const std::string& file, const std::string& cause) {
        warnings.clear();
        const Handle<Image> image = load<Image>("a.png", file);
        EXPECT_THAT(warnings, ElementsAre(AllOf(StartsWith("a.png: "), HasSubstr(cause))));
        return image.ready() ? *image : Image{};
    }

    Image clean(const std::string& file) {
        warnings.clear();
        const Handle<Image> image = load<Image>("a.png", file);
        EXPECT_THAT(warnings, IsEmpty());
        return image.ready() ? *image : Image{};
    }

    std::string refusal(const std::string& file) { return error<Image>("a.png", file).message; }
};

}  // namespace kitloft::test::pictures
