#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

class ModelRig;

/// 36 bytes with no padding, ready for a vertex buffer. This layout will not change: further attributes will come as
/// arrays of their own in `ModelMesh`.
struct ModelVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};  ///< Of length 1.
    glm::vec2 uv{0};            ///< (0, 0) is the top left of the texture, whatever the file's format.
    Color color{};              ///< sRGB, like every `Color`: make it linear before lighting.

    friend bool operator==(const ModelVertex&, const ModelVertex&) = default;
};

/// The smallest axis-aligned bounding box (AABB) around the vertices. Both corners are 0 if there are none.
struct ModelBounds {
    glm::vec3 min{0};
    glm::vec3 max{0};

    friend bool operator==(const ModelBounds&, const ModelBounds&) = default;
};

/// A submesh: a range of a mesh's indices that has one material.
struct MeshPart {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t material = 0;  ///< Always a valid index into `Model::materials`.

    friend bool operator==(const MeshPart&, const MeshPart&) = default;
};

/// Indexed triangles with counter-clockwise front faces. A loaded mesh has at least one triangle, every number is
/// finite, every index is valid, and every vertex is used.
struct ModelMesh {
    std::string name{};
    std::vector<ModelVertex> vertices{};
    std::vector<std::uint32_t> indices{};  ///< Three to a triangle.
    std::vector<MeshPart> parts{};         ///< They cover `indices` in order, and no two share a material.
    ModelBounds bounds{};                  ///< In the mesh's own coordinates.
};

enum class TextureWrap { repeat, clamp, mirror };

/// The minification filter, named as in glTF and OpenGL: first how texels are picked, then how mipmaps are. The first
/// two use no mipmaps.
enum class MinFilter {
    nearest,
    linear,
    nearest_mipmap_nearest,
    linear_mipmap_nearest,
    nearest_mipmap_linear,
    linear_mipmap_linear,
};

struct ModelTexture {
    /// Empty if there is none. A picture that is missing or broken leaves a failed handle: draw `placeholder_image()`.
    Handle<Image> image{};
    TextureWrap wrap_u = TextureWrap::repeat;
    TextureWrap wrap_v = TextureWrap::repeat;
    bool smooth = true;  ///< The magnification filter: linear, or else nearest.
    MinFilter min_filter = MinFilter::linear_mipmap_linear;
};

enum class AlphaMode {
    opaque,  ///< Alpha is ignored.
    mask,    ///< Alpha test: pixels below the cutoff are discarded, and the rest are opaque.
    blend,
};

/// A surface's colour is `base_color` times its texture times its vertices' colours, each made linear first.
struct ModelMaterial {
    std::string name{};
    Color base_color{};
    ModelTexture texture{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;  ///< No back-face culling; back faces are lit with the normal reversed.
    bool unlit = false;
};

struct ModelNode {
    std::string name{};
    int parent = -1;         ///< An earlier node, or -1.
    int mesh = -1;           ///< An index into `Model::meshes`, or -1.
    glm::mat4 transform{1};  ///< Into its parent's coordinates. It may mirror, which reverses the winding.
    /// A skin has posed its mesh. `transform` is not the file's: it cancels those of its ancestors, and leaves the mesh
    /// where its joints put it.
    bool skinned = false;
};

/// Meshes and a hierarchy of nodes, in the file's own units and axes. A mesh is drawn once for each node that names it.
/// Skins and morph targets have been applied, with every joint and weight at its default (the rest pose).
/// `file.glb#name` is a `Model` too: the mesh of that name, or else the node and all below it, at the origin.
struct Model {
    /// Never null. A labelled part shares these with its whole; a reload makes new ones.
    std::vector<std::shared_ptr<const ModelMesh>> meshes{};
    std::vector<ModelMaterial> materials{};
    std::vector<ModelNode> nodes{};  ///< Parents come before their children.
    ModelBounds bounds{};            ///< Of all the nodes' meshes, in the model's coordinates.
    /// One sentence for each feature of the file that was ignored, such as lines.
    std::vector<std::string> notes{};
    /// What animates it. Null if its file has neither skins nor animations, and for a labelled part.
    std::shared_ptr<const ModelRig> rig{};

    /// Makes a model of one mesh built in code, and computes the bounds. A mesh with no parts is given one, and there
    /// is a plain white material if none is given. An index or a part that is out of range aborts.
    [[nodiscard]] static Model from_mesh(ModelMesh mesh, std::vector<ModelMaterial> materials = {});

    /// A mesh counts once for each node that places it.
    [[nodiscard]] std::size_t triangle_count() const noexcept;

    /// Returns each node's transform into the model's coordinates.
    [[nodiscard]] std::vector<glm::mat4> node_transforms() const;

    /// Returns all the nodes' meshes as one, in the model's coordinates, with one part for each material in use: one
    /// vertex buffer, one index buffer, and one draw call per material. It copies every vertex, unless the model is a
    /// single untransformed mesh.
    [[nodiscard]] std::shared_ptr<const ModelMesh> merged_mesh() const;

    /// Recomputes `bounds`; call it after changing meshes or nodes. It reads every vertex of a rotated node, and uses
    /// `ModelMesh::bounds` for the others.
    void update_bounds();
};

}  // namespace kitloft
