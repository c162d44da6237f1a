#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/mat3x2.hpp>

#include <kitloft/media/model_rig.hpp>

#include "formats/model/gltf_accessor.hpp"
#include "formats/model/gltf_budget.hpp"
#include "formats/model/skinning.hpp"

namespace kitloft::detail {

/// Which texture coordinates a material's picture uses, and how they are moved. Both are baked into the vertices.
struct UvMapping {
    int set = 0;
    glm::mat3x2 transform{1};
};

/// One attribute of a primitive's vertices, with the morph targets that have a weight and change it.
struct GltfAttribute {
    struct Target {
        GltfAccessor deltas;
        float weight;
    };

    std::optional<GltfAccessor> base;
    std::vector<Target> targets;

    [[nodiscard]] glm::vec4 at(std::size_t element) const noexcept;
};

/// A primitive whose accessors are open and agree in length. Its vertices are *elements* of those.
class GltfPrimitive {
public:
    /// `mappings` has an entry for each of the document's materials, and a last one for primitives that name none.
    /// Joints are opened only if `skinned`.
    [[nodiscard]] static Result<GltfPrimitive> open(const GltfDocument& document, const tinygltf::Primitive& source,
                                                    std::span<const UvMapping> mappings,
                                                    std::span<const double> morph_weights, bool skinned);

    /// Opens every morph target of positions and normals for `delta`, and leaves them out of `vertex`.
    [[nodiscard]] Result<void> separate_targets(const GltfDocument& document, const tinygltf::Primitive& source);

    /// Takes from the budget what reading it will cost.
    [[nodiscard]] Result<void> charge(GltfBudget& budget, std::size_t placements) const;
    /// Call it after `charge`, since it visits every sparse element, and before reading any.
    [[nodiscard]] Result<void> check_sparse_order() const;

    [[nodiscard]] std::uint32_t material() const noexcept { return material_; }
    [[nodiscard]] std::size_t elements() const noexcept { return positions_.base ? positions_.base->size() : 0; }
    /// 0 for points and lines.
    [[nodiscard]] std::size_t triangles() const noexcept;
    /// Without normals each triangle is flat, and so has vertices of its own.
    [[nodiscard]] bool has_normals() const noexcept { return normals_.base.has_value(); }
    [[nodiscard]] std::size_t most_vertices() const noexcept;

    /// The elements have not been checked.
    [[nodiscard]] std::array<std::size_t, 3> corners(std::size_t triangle) const noexcept;
    /// Morphed, and not skinned. Its normal is zero if the file has none to give.
    [[nodiscard]] ModelVertex vertex(std::size_t element) const noexcept;
    /// Replaces `into` with the joints that have a weight, from every set, scaled to sum to 1. If there are none, it
    /// gives the first joint all the weight and returns false. The joints have not been checked.
    bool influences(std::size_t element, std::vector<JointWeight>& into) const;

    [[nodiscard]] std::size_t joints_per_vertex() const noexcept { return 4 * joint_sets_.size(); }
    /// After `separate_targets`.
    [[nodiscard]] std::size_t target_count() const noexcept { return separate_targets_.size(); }
    /// Whether the target has any positions or normals.
    [[nodiscard]] bool changes_shape(std::size_t target) const noexcept;
    /// Its `vertex` is not set.
    [[nodiscard]] MorphDelta delta(std::size_t target, std::size_t element) const noexcept;

private:
    struct ShapeTarget {
        std::optional<GltfAccessor> positions;
        std::optional<GltfAccessor> normals;
    };

    struct JointSet {
        GltfAccessor joints;
        GltfAccessor weights;
    };

    [[nodiscard]] Result<GltfAccessor> open_vertex_data(const GltfDocument& document, int index, const std::string& use,
                                                        int fewest, int most) const;
    [[nodiscard]] Result<void> open_attributes(const GltfDocument& document, const tinygltf::Primitive& source,
                                               int uv_set, std::span<const double> morph_weights);
    [[nodiscard]] Result<void> open_joints(const GltfDocument& document, const tinygltf::Primitive& source);
    [[nodiscard]] std::vector<const GltfAccessor*> base_accessors() const;
    [[nodiscard]] std::vector<const GltfAccessor*> posing_accessors() const;

    GltfAttribute positions_;
    GltfAttribute normals_;
    GltfAttribute uvs_;
    GltfAttribute colors_;
    std::optional<GltfAccessor> indices_;
    std::vector<JointSet> joint_sets_;
    std::vector<ShapeTarget> separate_targets_;
    int mode_ = TINYGLTF_MODE_TRIANGLES;
    std::uint32_t material_ = 0;
    glm::mat3x2 uv_transform_{1};
};

[[nodiscard]] Color color_from_linear(const glm::vec4& linear) noexcept;

}  // namespace kitloft::detail
