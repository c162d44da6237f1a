#include "formats/model/gltf_skins.hpp"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "formats/model/gltf_nodes.hpp"

namespace kitloft::detail {

Result<std::optional<GltfAccessor>> open_gltf_inverse_binds(const GltfDocument& document, int index,
                                                            GltfBudget& budget) {
    const GltfSkin& skin = document.skins[index];
    if (skin.inverse_bind_matrices == -1) return std::optional<GltfAccessor>{};
    const auto opened = GltfAccessor::open(document, skin.inverse_bind_matrices, "inverseBindMatrices", 16, 16);
    if (!opened) return opened.error();
    if (opened->size() < skin.joints.size()) {
        return broken_gltf("skin " + std::to_string(index) + " has fewer inverse bind matrices than joints");
    }
    if (const auto fits = budget.take_while_loading(opened->sparse_size(), sizeof(glm::mat4)); !fits)
        return fits.error();
    if (const auto sound = opened->check_sparse_order(); !sound) return sound.error();
    return std::optional{*opened};
}

Result<int> GltfRestSkins::read(int skin, GltfBudget& budget) {
    if (skins_[skin].joints.empty()) {
        Result<std::vector<PosedJoint>> joints = read_joints(skin, budget);
        if (!joints) return joints.error();
        skins_[skin].joints = std::move(*joints);
        skins_[skin].first_congruent = find_congruent(skin);
    }
    return skins_[skin].first_congruent;
}

Result<std::vector<PosedJoint>> GltfRestSkins::read_joints(int index, GltfBudget& budget) {
    const GltfSkin& skin = document_->skins[index];
    if (skin.joints.empty()) return broken_gltf("skin " + std::to_string(index) + " has no joints");
    // They may be held three times: as they are, relative, and as a key.
    if (const auto fits = budget.take_while_loading(skin.joints.size(), 3 * sizeof(PosedJoint)); !fits) {
        return fits.error();
    }

    const auto matrices = open_gltf_inverse_binds(*document_, index, budget);
    if (!matrices) return matrices.error();
    if (globals_.empty()) globals_ = gltf_global_transforms(document_->tables);
    std::vector<PosedJoint> joints;
    joints.reserve(skin.joints.size());
    for (const int node : skin.joints) {
        const auto global = gltf_item(globals_, node, "node");
        if (!global) return global.error();
        joints.emplace_back(**global, *matrices ? glm::dmat4{(*matrices)->matrix(joints.size())} : glm::dmat4{1});
    }
    return joints;
}

int GltfRestSkins::find_congruent(int skin) {
    // A first joint that is flat, or far smaller than the others, is no frame to measure them in.
    constexpr double most_ratio = 1e6;
    const glm::dmat3 axes{placement(skin)};
    const double upright_volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    if (!(std::abs(glm::determinant(axes)) * most_ratio > upright_volume)) return skin;

    // Coarser than the rounding of doubles, and finer than that of the floats in a vertex.
    constexpr double steps_per_unit = 1 << 24;
    const glm::dmat4 undo = glm::inverse(placement(skin));
    std::vector<PosedJoint> relative;
    std::vector<double> key;
    relative.reserve(joints(skin).size());
    key.reserve(12 * joints(skin).size());
    for (const PosedJoint& joint : joints(skin)) {
        relative.emplace_back(undo, glm::dmat4{joint.transform});
        for (int i = 0; i < 12; ++i) {
            const double number = relative.back().transform[i / 3][i % 3];
            if (!(std::abs(number) < most_ratio)) return skin;
            key.push_back(std::round(number * steps_per_unit));
        }
    }
    const auto [first, is_new] = by_relative_joints_.try_emplace(std::move(key), skin);
    if (is_new) skins_[skin].relative_joints = std::move(relative);
    return first->second;
}

}  // namespace kitloft::detail
