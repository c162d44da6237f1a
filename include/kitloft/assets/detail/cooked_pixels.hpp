#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <kitloft/assets/detail/erased.hpp>
#include <kitloft/assets/load_context.hpp>

namespace kitloft::detail {

// Kinds of cooked file that no pack stores, and that no `Cooker` can be named. A pack makes them from an image's cooked
// file as they are read, so an adapter gets plain pixels and needs no library to unpack them.
inline constexpr std::string_view rgba_pixels_kind = "image.rgba";
inline constexpr std::string_view bgra_pixels_kind = "image.bgra";

/// Such a file is this, and then four bytes a pixel, top row first.
struct PixelsHeader {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t channels = 0;     ///< Of the original: 1 for grey, 2 with alpha, 3 for colour, 4 with alpha.
    std::uint32_t size_bytes = 0;  ///< Of the pixels, which is under 2 GiB.
};

struct CookedPixels : PixelsHeader {
    const std::byte* pixels = nullptr;
};

[[nodiscard]] inline LoaderOptions with_cooked_pixels(std::string_view kind) {
    return {.cooked = std::string{kind}};
}

[[nodiscard]] inline std::optional<CookedPixels> cooked_pixels(const LoadContext& in) noexcept {
    PixelsHeader header;
    if (in.cooked().size() < sizeof header) return std::nullopt;
    std::memcpy(&header, in.cooked().data(), sizeof header);
    const std::span<const std::byte> pixels = in.cooked().subspan(sizeof header);
    // A source of the game's own may answer for any kind.
    const bool sound =
        header.width > 0 && header.height > 0 && header.channels >= 1 && header.channels <= 4 &&
        header.size_bytes == pixels.size() && header.size_bytes <= INT32_MAX &&
        std::uint64_t{4} * static_cast<unsigned>(header.width) * static_cast<unsigned>(header.height) == pixels.size();
    if (!sound) return std::nullopt;
    return CookedPixels{header, pixels.data()};
}

/// The first step of a loader added `with_cooked_pixels`: `from_pixels(const CookedPixels&)` if there are any, which it
/// must copy, and otherwise `from_original(LoadContext&)`. Both return the same `Result`.
template <class FromPixels, class FromOriginal>
auto from_pixels_or_original(LoadContext& in, const FromPixels& from_pixels, const FromOriginal& from_original)
    -> decltype(from_original(in)) {
    if (const std::optional<CookedPixels> cooked = cooked_pixels(in)) {
        auto made = from_pixels(*cooked);
        ErasedAssets::release_cooked(in);
        return made;
    }
    if (const Result<void> read = in.read_original(); !read) return read.error();
    return from_original(in);
}

}  // namespace kitloft::detail
