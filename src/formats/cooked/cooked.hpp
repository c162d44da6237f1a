#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <kitloft/assets/detail/erased.hpp>
#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>

#include "cooked/pixels.hpp"
#include "formats/bytes.hpp"
#include "formats/model/model_file.hpp"

namespace kitloft::detail {

inline constexpr std::string_view cooked_model_kind = "model";
inline constexpr std::string_view cooked_pictures_kind = "pictures";

/// Options for a loader that takes cooked files, if this build can read them.
[[nodiscard]] LoaderOptions with_cooked(std::string_view kind, std::vector<std::string> extensions);

/// See `CookedImageHeader::channels`.
[[nodiscard]] std::vector<std::byte> cook_image(const Image& image, std::uint8_t channels = 0);
[[nodiscard]] std::vector<std::byte> cook_model(const ModelFile& file);
/// Nothing if one of them is broken, or none is decoded.
[[nodiscard]] std::vector<std::byte> cook_pictures(const std::vector<EmbeddedPicture>& pictures);

// Whatever the bytes, what these return keeps every promise that its type makes.
[[nodiscard]] Result<Image> read_cooked_image(ByteView cooked, const FormatLimits& limits);
[[nodiscard]] Result<ModelFile> read_cooked_model(ByteView cooked, const FormatLimits& limits);
[[nodiscard]] Result<std::vector<EmbeddedPicture>> read_cooked_pictures(ByteView cooked, const FormatLimits& limits);

/// A cooked file that cannot be used is ignored. If it is past a limit, the original then says so in its own words.
template <class T>
[[nodiscard]] Result<T> cooked_or_original(LoadContext& in, const FormatLimits& limits,
                                           Result<T> (*from_cooked)(ByteView, const FormatLimits&),
                                           Result<T> (*from_original)(LoadContext&, const FormatLimits&)) {
    if (!in.cooked().empty()) {
        Result<T> made = from_cooked(in.cooked(), limits);
        // A model's loader may yet turn to the original.
        if (made && std::is_same_v<T, Image>) ErasedAssets::release_cooked(in);
        if (made) return made;
        if (made.error().code == ErrorCode::bad_data) in.warn(made.error());
    }
    if (const Result<void> read = in.read_original(); !read) return read.error();
    return from_original(in, limits);
}

}  // namespace kitloft::detail
