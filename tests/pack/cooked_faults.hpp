#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cooked/record.hpp"
#include "formats/cooked/cooked.hpp"
#include "support/model_faults.hpp"

namespace support {

/// Reads any bytes as each kind of cooked file, after setting their checksum so that the checks behind it are reached.
/// Nothing if every reader refuses them; otherwise the first promise that what was read breaks, or empty text.
inline std::optional<std::string> cooked_fault(std::string_view input) {
    using namespace kitloft;
    constexpr FormatLimits limits{.image_side_pixels = 256, .model_bytes = 1U << 20U};
    const auto given = std::as_bytes(std::span{input});
    std::vector<std::byte> cooked{given.begin(), given.end()};
    detail::seal_cooked(cooked);

    std::optional<std::string> fault;
    const auto note = [&](std::string found) {
        if (!fault || fault->empty()) fault = std::move(found);
    };
    const auto check_image = [&](const Image& image) {
        const bool fits = std::min(image.width, image.height) > 0 && std::max(image.width, image.height) <= 256;
        note(fits && std::ssize(image.pixels) == std::ptrdiff_t{image.width} * image.height ? "" : "a wrong size");
    };
    if (const Result<Image> image = detail::read_cooked_image(cooked, limits)) check_image(*image);
    if (const auto pictures = detail::read_cooked_pictures(cooked, limits)) {
        note("");
        for (const detail::EmbeddedPicture& picture : *pictures) {
            if (picture.decoded) check_image(**picture.decoded);
        }
    }
    if (const Result<detail::ModelFile> file = detail::read_cooked_model(cooked, limits)) {
        Model model{.nodes = file->nodes};
        for (const ModelMesh& mesh : file->meshes) model.meshes.push_back(std::make_shared<ModelMesh>(mesh));
        for (const auto& [material, picture] : file->materials) {
            model.materials.push_back(material);
            if (picture < -1 || picture >= std::ssize(file->references)) note("a picture is out of range");
        }
        if (const auto rig = file->rig ? detail::ModelFile::Rig{*file->rig}.finish(model) : Error{}) model.rig = *rig;
        note(model_fault(model));
    }
    return fault;
}

}  // namespace support
