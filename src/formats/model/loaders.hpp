#pragma once

#include <string>
#include <string_view>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/model.hpp>

namespace kitloft::detail {

/// `Model`, its named parts, and the pictures embedded in glTF files.
void add_model_loaders(Assets& assets, const FormatLimits& limits);

[[nodiscard]] Result<Model> load_obj(LoadContext& in, const FormatLimits& limits);
[[nodiscard]] Result<Model> load_gltf(LoadContext& in, const FormatLimits& limits);

/// Makes `file.glb#image0` load as an `Image`.
void add_gltf_picture_loaders(Assets& assets, const FormatLimits& limits);
[[nodiscard]] std::string gltf_picture_label(std::size_t image_index);

/// The path for `in` of what `file` refers to: as written if that is there, or else by its last name or two.
[[nodiscard]] std::string find_reference(LoadContext& in, const AssetFile& file, std::string_view written);

/// Warns if a texture that is not drawn, such as a normal map, is missing.
void expect_texture(LoadContext& in, const std::string& path);

}  // namespace kitloft::detail
