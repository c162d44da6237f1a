#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "formats/cooked/cooked.hpp"
#include "formats/errors.hpp"
#include "formats/image/decode.hpp"
#include "formats/model/gltf_document.hpp"
#include "formats/model/loaders.hpp"

namespace kitloft::detail {
namespace {

/// The pictures embedded in a glTF file. They are a whole of their own, since a model cannot wait for its own parts.
struct EmbeddedPictures {
    ImageSettings settings;
    std::vector<EmbeddedPicture> pictures;
};

Result<EmbeddedPictures> load_pictures(LoadContext& in, const FormatLimits& limits) {
    const auto settings = in.settings<ImageSettings>();
    Result<std::vector<EmbeddedPicture>> pictures =
        cooked_or_original(in, limits, read_cooked_pictures, read_gltf_pictures);
    if (!pictures) return pictures.error();
    std::size_t encoded_bytes = 0;
    for (EmbeddedPicture& picture : *pictures) {
        if (picture.encoded) encoded_bytes += picture.encoded->size();
        if (picture.decoded) apply_settings(*picture.decoded, settings);
    }
    in.set_size_bytes(encoded_bytes);
    return EmbeddedPictures{settings, std::move(*pictures)};
}

std::vector<std::string> picture_labels(const EmbeddedPictures& whole) {
    std::vector<std::string> labels;
    labels.reserve(whole.pictures.size());
    for (const auto& picture : whole.pictures) labels.push_back(gltf_picture_label(picture.image_index));
    return labels;
}

Result<Image> take_picture(EmbeddedPictures& whole, std::size_t index, const FormatLimits& limits) {
    EmbeddedPicture& picture = whole.pictures[index];
    if (!picture.encoded) return picture.encoded.error();
    if (picture.decoded) return *std::exchange(picture.decoded, std::nullopt);
    return decode_image(picture.encoded->bytes(), whole.settings, limits);
}

}  // namespace

Result<std::vector<EmbeddedPicture>> read_gltf_pictures(LoadContext& in, const FormatLimits& limits) {
    const Result<GltfDocument> document = open_gltf(in, limits);
    if (!document) return document.error();
    std::set<std::size_t> drawn;
    for (const tinygltf::Material& material : document->tables.materials) {
        const auto picture = document->base_picture(material);
        if (picture && picture->has_value()) drawn.insert(**picture);
    }

    // Any number of images may name the same bytes, so their total is limited as well as each one's size.
    std::vector<EmbeddedPicture> pictures;
    std::size_t encoded_bytes = 0;
    std::size_t pixel_bytes = 0;
    for (std::size_t i = 0; i < document->pictures.size(); ++i) {
        if (!document->pictures[i].path.empty()) continue;
        if (encoded_bytes + pixel_bytes > limits.model_bytes) {
            pictures.push_back(
                {i, past_limit("the embedded pictures take too many bytes", "model_bytes", limits.model_bytes), {}});
            continue;
        }
        auto& picture = pictures.emplace_back(EmbeddedPicture{i, document->embedded_bytes(document->pictures[i]), {}});
        if (!picture.encoded) continue;
        encoded_bytes += picture.encoded->size();
        if (!drawn.contains(i)) continue;
        const Result<Image>& image = picture.decoded.emplace(decode_image(picture.encoded->bytes(), {}, limits));
        if (image) pixel_bytes += image->bytes().size();
    }
    return pictures;
}

std::string gltf_picture_label(std::size_t image_index) {
    return "image" + std::to_string(image_index);
}

void add_gltf_picture_loaders(Assets& assets, const FormatLimits& limits) {
    assets.add_loader<EmbeddedPictures>([limits](LoadContext& in) { return load_pictures(in, limits); },
                                        with_cooked(cooked_pictures_kind, {}));
    assets.add_part_loader<Image, EmbeddedPictures>(
        picture_labels,
        [limits](LoadContext& in, const Handle<EmbeddedPictures>& whole, std::size_t index) {
            Result<Image> image = take_picture(*whole, index, limits);
            if (image) in.set_size_bytes(image->bytes().size());
            return image;
        },
        {.extensions = {"gltf", "glb"}});
}

}  // namespace kitloft::detail
