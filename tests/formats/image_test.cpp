#include <cstdlib>

#include "formats/image_files.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test::pictures {
namespace {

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

TEST(Png, SavingReplacesAnEarlierFileWithoutWritingIntoIt) {
    const support::TempFolder folder;
    folder.write("shot.png", "earlier");
    std::filesystem::create_hard_link(folder.path("shot.png"), folder.path("backup.png"));
    ASSERT_TRUE(save_png(noise(9, 9), folder.text_path("shot.png")));
    EXPECT_GT(std::filesystem::file_size(folder.path("shot.png")), 100U);
    EXPECT_EQ(std::filesystem::file_size(folder.path("backup.png")), 7U);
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
    EXPECT_THAT(files.error<Image>("a.png", "a letter").message, HasSubstr("not a PNG, JPEG, WebP, BMP or TGA"));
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
                                 {jpeg_file(JCS_RGB, "abc", "xyz", true), 2},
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
}  // namespace kitloft::test::pictures
