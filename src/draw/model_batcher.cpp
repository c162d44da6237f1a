#include "draw/model_batcher.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <kitloft/core/detail/compiler.hpp>

#include "draw/placeholder_model.hpp"

namespace kitloft::detail::inline drawing {
namespace {

bool is_mirrored(const glm::mat4& transform) noexcept {
    return glm::determinant(glm::mat3{transform}) < 0;
}

/// From a clip space that fills `viewport` to one that fills `box`.
glm::mat4 narrowed_to(const PixelBox& box, const Rect& viewport) noexcept {
    const glm::vec2 size{viewport.width, viewport.height};
    const glm::vec2 scale = size / glm::vec2{box.size};
    const glm::vec2 corner = glm::vec2{viewport.x, viewport.y} - glm::vec2{box.corner};
    const glm::vec2 shift = (2.F * corner + size) / glm::vec2{box.size} - 1.F;
    return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, {shift.x, -shift.y, 0, 1}};
}

bool run_comes_first(const ModelRun& a, const ModelRun& b) noexcept {
    if (a.model != b.model) return a.model < b.model;
    return a.effect != b.effect ? std::less<>{}(a.effect, b.effect) : a.first < b.first;
}

/// Opaque batches keep their order, and blended ones follow from far to near.
bool batch_comes_first(const ModelBatch& a, const ModelBatch& b) noexcept {
    const auto key = [](const ModelBatch& batch) {
        return std::tuple{batch.blended, batch.blended ? -batch.instances.farthest : 0.F, batch.instances.first,
                          batch.part.first_index};
    };
    return key(a) < key(b);
}

}  // namespace

void ModelBatcher::clear() noexcept {
    instances_.clear();
    batches_.clear();
    poses_.clear();
}

SceneStep ModelBatcher::add(const Recording& list, const RecordedScene& scene, glm::ivec2 target_size,
                            const PixelBox& clip) {
    const View3d& view = scene.view;
    const glm::vec2 all{target_size};
    const Rect viewport = view.viewport != Rect{} ? view.viewport : Rect{0, 0, all.x, all.y};
    SceneStep step{.view = &view,
                   .to_clip = narrowed_to(clip, viewport) * view.projection * view.view,
                   .mirrored = is_mirrored(view.view) != (view.projection[0][0] * view.projection[1][1] < 0),
                   .first_batch = batches_.size()};
    in_view_ = Frustum{step.to_clip};
    in_sun_.reset();
    if (const std::optional<ShadowVolume> shadows = shadow_volume(view, scene.origin)) {
        step.shadows = *shadows;
        in_sun_.emplace(shadows->to_clip);
    }
    to_depth_ = -glm::transpose(view.view)[2];

    const auto runs = std::span{list.model_runs}.subspan(scene.first_run, scene.run_count);
    runs_.assign(runs.begin(), runs.end());
    std::sort(runs_.begin(), runs_.end(), run_comes_first);
    for (std::size_t first = 0, end = 0; first < runs_.size(); first = end) {
        while (end < runs_.size() && runs_[end].draws_like(runs_[first])) ++end;
        add_group(list, std::span{runs_}.subspan(first, end - first));
    }
    runs_.clear();  // They hold rigs.

    const auto added = std::span{batches_}.subspan(step.first_batch);
    std::sort(added.begin(), added.end(), batch_comes_first);
    step.batch_count = added.size();
    if (step.batch_count > 0) {
        step.caster_count = casters_.size();
        batches_.insert(batches_.end(), casters_.begin(), casters_.end());
    }
    casters_.clear();
    for (const ModelBatch& batch : std::span{batches_}.subspan(step.first_batch)) {
        ++stats_.draw_calls;
        stats_.triangles += batch.part.index_count / 3 * batch.instances.count;
    }
    return step;
}

KITLOFT_ALWAYS_INLINE void ModelBatcher::consider(const ModelCopy& instance, const ModelBounds& bounds,
                                                  const PackedPose* pose) {
    constexpr int least_casting_alpha = 128;
    const glm::mat4& placement = instance.placement;
    const glm::vec3 middle{placement * glm::vec4{(bounds.min + bounds.max) / 2.F, 1}};
    const float depth = glm::dot(to_depth_, glm::vec4{middle, 1});
    // Any number of the placement that is not finite has reached the depth.
    if (instance.tint.a == 0 || !std::isfinite(depth)) return;
    const glm::vec3 half = (bounds.max - bounds.min) / 2.F;
    const glm::mat3 axes{placement};
    const bool seen = in_view_.touches(middle, axes, half);
    const bool casts = in_sun_ && instance.casts_shadow && instance.tint.a >= least_casting_alpha &&
                       in_sun_->touches(middle, axes, half);
    if (seen || casts) candidates_.push_back({&instance, pose, depth, 0, instance.tint.a, seen, casts});
}

