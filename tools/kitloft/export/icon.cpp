#include "export/icon.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <kitloft/formats.hpp>

#include "formats/bytes.hpp"
#include "open_file.hpp"

namespace kitloft::tool {
namespace {

/// The mean of the pixels that one pixel of a picture of another size covers, weighted by their alpha.
Color covered_color(const Image& picture, int x, int y, int width, int height) {
    const int left = x * picture.width / width;
    const int top = y * picture.height / height;
    const int right = std::max(left + 1, (x + 1) * picture.width / width);
    const int bottom = std::max(top + 1, (y + 1) * picture.height / height);
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t alpha = 0;
    for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
            const Color pixel = picture.at(column, row);
            const std::uint64_t weight = pixel.a;
            sums = {sums[0] + weight * pixel.r, sums[1] + weight * pixel.g, sums[2] + weight * pixel.b};
            alpha += weight;
        }
    }
    const auto mean = [](std::uint64_t sum, std::uint64_t count) {
        return static_cast<std::uint8_t>(count == 0 ? 0 : (sum + count / 2) / count);
    };
    return {mean(sums[0], alpha), mean(sums[1], alpha), mean(sums[2], alpha),
            mean(alpha, static_cast<std::uint64_t>(right - left) * (bottom - top))};
}

void append_little_endian(std::string& bytes, std::size_t value, int size) {
    for (int at = 0; at < size; ++at) bytes += static_cast<char>(value >> (8 * at));
}

}  // namespace

Result<Image> load_icon(const std::string& file) {
    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
    add_format_loaders(assets);
    const FileArguments arguments{file, {}};
    const Result<std::string> path = mount_file(assets, arguments);
    if (!path) return path.error();
    const Handle<Image> picture = assets.load_now<Image>(*path);
    if (picture.ready()) return *picture;
    return Error{"The icon cannot be used: " + arguments.shown(picture.error()->message), picture.error()->code};
}

Result<std::string> icon_png(const Image& picture, int side) {
    const int longest = std::max(picture.width, picture.height);
    const int filled = longest <= side ? side / longest * longest : side;
    const int width = std::max(1, picture.width * filled / longest);
    const int height = std::max(1, picture.height * filled / longest);
    Image square = Image::filled(side, side);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            square.at(x + (side - width) / 2, y + (side - height) / 2) = covered_color(picture, x, y, width, height);
        }
    }
    const Result<std::vector<std::byte>> png = encode_png(square);
    if (!png) return png.error();
    return std::string{detail::as_text(*png)};
}

Result<std::string> icon_for_windows(const Image& picture) {
    constexpr std::array sides{16, 24, 32, 48, 64, 256};
    constexpr std::size_t pictures_at = 6 + 16 * sides.size();
    std::string directory{0, 0, 1, 0, static_cast<char>(sides.size()), 0};
    std::string pictures;
    for (const int side : sides) {
        const Result<std::string> png = icon_png(picture, side);
        if (!png) return png;
        // 256 is written as 0. Then come no palette, one plane and 32 bits.
        directory += {static_cast<char>(side), static_cast<char>(side), 0, 0, 1, 0, 32, 0};
        append_little_endian(directory, png->size(), 4);
        append_little_endian(directory, pictures_at + pictures.size(), 4);
        pictures += *png;
    }
    return directory + pictures;
}

}  // namespace kitloft::tool
