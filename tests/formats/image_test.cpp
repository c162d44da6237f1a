#include <cstdio>
#include <cstdlib>
#include <random>

#include <jpeglib.h>
#include <zlib.h>

#include "formats/files.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {
namespace {

using namespace std::string_literals;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

Image noise(int width, int height) {
    std::mt19937 random{1};
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Image image = Image::filled(width, height);
    for (Color& pixel : image.pixels) pixel = {byte(), byte(), byte(), byte()};
    return image;
}

std::string big_endian(std::uint64_t value) {
    const std::string bytes = little_endian(value, 4);
    return {bytes.rbegin(), bytes.rend()};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

struct PngHeader {
    unsigned width;
    unsigned height;
    char depth;
    char color_type;
    char interlaced = 0;
};

std::string png_file(const PngHeader& header, const std::string& rows, const std::string& other_chunks = {}) {
    uLongf size = 1000;
    std::string packed(size, 0);
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    packed.resize(size);
    const std::string rest{header.depth, header.color_type, 0, 0, header.interlaced};
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", big_endian(header.width) + big_endian(header.height) + rest) +
           other_chunks + chunk("IDAT", packed) + chunk("IEND", "");
}

/// 16 x 16, with the first ink on the left half and the second on the right.
std::string jpeg_file(J_COLOR_SPACE space, const std::string& left, const std::string& right, bool progressive) {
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

std::string bmp_file(int width, int height, int bits, const std::string& pixels) {
    const auto word = [](std::int64_t value) { return little_endian(value, 4); };
    return "BM" + word(54 + std::ssize(pixels)) + word(0) + word(54) + word(40) + word(width) + word(height) +
           little_endian(1, 2) + little_endian(bits, 2) + std::string(24, 0) + pixels;
}

std::string tga_file(char type, int width, int height, char bits, char descriptor, const std::string& pixels) {
    return std::string{0, 0, type} + std::string(9, 0) + little_endian(width, 2) + little_endian(height, 2) + bits +
           descriptor + pixels;
}

const std::string bgr_rows = "\0\0\xFF\0\xFF\0\0\0"s + "\xFF\0\0\xFF\xFF\xFF\0\0"s;

MATCHER_P(is_near, color, "") {
    return std::abs(arg.r - color.r) + std::abs(arg.g - color.g) + std::abs(arg.b - color.b) < 8 && arg.a == 255;
}

TEST(Png, WhatIsSavedLoadsBackExactlyAndCountsAsItsPixels) {
    const support::TempFolder folder;
    const Image image = noise(37, 21);
    ASSERT_TRUE(save_png(image, folder.text_path("sch\xC3\xB6n.PNG")));
    Files files;
    ASSERT_TRUE(files.assets.mount(folder.text_path()));
    EXPECT_EQ(*files.assets.load_now<Image>("sch\xC3\xB6n.PNG"), image);
    EXPECT_EQ(files.assets.stats().resident_bytes, 37U * 21 * 4);
}

TEST(Png, SavingSaysWhyItCannot) {
    const support::TempFolder folder;
    const Error error = save_png(noise(1, 1), folder.text_path("none/shot.png")).error();
    EXPECT_EQ(error.code, ErrorCode::io);
    EXPECT_THAT(error.message, HasSubstr("none/shot.png: cannot be written"));
    EXPECT_FALSE(encode_png({}));
    EXPECT_FALSE(encode_png({2, 2, {red}}));
}

TEST(Png, PalettesTransparencyDepthsAndInterlacingAllBecomeRgba) {
    Files files;
    const std::string palette = chunk("PLTE", "\xFF\0\0\0\xFF\0"s) + chunk("tRNS", "\x40");
    EXPECT_THAT(files.load<Image>("a.png", png_file({2, 1, 1, 3}, "\0\x40"s, palette))->pixels,
                ElementsAre(Color{255, 0, 0, 64}, green));
    EXPECT_THAT(files.load<Image>("a.png", png_file({1, 1, 16, 4}, "\0\x80\x80\x20\x20"s))->pixels,
                ElementsAre(Color{128, 128, 128, 32}));
    EXPECT_THAT(files.load<Image>("a.png", png_file({2, 2, 8, 0, 1}, "\0\1\0\2\0\3\4"s))->pixels,
                ElementsAre(Color{1, 1, 1}, Color{2, 2, 2}, Color{3, 3, 3}, Color{4, 4, 4}));
}

TEST(Png, AChangedByteIsNoticed) {
    Files files;
    const std::string whole = png_of(noise(8, 8));
    for (std::size_t at = 41; at < whole.size() - 12; at += 7) {
        std::string changed = whole;
        changed[at] ^= 1;
        EXPECT_THAT(files.error<Image>("a.png", changed).message, StartsWith("a.png: cannot be read as PNG")) << at;
    }
}

TEST(Jpeg, BaselineProgressiveGreyAndFourInkFilesDecode) {
    Files files;
    const auto edges = [&](const std::string& file) {
        const Handle<Image> image = files.load<Image>("a.jpg", file);
        return std::vector{image->at(0, 0), image->at(15, 15)};
    };
    for (const bool progressive : {false, true}) {
        EXPECT_THAT(edges(jpeg_file(JCS_RGB, "\xFF\0\0"s, "\0\0\xFF"s, progressive)),
                    ElementsAre(is_near(red), is_near(blue)));
    }
    EXPECT_THAT(edges(jpeg_file(JCS_GRAYSCALE, "\x20", "\xC0", false)),
                ElementsAre(is_near(Color{32, 32, 32}), is_near(Color{192, 192, 192})));
    EXPECT_THAT(edges(jpeg_file(JCS_CMYK, "\0\xFF\0\xFF"s, "\xFF\xFF\xFF\x80", false)),
                ElementsAre(is_near(green), is_near(Color{128, 128, 128})));
}

TEST(Bmp, RowsMayRunUpOrDown) {
    Files files;
    EXPECT_THAT(files.load<Image>("a.bmp", bmp_file(2, 2, 24, bgr_rows))->pixels,
                ElementsAre(blue, Color{}, red, green));
    EXPECT_THAT(files.load<Image>("a.bmp", bmp_file(2, -2, 24, bgr_rows))->pixels,
                ElementsAre(red, green, blue, Color{}));
}

TEST(Tga, PlainAndRunLengthFilesKeepTheirAlpha) {
    Files files;
    EXPECT_THAT(files.load<Image>("a.tga", tga_file(2, 1, 2, 32, 8, "\1\2\3\4\5\6\7\x08"))->pixels,
                ElementsAre(Color{7, 6, 5, 8}, Color{3, 2, 1, 4}));
    EXPECT_THAT(files.load<Image>("a.tga", tga_file(10, 3, 1, 24, 32, "\x81\0\0\xFF\0\xFF\0\0"s))->pixels,
                ElementsAre(red, red, blue));
}

TEST(Pictures, TheContentsDecideTheFormatNotTheExtension) {
    Files files;
    EXPECT_EQ(files.load<Image>("photo.png", jpeg_file(JCS_GRAYSCALE, "a", "b", false))->width, 16);
    EXPECT_THAT(files.error<Image>("a.png", "GIF89a").message, HasSubstr("not a PNG, JPEG, BMP or TGA"));
    EXPECT_THAT(files.error<Image>("a.png", "").message, HasSubstr("empty"));
    EXPECT_THAT(files.error<Image>("a.png", "version https://git-lfs.github.com/spec/v1\n").message,
                HasSubstr("git lfs pull"));
}

TEST(Pictures, AColourKeyMakesASecondAssetWithThatColourClear) {
    Files files;
    const Handle<Image> plain = files.load<Image>("a.png", png_of({2, 1, {red, blue}}));
    const Handle<Image> keyed = files.assets.load_now<Image>("a.png", {.settings = ImageSettings{red}});
    EXPECT_THAT(plain->pixels, ElementsAre(red, blue));
    EXPECT_THAT(keyed->pixels, ElementsAre(Color{0, 0, 0, 0}, blue));
}

TEST(Pictures, AFileCutAnywhereInItsPixelsIsRefused) {
    struct Sample {
        std::string whole;
        std::size_t bytes_after_pixels;
    };
    const std::string many_pixels(300, 'x');
    Files files;
    for (const Sample& sample : {Sample{png_of(noise(4, 4)), 12},
                                 {jpeg_file(JCS_RGB, "abc", "xyz", false), 2},
                                 {jpeg_file(JCS_RGB, "abc", "xyz", true), 0},
                                 {bmp_file(4, 25, 24, many_pixels), 0},
                                 {tga_file(2, 100, 1, 24, 0, many_pixels), 0},
                                 {tga_file(10, 100, 1, 24, 0, "\x63" + many_pixels), 0}}) {
        files.load<Image>("a.png", sample.whole);
        for (std::size_t kept = 0; kept < sample.whole.size() - sample.bytes_after_pixels; ++kept) {
            EXPECT_EQ(files.error<Image>("a.png", sample.whole.substr(0, kept)).file, "a.png");
        }
    }
}

TEST(Pictures, ASideOverTheLimitIsRefusedFromTheHeaderAlone) {
    Files files;
    for (const std::string& header :
         {png_file({1, 16385, 8, 6}, ""), bmp_file(16385, 1, 24, ""), tga_file(2, 1, 16385, 24, 0, "")}) {
        const Error error = files.error<Image>("a.png", header);
        EXPECT_EQ(error.code, ErrorCode::over_limit);
        EXPECT_THAT(error.message, AllOf(HasSubstr("16385"), HasSubstr("16384 (FormatLimits::image_side_pixels)")));
    }
    const std::string jpeg = jpeg_file(JCS_GRAYSCALE, "a", "b", false);
    EXPECT_EQ(Files{{.image_side_pixels = 15}}.error<Image>("a.jpg", jpeg).code, ErrorCode::over_limit);
    Files{{.image_side_pixels = 16}}.load<Image>("a.jpg", jpeg);
}

}  // namespace
}  // namespace kitloft::test