bool ModelBatcher::find_candidates(const Recording& list, std::span<const ModelRun> runs, const Model& model) {
    candidates_.clear();
    bool any_posed = false;
    for (const ModelRun& run : runs) {
        const auto instances = std::span{list.instances}.subspan(run.first, run.count);
        if (run.rig == nullptr || run.rig != model.rig) {
            for (const ModelCopy& instance : instances) consider(instance, model.bounds, nullptr);
            continue;
        }
        any_posed = true;
        for (const PackedPose* pose = &list.poses[run.first_pose]; const ModelCopy& instance : instances) {
            consider(instance, pose->bounds, pose);
            ++pose;
        }
    }
    return any_posed;
}

void ModelBatcher::gather_poses(const Recording& list, const ModelRig& rig) {
    bool has_rest = false;
    for (Candidate& candidate : candidates_) {
        if (candidate.pose == nullptr) {
            if (!std::exchange(has_rest, true)) rest_ = pack_pose(rig, rig.data().rest, poses_, matrices_);
            candidate.pose = &rest_;
            candidate.first_texel = static_cast<std::uint32_t>(rest_.first_texel);
            continue;
        }
        candidate.first_texel = static_cast<std::uint32_t>(poses_.size());
        const auto texels =
            std::span{list.pose_texels}.subspan(candidate.pose->first_texel, candidate.pose->texel_count);
        poses_.insert(poses_.end(), texels.begin(), texels.end());
    }
}

template <class Test>
InstanceRange ModelBatcher::emit(Test wanted) {
    InstanceRange range{.first = instances_.size()};
    for (const Candidate& candidate : candidates_) {
        if (!wanted(candidate)) continue;
        const ModelCopy& instance = *candidate.instance;
        if (range.count++ == 0) range.farthest = candidate.depth;
        range.any_mirrored = range.any_mirrored || is_mirrored(instance.placement) ||
                             (candidate.pose != nullptr && candidate.pose->mirrors);
        DeviceInstance& added = instances_.emplace_back();
        added.placement = instance.placement;
        added.tint = instance.tint;
        added.pose = candidate.first_texel;
    }
    return range;
}

void ModelBatcher::add_group(const Recording& list, std::span<const ModelRun> runs) {
    const Handle<Model>& handle = list.models[runs.front().model];
    const Model* model = model_drawn_for(handle);
    if (model == nullptr) return;
    const bool posed = find_candidates(list, runs, *model);
    if (candidates_.empty()) return;

    const DeviceMesh& mesh = cache_.mesh(handle, *model, posed);
    static const ModelMaterial plain;
    parts_.clear();
    for (const MeshPart& part : mesh.parts) {
        const ModelMaterial& material =
            part.material < model->materials.size() ? model->materials[part.material] : plain;
        if (const std::optional<Texture> surface = cache_.surface(*model, material)) {
            const bool blended = material.alpha_mode == AlphaMode::blend;
            parts_.push_back({mesh.id, part, &material, surface->id, runs.front().effect, blended, posed});
        }
    }
    // A model appears whole, when all of its textures are there.
    if (parts_.empty() || parts_.size() != mesh.parts.size()) return;
    if (posed) gather_poses(list, *model->rig);
    add_batches();
}

void ModelBatcher::add_batches() {
    const auto is_seen = [](const Candidate& one) { return one.seen; };
    const auto is_solid = [](const Candidate& one) { return one.seen && one.alpha == 255; };
    const auto is_faded = [](const Candidate& one) { return one.seen && one.alpha < 255; };
    const bool any_faded = std::ranges::any_of(candidates_, is_faded);
    const bool any_blended = std::ranges::any_of(parts_, &ModelBatch::blended);
    if (any_faded || any_blended) {
        std::sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
            return a.depth != b.depth ? a.depth > b.depth : a.instance < b.instance;
        });
    }
    const InstanceRange solid = emit(is_solid);
    const InstanceRange faded = any_faded ? emit(is_faded) : InstanceRange{};
    const InstanceRange all = any_faded && any_blended ? emit(is_seen) : solid;
    const InstanceRange casting = in_sun_ ? emit([](const Candidate& one) { return one.casts; }) : InstanceRange{};
    stats_.models += solid.count + faded.count;
    for (ModelBatch batch : parts_) {
        if (casting.count > 0) casters_.emplace_back(batch).instances = casting;
        batch.instances = batch.blended ? all : solid;
        if (batch.instances.count > 0) batches_.push_back(batch);
        if (batch.blended || !any_faded) continue;
        batch.blended = true;
        batch.instances = faded;
        batches_.push_back(batch);
    }
}

}  // namespace kitloft::detail::inline drawing
