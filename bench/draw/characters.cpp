#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

#include <epoxy/gl.h>
#include <glm/gtc/quaternion.hpp>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/scene.hpp>

#include "rows.hpp"
#include "support/compare.hpp"
#include "support/gl_context.hpp"
#include "support/rigs.hpp"

namespace bench {
namespace {

using namespace kitloft;

constexpr std::uint32_t character_joints = 30;

/// Every joint has keyframes of position, rotation and scale, 30 a second, as a baked export does.
ModelClip swaying(const std::string& name, float angle) {
    ModelClip clip{name};
    for (std::uint32_t joint = 0; joint < character_joints; ++joint) {
        std::array<ClipChannel, 3> channels{
            {{joint, ClipProperty::position}, {joint, ClipProperty::rotation}, {joint, ClipProperty::scale}}};
        for (int key = 0; key <= 60; ++key) {
            const float sway = std::sin(static_cast<float>(key + joint) / 9.55F);
            const glm::quat turn = glm::angleAxis(angle * sway, glm::vec3{0, 0, 1});
            for (ClipChannel& channel : channels) channel.times.push_back(static_cast<float>(key) / 30);
            channels[0].values.insert(channels[0].values.end(), {0, 0.06F + 0.002F * sway, 0});
            channels[1].values.insert(channels[1].values.end(), {turn.x, turn.y, turn.z, turn.w});
            channels[2].values.insert(channels[2].values.end(), {1 + 0.01F * sway, 1, 1});
        }
        clip.channels.insert(clip.channels.end(), channels.begin(), channels.end());
    }
    return clip;
}

/// A column of 464 triangles in two materials, each of whose vertices follows two joints.
Model character() {
    constexpr std::uint32_t sides = 8;
    RigData rig{.placements = {{}}, .clips = {swaying("sway", 0.1F), swaying("bow", 0.2F)}};
    ModelMesh mesh;
    RigMesh rigged{.joints_per_vertex = 2};
    for (std::uint32_t joint = 0; joint < character_joints; ++joint) {
        const float height = 0.06F * static_cast<float>(joint + 1);
        rig.nodes.push_back({"joint " + std::to_string(joint), static_cast<int>(joint) - 1});
        rig.rest.nodes.push_back({{0, 0.06F, 0}});
        rig.joints.push_back({joint, NodePose{{0, -height, 0}}.matrix()});
        for (std::uint32_t side = 0; side < sides; ++side) {
            const glm::vec3 out =
                glm::angleAxis(static_cast<float>(side) * 0.785F, glm::vec3{0, 1, 0}) * glm::vec3{1, 0, 0};
            mesh.vertices.push_back({out * 0.2F + glm::vec3{0, height, 0}, out});
            rigged.joint_weights.insert(rigged.joint_weights.end(), {{joint, 0.6F}, {std::max(joint, 1U) - 1, 0.4F}});
            const std::uint32_t here = joint * sides + side;
            const std::uint32_t next = joint * sides + (side + 1) % sides;
            if (joint > 0)
                mesh.indices.insert(mesh.indices.end(), {here - sides, next - sides, next, here - sides, next, here});
        }
    }
    const auto half = static_cast<std::uint32_t>(mesh.indices.size() / 2);
    mesh.parts = {{0, half, 0}, {half, half, 1}};
    rigged.mesh = std::make_shared<const ModelMesh>(std::move(mesh));
    rig.meshes.push_back(std::move(rigged));
    return support::rigged_model(std::move(rig), {{}, {}});
}

/// Of several whole frames, in milliseconds.
double best_crowd_frame(World& world, Renderer& renderer) {
    const Canvas canvas{.pixels = {1280, 720}};
    Painter painter;
    DrawList list;
    double best = std::numeric_limits<double>::infinity();
    for (int pass = 0; pass < 15; ++pass) {
        best = std::min(best, seconds([&] {
                            begin_step(world);
                            end_step(world, 1.F / 60);
                            list.reset();
                            painter.paint(world, list, canvas, 0.5F);
                            static_cast<void>(renderer.render(list, canvas.pixels));
                            glFinish();
                        }));
    }
    return best * 1e3;
}

}  // namespace

void character_row() {
    const std::string title = "1,000 characters of 30 joints, each in its own pose (target: 1 draw call per material)";
    if (!selected(title)) return;
    SDL_setenv("LP_NO_RAST", "1", 1);
    const support::GlContext context{1280, 720};
    Assets assets{{.workers = 0}};
    const Handle<Model> model = assets.insert("character", character());
    World world;
    for (int i = 0; i < 1000; ++i) {
        const glm::vec3 place{glm::ivec3{i % 40 - 20, 0, -30 - i / 40}};
        world.spawn(Transform3d{place}, ModelInstance{model}, ModelAnimator{.clip = "sway", .seconds = i * 0.0173});
    }
    const Entity camera = world.spawn(Transform3d{{0, 8, 0}}, Camera3d{});

    Renderer renderer = *make_gl_renderer();
    Renderer counting = make_null_renderer();
    const double submitted = best_crowd_frame(world, renderer);
    const double posed = best_crowd_frame(world, counting);
    world.each([](ModelAnimator& animator) { animator.play("bow", {.fade_seconds = 100}); });
    const double fading = best_crowd_frame(world, counting);
    world.get<Transform3d>(camera).set_angles(3);
    const double unseen = best_crowd_frame(world, counting);

    const RenderStats stats = renderer.stats();
    std::array<char, 400> text{};
    std::snprintf(text.data(), text.size(),
                  "%zu characters of 2 materials in %zu draw calls: %s\n"
                  "  %.2f ms to step, pose, cull and batch them; %.2f ms while all cross-fade; %.3f ms out of view\n"
                  "  %.2f ms with the driver's work, short of rasterising",
                  stats.models, stats.draw_calls, stats.models == 1000 && stats.draw_calls == 2 ? "met" : "MISSED",
                  posed, fading, unseen, submitted);
    report(title, text.data());
}

}  // namespace bench
