#pragma once

#include <map>
#include <optional>
#include <vector>

#include <glm/mat4x4.hpp>

#include "formats/model/gltf_accessor.hpp"
#include "formats/model/gltf_budget.hpp"
#include "formats/model/gltf_document.hpp"
#include "formats/model/skinning.hpp"

namespace kitloft::detail {

/// One for each joint of the skin, or nothing if they are all the identity.
[[nodiscard]] Result<std::optional<GltfAccessor>> open_gltf_inverse_binds(const GltfDocument& document, int index,
                                                                          GltfBudget& budget);

/// A document's skins, with every node at its own transform. Skins are *congruent* if one transform takes all the
/// joints of one to those of the other, as with the characters of a crowd, which can therefore share a mesh.
class GltfRestSkins {
public:
    /// The document must outlive this, and `read_gltf_scene` must have succeeded on it.
    explicit GltfRestSkins(const GltfDocument& document) : document_(&document), skins_(document.skins.size()) {}

    /// Reads the skin if it is new, and returns the first skin read that is congruent to it, which may be itself.
    /// The other calls take only skins that have been read.
    [[nodiscard]] Result<int> read(int skin, GltfBudget& budget);

    /// They take a mesh into the model's coordinates.
    [[nodiscard]] const std::vector<PosedJoint>& joints(int skin) const { return skins_[skin].joints; }
    /// For a skin that is congruent to another. They are the same for both, and leave the rest to `placement`.
    [[nodiscard]] const std::vector<PosedJoint>& relative_joints(int skin) const {
        return skins_[skins_[skin].first_congruent].relative_joints;
    }
    [[nodiscard]] glm::dmat4 placement(int skin) const { return glm::dmat4{joints(skin).front().transform}; }

private:
    struct Skin {
        std::vector<PosedJoint> joints;
        std::vector<PosedJoint> relative_joints;  ///< Kept only by the first of congruent skins.
        int first_congruent = -1;
    };

    [[nodiscard]] Result<std::vector<PosedJoint>> read_joints(int index, GltfBudget& budget);
    [[nodiscard]] int find_congruent(int skin);

    const GltfDocument* document_;
    std::vector<Skin> skins_;
    std::vector<glm::dmat4> globals_;
    std::map<std::vector<double>, int> by_relative_joints_;
};

}  // namespace kitloft::detail
