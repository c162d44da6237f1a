#include <kitloft/formats/cookers.hpp>

#include "formats/cooked/cooked.hpp"
#include "formats/cooked/record.hpp"
#include "formats/file_kind.hpp"
#include "formats/image/decode.hpp"
#include "formats/image/loaders.hpp"
#include "formats/model/loaders.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Raise this when a decoder or a model reader comes to give another result for the same file.
constexpr unsigned readers_revision = 2;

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
    return std::vector{cooker_of(cooked_image_kind, picture_extensions(), limits, read_image, cook_image),
                       cooker_of(cooked_model_kind, extensions_of(FileKind::model), limits, read_any_model, cook_model),
                       cooker_of(cooked_pictures_kind, {"gltf", "glb"}, limits, read_any_pictures, cook_pictures)};
}

}  // namespace kitloft
