#include <algorithm>
#include <cstdlib>
#include <memory>

#include "formats/errors.hpp"
#include "formats/image/decode.hpp"

#if KITLOFT_HAS_STB
// Static linkage, since raylib, SFML and many games carry their own copies under the same names.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_STB

namespace {

/// Feeds stb_image and notices when it wants more than there is, which by itself it would take for black pixels.
struct Feed {
    std::string_view rest;
    const char* lookahead = nullptr;  // stb's own buffer, which it fills first, and which need not fill up.
    bool ran_out = false;

    static int read(void* user, char* out, int size) {
        Feed& feed = *static_cast<Feed*>(user);
        if (feed.lookahead == nullptr) feed.lookahead = out;
        const auto got = static_cast<int>(feed.rest.copy(out, size));
        feed.rest.remove_prefix(got);
        if (got < (out == feed.lookahead ? 1 : size)) feed.ran_out = true;
        return got;
    }

    static void skip(void* user, int size) {
        std::string_view& rest = static_cast<Feed*>(user)->rest;
        rest.remove_prefix(std::min<std::size_t>(size, rest.size()));
    }

    static int at_end(void* user) { return static_cast<int>(static_cast<Feed*>(user)->rest.empty()); }
};

constexpr stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};

}  // namespace

Result<Image> decode_bmp_or_tga(ByteView bytes, const FormatLimits& limits) {
    const std::string_view format = as_text(bytes).starts_with("BM") ? "BMP" : "TGA";
    Feed feed{as_text(bytes)};
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_callbacks(&callbacks, &feed, &width, &height, &channels) == 0) {
        return broken_file(format, "its header is broken, or it is a compressed BMP, which is not supported");
    }
    const std::int64_t rows = std::abs(std::int64_t{height});  // Negative in a BMP that starts with its top row.
    if (auto fits = check_image_size(width, rows, limits); !fits) return fits.error();
    constexpr std::size_t most_pixels_per_byte = 64;  // A run of 128 grey pixels in two bytes.
    if (static_cast<std::size_t>(width * rows) / most_pixels_per_byte > bytes.size()) {
        return broken_file(format, cut_short);
    }

    feed = {as_text(bytes)};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_callbacks(&callbacks, &feed, &width, &height, &channels, 4), stbi_image_free};
    if (feed.ran_out) return broken_file(format, cut_short);
    if (!pixels) return broken_file(format, stbi_failure_reason());
    const auto* first = reinterpret_cast<const Color*>(pixels.get());
    return Image{width, height, {first, first + static_cast<std::size_t>(width) * height}};
}

#else

Result<Image> decode_bmp_or_tga(ByteView /*bytes*/, const FormatLimits& /*limits*/) {
    return missing_library("reading BMP and TGA", "stb_image");
}

#endif

}  // namespace kitloft::detail
