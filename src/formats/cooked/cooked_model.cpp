#include <algorithm>
#include <cmath>
#include <utility>

#include "cooked/record.hpp"
#include "formats/cooked/cooked.hpp"
#include "formats/cooked/cooked_mesh.hpp"
#include "formats/cooked/cooked_rig.hpp"
#include "formats/cooked/lists.hpp"
#include "formats/model/geometry.hpp"

namespace kitloft::detail {
namespace {

static_assert(sizeof(Color) == 4 && sizeof(glm::mat4) == 64, "Cooked files hold these as they lie in memory.");

/// A model without a rig is still written as version 1.
constexpr std::uint32_t rigged_version = 2;

// The fewest bytes that each takes in a cooked file.
constexpr std::size_t least_text_bytes = 4;
constexpr std::size_t least_mesh_bytes = 16;
constexpr std::size_t least_node_bytes = 76;
constexpr std::size_t least_material_bytes = 22;
constexpr std::size_t least_warning_bytes = 8;

/// The lowest bit is `smooth`. The rest are 1 more than `min_filter`, or 0 where that was not recorded.
constexpr std::uint8_t filters_byte(bool smooth, int recorded_filter) {
    return static_cast<std::uint8_t>(2 * recorded_filter + (smooth ? 1 : 0));
}

void put_material(CookedWriter& out, const ModelFile::Material& stated) {
    const ModelMaterial& material = stated.material;
    const auto choice = [&](auto setting) { out.value(static_cast<std::uint8_t>(setting)); };
    out.text(material.name);
    out.value(material.base_color);
    out.value(material.alpha_cutoff);
    choice(material.alpha_mode);
    choice(material.double_sided);
    choice(material.unlit);
    choice(material.texture.wrap_u);
    choice(material.texture.wrap_v);
    choice(filters_byte(material.texture.smooth,
                        stated.picture < 0 ? 0 : 1 + static_cast<int>(material.texture.min_filter)));
    out.value<std::int32_t>(stated.picture);
}

ModelFile::Material get_material(CookedReader& in, std::size_t picture_count, bool& outdated) {
    ModelFile::Material stated;
    ModelMaterial& material = stated.material;
    material.name = in.text();
    material.base_color = in.value<Color>();
    material.alpha_cutoff = in.value<float>();
    in.require(std::isfinite(material.alpha_cutoff), "a number is not finite");
    material.alpha_mode = in.choice(AlphaMode::blend);
    material.double_sided = in.choice(true);
    material.unlit = in.choice(true);
    material.texture.wrap_u = in.choice(TextureWrap::mirror);
    material.texture.wrap_v = in.choice(TextureWrap::mirror);
    const int filters = in.choice(filters_byte(true, 1 + static_cast<int>(MinFilter::linear_mipmap_linear)));
    material.texture.smooth = filters % 2 == 1;
    if (filters >= 2) material.texture.min_filter = static_cast<MinFilter>(filters / 2 - 1);
    stated.picture = get_index(in, picture_count);
    outdated = outdated || (stated.picture >= 0 && filters < 2);
    return stated;
}

void put_node(CookedWriter& out, const ModelNode& node) {
    out.text(node.name);
    out.value<std::int32_t>(node.parent);
    out.value<std::int32_t>(node.skinned ? -2 - node.mesh : node.mesh);
    out.value(node.transform);
}

ModelNode get_node(CookedReader& in, std::size_t earlier_nodes, std::size_t mesh_count) {
    ModelNode node{in.text(), get_index(in, earlier_nodes)};
    const auto stated = in.value<std::int32_t>();
    node.skinned = stated < -1;
    const int mesh = node.skinned ? -2 - stated : stated;
    if (in.require(std::cmp_less(mesh, mesh_count), "an index is out of range")) node.mesh = mesh;
    node.transform = in.value<glm::mat4>();
    return node;
}

/// The notes by which earlier releases said that it left out what is read today.
bool tells_of_old_omission(const std::string& note) {
    return note.starts_with("Skins are not applied") || note.starts_with("Morph targets are not applied") ||
           note.starts_with("Animations are left out") ||
           note.starts_with("The extension EXT_texture_webp is ignored") ||
           note.starts_with("The extension KHR_materials_pbrSpecularGlossiness is ignored");
}

/// A mesh counts each time it is placed, and once if it never is.
bool fits_as_placed(const ModelFile& file, const FormatLimits& limits) {
    std::vector<std::uint64_t> placements(file.meshes.size());
    for (const ModelNode& node : file.nodes) {
        if (node.mesh >= 0) ++placements[node.mesh];
    }
    GeometryBudget budget{limits.model_bytes};
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (!budget.take(std::max<std::uint64_t>(placements[i], 1), geometry_bytes(file.meshes[i]))) return false;
    }
    return true;
}

}  // namespace

std::vector<std::byte> cook_model(const ModelFile& file) {
    CookedWriter out{file.rig ? rigged_version : 1};
    const auto text = [&](const std::string& words) { out.text(words); };
    put_each(out, file.references, text);
    put_each(out, file.materials, [&](const ModelFile::Material& material) { put_material(out, material); });
    put_each(out, file.meshes, [&](const ModelMesh& mesh) { put_mesh(out, mesh); });
    put_each(out, file.nodes, [&](const ModelNode& node) { put_node(out, node); });
    put_each(out, file.notes, text);
    put_each(out, file.warnings, [&](const Error& warning) {
        out.text(warning.message);
        out.value<std::int32_t>(warning.line);
    });
    if (file.rig) put_rig(out, *file.rig);
    return std::move(out).finish();
}

Result<ModelFile> read_cooked_model(ByteView cooked, const FormatLimits& limits) {
    CookedReader in{cooked, rigged_version};
    const auto text = [&] { return in.text(); };
    ModelFile file;
    file.references = get_each(in, least_text_bytes, text);
    file.materials =
        get_each(in, least_material_bytes, [&] { return get_material(in, file.references.size(), file.outdated); });
    std::uint64_t allowed_bytes = limits.model_bytes;
    file.meshes = get_each(in, least_mesh_bytes, [&] { return get_mesh(in, file.materials.size(), allowed_bytes); });
    std::size_t earlier_nodes = 0;
    file.nodes = get_each(in, least_node_bytes, [&] { return get_node(in, earlier_nodes++, file.meshes.size()); });
    file.notes = get_each(in, least_text_bytes, text);
    file.outdated = file.outdated || std::ranges::any_of(file.notes, tells_of_old_omission);
    file.warnings = get_each(in, least_warning_bytes,
                             [&] { return Error{.message = in.text(), .line = in.value<std::int32_t>()}; });
    in.require_room(fits_as_placed(file, limits));
    if (in.version() == rigged_version) file.rig = get_rig(in, file, limits.model_bytes);
    file.outdated = file.outdated || (!file.rig && std::ranges::any_of(file.nodes, &ModelNode::skinned));
    return in.finish(std::move(file));
}

}  // namespace kitloft::detail
