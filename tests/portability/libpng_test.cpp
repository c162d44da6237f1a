// The library that stands in for libspng gives what that does. Here its two functions have other names.

#include <random>
#include <string>

#include <kitloft/formats/png.hpp>

#include "formats/files.hpp"
#include "formats/image/png_library.hpp"
#include "formats/image_files.hpp"

namespace kitloft::test {
namespace {

using pictures::chunk;
using pictures::png_file;

Result<Image> through_libpng(const std::string& file) {
    const FormatLimits limits;
    detail::ImageDecoding decoding{limits};
    Result<detail::PngChunks> chunks = detail::PngChunks::pick(file, decoding);
    if (!chunks) return chunks.error();
    return detail::decode_with_libpng(*chunks, [](std::uint32_t width, std::uint32_t height, int) {
        return Result<Image>{Image{static_cast<int>(width), static_cast<int>(height)}};
    });
}

TEST(Libpng, DecodesEveryColourTypeAndDepthAsLibspngDoesAndRefusesEachCut) {
    std::mt19937 random{3};
    const auto noise = [&](std::size_t size) {
        std::string bytes(size, 0);
        for (char& byte : bytes) byte = static_cast<char>(random());
        return bytes;
    };
    struct Layout {
        char type;
        char depth;
        int channels;
    };
    Files files;
    for (const auto [type, depth, channels] :
         {Layout{0, 1, 1}, {0, 4, 1}, {0, 16, 1}, {2, 8, 3}, {2, 16, 3}, {3, 2, 1}, {3, 8, 1}, {4, 8, 2}, {6, 16, 4}}) {
        std::string rows;
        for (int row = 0; row < 5; ++row) rows += static_cast<char>(row) + noise(std::size_t{1} * depth * channels);
        const std::string extra =
            type == 3 ? chunk("PLTE", noise(std::size_t{3} << depth)) + chunk("tRNS", noise(3)) : "";
        const std::string file = png_file({8, 5, depth, type}, rows, extra);
        const Result<Image> image = through_libpng(file);
        ASSERT_TRUE(image) << image.error().message;
        EXPECT_EQ(*image, *files.load<Image>("a.png", file)) << int{type} << ' ' << int{depth};
        EXPECT_THAT(through_libpng(png_file({8, 6, depth, type}, rows, extra)).error().message, HasSubstr("cut short"));

        const Result<std::vector<std::byte>> again = detail::encode_with_libpng(*image);
        EXPECT_EQ(*files.load<Image>("a.png", std::string{detail::as_text(*again)}), *image);
    }
}

}  // namespace
}  // namespace kitloft::test
