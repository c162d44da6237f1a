#pragma once

#include <string>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/model.hpp>

#include "formats/model/model_file.hpp"

namespace kitloft::detail {

/// `Model`, its named parts, and the pictures embedded in glTF files.
void add_model_loaders(Assets& assets, const FormatLimits& limits);

// A model loads in two stages: what its own file says, which may come cooked, and then the files it refers to.
[[nodiscard]] Result<ModelFile> read_obj(LoadContext& in, const FormatLimits& limits);
[[nodiscard]] Result<void> find_obj_materials(LoadContext& in, ModelFile& file);
[[nodiscard]] Result<ModelFile> read_gltf(LoadContext& in, const FormatLimits& limits);
[[nodiscard]] Result<void> find_gltf_textures(LoadContext& in, ModelFile& file);

[[nodiscard]] Result<std::vector<EmbeddedPicture>> read_gltf_pictures(LoadContext& in, const FormatLimits& limits);

/// Makes `file.glb#image0` load as an `Image`.
void add_gltf_picture_loaders(Assets& assets, const FormatLimits& limits);
[[nodiscard]] std::string gltf_picture_label(std::size_t image_index);

/// Warns if a texture that is not drawn, such as a normal map, is missing.
void expect_texture(LoadContext& in, const std::string& path);

/// The warning for a model whose rig has that fault. It is no error, since the model can still be drawn.
[[nodiscard]] Error not_animated(const Error& fault);

}  // namespace kitloft::detail
