#include <kitloft/formats/cookers.hpp>

#include "cooked/record.hpp"
#include "formats/cooked/cooked.hpp"
#include "formats/file_kind.hpp"
#include "formats/image/decode.hpp"
#include "formats/image/loaders.hpp"
#include "formats/image/png_chunks.hpp"
#include "formats/model/loaders.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Raise this when a decoder or a model reader comes to give another result for the same file.
constexpr unsigned readers_revision = 4;

template <class T>
Cooker cooker_of(std::string_view kind, std::vector<std::string> extensions, const FormatLimits& limits,
                 Result<T> (*read)(LoadContext&, const FormatLimits&), std::vector<std::byte> (*cook)(const T&)) {
    return {std::string{kind}, std::move(extensions), readers_revision,
            [limits, read, cook](LoadContext& in) -> Result<std::vector<std::byte>> {
                const Result<T> value = read(in, limits);
                if (value) return cook(*value);
                // A glTF file whose buffers lie in other files: those are vertex buffers already.
                const bool needs_other_file = !value.error().file.empty();
                if (needs_other_file) return std::vector<std::byte>{};
                return value.error();
            }};
}

/// See `CookedImageHeader::channels`. Only PNG leaves a decoder no choice, and only a sound one: libraries differ in
/// how they round 16 bits to 8, and in what they make of a transparent colour that is not in a palette.
std::uint8_t channels_of_plain_png(std::string_view file) {
    constexpr std::size_t depth_at = 24;
    constexpr std::size_t color_type_at = 25;
    constexpr std::uint32_t indexed = 3;
    if (!file.starts_with("\x89PNG") || little_endian_at(file, depth_at, 1) > 8) return 0;
    bool has_transparency = false;
    std::string_view rest = file.substr(png_signature_bytes);
    while (const std::optional<PngChunk> chunk = first_png_chunk(rest)) {
        has_transparency = has_transparency || chunk->type() == "tRNS";
        rest.remove_prefix(chunk->whole.size());
    }
    const std::uint32_t color_type = little_endian_at(file, color_type_at, 1);
    if (color_type == indexed) return has_transparency ? 4 : 3;
    const bool has_color = (color_type & 2U) != 0;
    const bool has_alpha = (color_type & 4U) != 0;
    return has_transparency ? 0 : static_cast<std::uint8_t>((has_color ? 3 : 1) + (has_alpha ? 1 : 0));
}

Cooker image_cooker(const FormatLimits& limits) {
    return {std::string{cooked_image_kind}, picture_extensions(), readers_revision,
            [limits](LoadContext& in) -> Result<std::vector<std::byte>> {
                ImageDecoding decoding{limits};
                const Result<Image> image = decode_image(in.bytes(), decoding);
                if (!image) return image.error();
                return cook_image(*image, decoding.warnings.empty() ? channels_of_plain_png(as_text(in.bytes())) : 0);
            }};
}

Result<ModelFile> read_any_model(LoadContext& in, const FormatLimits& limits) {
    return in.extension() == "obj" ? read_obj(in, limits) : read_gltf(in, limits);
}

/// What is wrong with the file as a whole is told once, by the cooker of its model.
Result<std::vector<EmbeddedPicture>> read_any_pictures(LoadContext& in, const FormatLimits& limits) {
    Result<std::vector<EmbeddedPicture>> pictures = read_gltf_pictures(in, limits);
    return pictures ? std::move(*pictures) : std::vector<EmbeddedPicture>{};
}

}  // namespace
}  // namespace detail

Result<std::vector<Cooker>> format_cookers(const FormatLimits& limits) {
    using namespace detail;
    if (const Result<void> able = can_cook(); !able) return able.error();
    return std::vector{image_cooker(limits),
                       cooker_of(cooked_model_kind, extensions_of(FileKind::model), limits, read_any_model, cook_model),
                       cooker_of(cooked_pictures_kind, {"gltf", "glb"}, limits, read_any_pictures, cook_pictures)};
}

}  // namespace kitloft
