#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

#include "formats/bytes.hpp"
#include "json/node.hpp"

namespace kitloft::detail {

/// Where one of a file's pictures is: in another file, or in `view`, or else in `data_uri`.
struct GltfPicture {
    std::string path;
    std::optional<int> view;
    std::string data_uri;
};

struct GltfSkin {
    std::vector<int> joints;         ///< Nodes.
    int inverse_bind_matrices = -1;  ///< An accessor. Without one, each matrix is the identity.
};

/// A glTF or GLB file whose buffers have been found. No index, offset or count in `tables` has been checked.
struct GltfDocument {
    /// Without skins, buffers and images. tinygltf would copy the last two, turn `+` in their paths into spaces, refuse
    /// a file longer than its buffer, and follow an image's offsets unchecked.
    tinygltf::Model tables;
    std::vector<GltfSkin> skins;
    std::vector<SharedBytes> buffers;
    std::vector<GltfPicture> pictures;
    std::vector<Node> animations;  ///< As written, since a fault in one must not fail the model.
    std::uint64_t file_bytes = 0;  ///< With the files that hold its buffers.
    std::vector<Error> warnings;

    /// The bytes of a buffer view, which are all inside its buffer.
    [[nodiscard]] Result<ByteView> view(int index) const;
    /// The encoded bytes of a picture that has no `path`.
    [[nodiscard]] Result<SharedBytes> embedded_bytes(const GltfPicture& picture) const;
    /// Which of `pictures` gives a material its colour, if any does.
    [[nodiscard]] Result<std::optional<std::size_t>> base_picture(const tinygltf::Material& material) const;
};

[[nodiscard]] Result<GltfDocument> open_gltf(LoadContext& in, const FormatLimits& limits);

/// The member, or a null value if there is none.
[[nodiscard]] const Node& gltf_member(const Node& object, std::string_view name);
[[nodiscard]] std::optional<std::uint32_t> gltf_whole_number(const Node& value);

[[nodiscard]] bool knows_gltf_extension(std::string_view name) noexcept;
[[nodiscard]] Error broken_gltf(const std::string& cause);
/// For a message: `node 3 ("Mast")`.
[[nodiscard]] std::string gltf_entry_name(std::string_view kind, std::size_t number, std::string_view name);

/// `items[index]`, or an error that calls it a `kind`.
template <class T>
[[nodiscard]] Result<const T*> gltf_item(const std::vector<T>& items, int index, const char* kind) {
    if (index >= 0 && static_cast<std::size_t>(index) < items.size()) return &items[index];
    return broken_gltf(std::string{"it refers to "} + kind + " " + std::to_string(index) + ", but has only " +
                       std::to_string(items.size()));
}

}  // namespace kitloft::detail
