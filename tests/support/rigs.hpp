#pragma once

#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <kitloft/media/model_rig.hpp>

namespace support {

/// A model whose own mesh is the rig's rest pose.
inline kitloft::Model rigged_model(kitloft::RigData data, std::vector<kitloft::ModelMaterial> materials = {}) {
    const std::shared_ptr<const kitloft::ModelRig> rig = *kitloft::ModelRig::create(std::move(data));
    kitloft::Model model = kitloft::Model::from_mesh(rig->posed_mesh(rig->data().rest), std::move(materials));
    model.rig = rig;
    return model;
}

/// A square of side 1 about the origin, which faces +z and is held by the node "hand" below "root". The clip "slide"
/// takes the hand from x = 0 to 4 in a second, and "lift" holds it at y = 2.
inline kitloft::RigData sliding_card() {
    using namespace kitloft;
    ModelMesh mesh{.indices = {0, 1, 2, 0, 2, 3}, .parts = {{0, 6, 0}}};
    for (const glm::vec2 at : {glm::vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
        mesh.vertices.push_back({.position = {at / 2.F, 0}, .normal = {0, 0, 1}});
    }
    return {.nodes = {{"root"}, {"hand", 0}},
            .rest = {std::vector<NodePose>(2)},
            .joints = {{1}},
            .meshes = {{std::make_shared<const ModelMesh>(mesh)}},
            .placements = {{0, 1, 0}},
            .clips = {{"slide", {{.node = 1, .times = {0, 1}, .values = {0, 0, 0, 4, 0, 0}}}},
                      {"lift", {{.node = 1, .times = {0}, .values = {0, 2, 0}}}}}};
}

/// Makes rigs of loose triangles in two materials, with every feature: rigid and skinned meshes, up to six joints to a
/// vertex, morph targets, and each interpolation.
class RandomRigs {
public:
    explicit RandomRigs(unsigned seed) : random_(seed) {}

    float number(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 4096) / 4095; }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
    glm::vec3 vector(float reach) { return {number(-reach, reach), number(-reach, reach), number(-reach, reach)}; }
    glm::quat rotation() { return glm::normalize(glm::quat{number(0.01F, 1), vector(1)}); }

    kitloft::RigData rig() {
        kitloft::RigData data;
        for (std::uint32_t i = 0; i < nodes; ++i) {
            data.nodes.push_back(
                {"node " + std::to_string(i), static_cast<int>(below(i + 1)) - 1, i * targets, targets});
            data.rest.nodes.push_back({vector(0.5F), rotation(), {below(5) == 0 ? -1 : 1, 1, 1}});
            data.joints.push_back({i, kitloft::NodePose{vector(0.3F), rotation()}.matrix()});
        }
        data.rest.weights.resize(std::size_t{nodes} * targets);
        for (const std::uint32_t joints_per_vertex : {0, 2, 6}) {
            const auto index = static_cast<std::uint32_t>(data.meshes.size());
            data.placements.push_back({index, below(nodes), joints_per_vertex == 0 ? below(nodes) : 0});
            data.meshes.push_back(mesh(joints_per_vertex));
        }
        data.placements.push_back({1, below(nodes), 1});
        kitloft::ModelClip& clip = data.clips.emplace_back(kitloft::ModelClip{"dance"});
        for (std::uint32_t i = 0; i < 4 * nodes; ++i) {
            if (below(3) != 0) clip.channels.push_back(channel(i / 4, static_cast<kitloft::ClipProperty>(i % 4)));
        }
        return data;
    }

private:
    static constexpr std::uint32_t nodes = 7;
    static constexpr std::uint32_t targets = 3;

    kitloft::RigMesh mesh(std::uint32_t joints_per_vertex) {
        kitloft::ModelMesh triangles{.parts = {{0, 6, 0}, {6, 6, 1}}};
        kitloft::RigMesh rigged{.joints_per_vertex = joints_per_vertex,
                                .targets = std::vector<std::vector<kitloft::MorphDelta>>(targets)};
        for (std::uint32_t vertex = 0; vertex < 12; ++vertex) {
            triangles.indices.push_back(vertex);
            triangles.vertices.push_back({.position = vector(1), .normal = rotation() * glm::vec3{0, 0, 1}});
            float left = 1;
            for (std::uint32_t i = 0; i < joints_per_vertex; ++i) {
                const float weight = i + 1 == joints_per_vertex ? left : left * 0.55F;
                rigged.joint_weights.push_back({below(nodes - 1), weight});
                left -= weight;
            }
            for (auto& target : rigged.targets) {
                if (below(2) == 0) target.push_back({vertex, vector(0.3F), vector(0.2F)});
            }
        }
        rigged.mesh = std::make_shared<const kitloft::ModelMesh>(std::move(triangles));
        return rigged;
    }

    kitloft::ClipChannel channel(std::uint32_t node, kitloft::ClipProperty property) {
        kitloft::ClipChannel made{
            node, property, static_cast<kitloft::ClipInterpolation>(below(3)), {0, number(0.2F, 0.8F), 1}};
        const int values = made.interpolation == kitloft::ClipInterpolation::cubic_spline ? 9 : 3;
        for (int i = 0; i < values; ++i) {
            const glm::quat turn = rotation();
            const glm::vec3 three = property == kitloft::ClipProperty::scale ? 1.F + vector(0.3F) : vector(1);
            if (property == kitloft::ClipProperty::rotation) {
                made.values.insert(made.values.end(), {turn.x, turn.y, turn.z, turn.w});
            } else {
                made.values.insert(made.values.end(), {three.x, three.y, three.z});
            }
        }
        return made;
    }

    std::mt19937 random_;
};

inline kitloft::ModelPose pose_at(const kitloft::ModelRig& rig, double seconds, std::size_t clip = 0) {
    kitloft::ModelPose pose = rig.data().rest;
    rig.apply(rig.data().clips.at(clip), seconds, pose);
    return pose;
}

}  // namespace support
