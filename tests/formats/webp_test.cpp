#include <cstdlib>

#include <webp/encode.h>

#include "formats/image_files.hpp"

namespace kitloft::test::pictures {
namespace {

std::string webp_file(const Image& image, bool lossless) {
    WebPConfig config{};
    WebPPicture picture{};
    WebPMemoryWriter writer{};
    EXPECT_TRUE(WebPConfigInit(&config) && WebPPictureInit(&picture));
    WebPMemoryWriterInit(&writer);
    config.lossless = lossless ? 1 : 0;
    config.exact = 1;
    picture.use_argb = 1;
    picture.width = image.width;
    picture.height = image.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    WebPPictureImportRGBA(&picture, reinterpret_cast<const std::uint8_t*>(image.pixels.data()), 4 * image.width);
    EXPECT_TRUE(WebPEncode(&config, &picture));
    std::string file{reinterpret_cast<const char*>(writer.mem), writer.size};
    WebPMemoryWriterClear(&writer);
    WebPPictureFree(&picture);
    return file;
}

std::string riff_chunk(const std::string& type, const std::string& data) {
    return type + little_endian(data.size(), 4) + data + std::string(data.size() % 2, 0);
}

std::string webp_frame(const Image& image, int left, int top, bool lossless = true) {
    std::string chunks = webp_file(image, lossless).substr(12);
    if (chunks.starts_with("VP8X")) chunks.erase(0, 18);
    return riff_chunk("ANMF", little_endian(left / 2, 3) + little_endian(top / 2, 3) +
                                  little_endian(image.width - 1, 3) + little_endian(image.height - 1, 3) +
                                  little_endian(100, 4) + chunks);
}

std::string animated_webp(int width, int height, const std::string& frames) {
    const std::string canvas = little_endian(0x12, 4) + little_endian(width - 1, 3) + little_endian(height - 1, 3);
    return riff_chunk("RIFF",
                      "WEBP" + riff_chunk("VP8X", canvas) + riff_chunk("ANIM", "\xFF\xFF\xFF\xFF\0\0"s) + frames);
}

using Webp = Forgiven;

TEST_F(Webp, LosslessIsExactEvenUnderClearPixels) {
    Image image = noise(37, 21);
    image.at(3, 4) = {10, 20, 30, 0};
    EXPECT_EQ(*load<Image>("a.webp", webp_file(image, true)), image);
    EXPECT_EQ(assets.stats().resident_bytes, 37U * 21 * 4);
}

TEST_F(Webp, LossyKeepsItsAlphaStraight) {
    const Image image = Image::filled(16, 16, {200, 100, 50, 64});
    for (const std::string& file : {webp_file(image, false), animated_webp(16, 16, webp_frame(image, 0, 0, false))}) {
        const Color pixel = clean(file).at(8, 8);
        EXPECT_LT(std::abs(pixel.r - 200) + std::abs(pixel.g - 100) + std::abs(pixel.b - 50), 8);
        EXPECT_EQ(pixel.a, 64);
    }
}

TEST_F(Webp, AnAnimationGivesItsFirstFrameOnAClearCanvas) {
    Image expected = Image::filled(5, 3);
    expected.at(2, 2) = red;
    expected.at(3, 2) = blue;
    const std::string second = webp_frame(Image::filled(5, 3, green), 0, 0);
    EXPECT_EQ(clean(animated_webp(5, 3, webp_frame({2, 1, {red, blue}}, 2, 2) + second)), expected);
    EXPECT_THAT(refusal(animated_webp(5, 3, webp_frame({2, 1, {red, blue}}, 4, 2))), HasSubstr("outside its canvas"));
    EXPECT_THAT(refusal(animated_webp(5, 3, "")), HasSubstr("no frames"));
}

TEST_F(Webp, AFileCutAnywhereIsRefused) {
    for (const std::string& whole : {webp_file(noise(6, 6), true), webp_file(noise(6, 6), false),
                                     animated_webp(6, 6, webp_frame(noise(6, 6), 0, 0))}) {
        for (std::size_t kept = 12; kept < whole.size(); ++kept) {
            EXPECT_THAT(refusal(whole.substr(0, kept)), HasSubstr("WebP: it is cut short")) << kept;
        }
    }
}

TEST_F(Webp, ZerosInThePlaceOfItsEndAreRefused) {
    Image image = noise(64, 64);
    for (Color& pixel : image.pixels) pixel.a = 255;
    for (const std::string& whole : {webp_file(image, false), animated_webp(64, 64, webp_frame(image, 0, 0, false))}) {
        for (std::size_t kept = 0; kept + 100 < whole.size(); kept += 97) {
            EXPECT_NE(refusal(whole.substr(0, kept) + std::string(whole.size() - kept, 0)), "") << kept;
        }
    }
}

TEST_F(Webp, AFlatAreaThatIsEncodedAsZerosIsWhole) {
    Image image = Image::filled(1024, 1024, red);
    image.at(1, 1) = blue;
    const std::string file = webp_file(image, false);
    ASSERT_THAT(file, testing::EndsWith(std::string(20, 0)));
    EXPECT_GT(clean(file).at(1023, 1023).r, 250);
}

TEST_F(Webp, BytesAfterTheEndAreWarnedOf) {
    EXPECT_EQ(forgiven(webp_file(noise(4, 4), true) + "abc", "3 bytes after its end"), noise(4, 4));
}

TEST_F(Webp, ASideOverTheLimitIsRefused) {
    Files small{{.image_side_pixels = 15}};
    EXPECT_EQ(small.error<Image>("a.webp", webp_file(noise(16, 1), true)).code, ErrorCode::over_limit);
    const std::string vast = animated_webp(60000, 60000, webp_frame(noise(1, 1), 0, 0));
    EXPECT_EQ(error<Image>("a.webp", vast).code, ErrorCode::over_limit);
}

}  // namespace
}  // namespace kitloft::test::pictures
