#include "scene/models/model_drawer.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/model_instance.hpp>

#include "draw/asset_view.hpp"
#include "draw/shadow_volume.hpp"
#include "scene/cameras.hpp"
#include "scene/local_origin.hpp"

namespace kitloft {
namespace {

/// `between_steps`, measured from `origin`.
glm::mat4 placed_from(glm::vec3 origin, const WorldTransform3d& placed, float fraction) noexcept {
    glm::mat4 between = placed.between_steps(fraction);
    if (origin == glm::vec3{0}) return between;
    const auto& state = detail::Placer3d::state(placed);
    between[3] = state.now[3] - glm::vec4{origin, 0};
    if (state.moved && fraction < 1) {
        const glm::vec4 before = state.before[3] - glm::vec4{origin, 0};
        between[3] = before + (between[3] - before) * fraction;
    }
    return between;
}

View3d view_from(glm::vec3 origin, const World& world, Entity camera, const Canvas& canvas, float fraction) {
    const auto& settings = world.get<Camera3d>(camera);
    const Rect area = (settings.target ? Canvas{.pixels = settings.target.size()} : canvas).area();
    const Rect viewport = intersection(detail::viewport_pixels(settings.viewport, area), area);

    // A parent's scale moves the camera, but must not stretch what it sees.
    glm::mat4 placed = placed_from(origin, world.get<WorldTransform3d>(camera), fraction);
    for (int axis = 0; axis < 3; ++axis) placed[axis] = glm::normalize(placed[axis]);

    // Spelt out, since glm's own depends on macros that the game may have set for another graphics API.
    const float focal = 1 / std::tan(settings.field_of_view / 2);
    const float depth = settings.nearest - settings.farthest;
    glm::mat4 projection{0};
    projection[0][0] = viewport.empty() ? focal : focal * viewport.height / viewport.width;
    projection[1][1] = focal;
    projection[2] = {0, 0, (settings.farthest + settings.nearest) / depth, -1};
    projection[3][2] = 2 * settings.farthest * settings.nearest / depth;

    const auto* lighting = world.find_resource<Lighting>();
    return {glm::inverse(placed), projection, viewport, lighting != nullptr ? *lighting : Lighting{}};
}

}  // namespace

View3d camera_view_3d(const World& world, Entity camera, const Canvas& canvas, float fraction) {
    return view_from({0, 0, 0}, world, camera, canvas, fraction);
}

namespace detail {

bool ModelDrawer::may_show(const Box3& box) const noexcept {
    const glm::vec3 largest = glm::max(glm::abs(box.low), glm::abs(box.high)) + glm::abs(origin_);
    const auto is_behind = [&](const glm::vec4& plane) {
        const glm::vec3 inwards{plane};
        const glm::vec3 furthest = glm::max(inwards * box.low, inwards * box.high);
        // The renderer culls exactly, and rounds differently.
        const float slack = 1e-5F * (glm::dot(glm::abs(inwards), largest) + std::abs(plane.w));
        return furthest.x + furthest.y + furthest.z + plane.w + slack < 0;
    };
    return std::ranges::any_of(frusta_,
                               [&](const Frustum& one) { return std::ranges::none_of(one.planes, is_behind); });
}

void ModelDrawer::find_rows(const PaintJob& job) {
    found_.clear();
    job.scenery.find(
        Scenery::Kind::models, [this](const Box3& box) { return may_show({box.low - origin_, box.high - origin_}); },
        found_);
    const std::vector<Rows>& awake = job.scenery.awake_rows(job.storage.column<ModelInstance>()).all;
    if (found_.empty()) {
        rows_ = awake;
        return;
    }
    rows_.clear();
    std::merge(awake.begin(), awake.end(), found_.begin(), found_.end(), std::back_inserter(rows_),
               [&](const Rows& a, const Rows& b) {
                   return job.scenery.place_of(a.table, a.first) < job.scenery.place_of(b.table, b.first);
               });
}

ModelDrawer::Batch& ModelDrawer::batch_for(const ModelInstance& instance) {
    const auto address = [](const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
    // Both addresses are even, so the key is never 0.
    for (std::uintptr_t key = address(identity(instance.model)) + 31 * address(DrawAccess::state(instance.effect)) + 1;;
         key += 2) {
        const std::uint32_t number = batch_index_.number(key);
        if (number == batches_.size()) batches_.emplace_back();
        Batch& batch = batches_[number];
        if (number == batch_count_) {
            ++batch_count_;
            batch.first = &instance;
            batch.copies.clear();
            batch.animated.clear();
        }
        if (batch.first->model == instance.model && batch.first->effect == instance.effect) return batch;
    }
}

void ModelDrawer::animate_last(Batch& batch, const ModelAnimator& animator) {
    const ModelRig* const rig = rig_of(batch.first->model);
    if (rig == nullptr) return;
    const ModelCopy copy = batch.copies.back();
    batch.copies.pop_back();
    const glm::mat3 rows = glm::transpose(glm::mat3{copy.placement});
    const glm::vec3 half = glm::vec3{glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])} *
                           (poser_.reach(*rig, animator) * 1.001F);
    const glm::vec3 middle{copy.placement[3]};
    if (may_show({middle - half, middle + half})) batch.animated.emplace_back(copy, &animator);
}

void ModelDrawer::gather(const PaintJob& job, bool any_asleep) {
    batch_index_.clear();
    batch_count_ = 0;
    for (const Rows& rows : rows_) {
        const ModelInstance* const instances = job.storage.column<ModelInstance>().in(rows);
        const WorldTransform3d* const placements = job.storage.column<WorldTransform3d>().in(rows);
        if (instances == nullptr || placements == nullptr) continue;
        const ModelAnimator* const animators = job.storage.column<ModelAnimator>().in(rows);
        job.stats.examined += rows.count;
        for (std::uint32_t row = 0; row < rows.count; ++row) {
            const ModelInstance& instance = instances[row];
            if (!instance.visible) continue;
            Color tint = instance.tint;
            if (job.groups.any()) {
                const GroupLook look = job.groups.look_of(rows.slots[row]);
                if (!look.visible) continue;
                tint = tint * look.tint;
            }
            const std::size_t known_batches = batch_count_;
            Batch& batch = batch_for(instance);
            if (batch_count_ != known_batches && any_asleep) {
                batch.place = std::min(job.scenery.place_of(rows.table, rows.first + row),
                                       job.scenery.first_place_of(instance.model));
            }
            ModelCopy& copy = batch.copies.emplace_back();
            copy.placement = kitloft::placed_from(origin_, placements[row], job.fraction);
            copy.tint = tint;
            copy.casts_shadow = instance.casts_shadow;
            if (animators != nullptr) animate_last(batch, animators[row]);
        }
    }
    batches_.resize(batch_count_);
}

void ModelDrawer::submit(const PaintJob& job) {
    const bool any_asleep = job.scenery.sleepers() != 0 && !job.began_deferred;
    gather(job, any_asleep);
    // Models are drawn in the order in which the list meets them, which settles ties of depth. So that must not change
    // as scenery comes into view.
    if (any_asleep) {
        std::ranges::sort(batches_, {}, [](const Batch& batch) { return std::pair{batch.place, batch.first}; });
    }
    for (const Batch& batch : batches_) {
        job.list.set_effect(batch.first->effect);
        const Handle<Model>& model = batch.first->model;
        job.list.models(model, batch.copies);
        for (const auto& [copy, animator] : batch.animated) {
            job.list.posed_model(model, copy, poser_.pose(*model->rig, *animator, job.fraction));
        }
    }
    job.list.set_effect({});
}

void ModelDrawer::draw(const PaintJob& job, const Canvas& canvas) {
    const World& world = job.world;
    DrawList& list = job.list;
    poser_.forget_rigs();
    cameras_.clear();
    world.each([&](Entity entity, const Camera3d& camera, const WorldTransform3d&) {
        if (camera.active) cameras_.push_back(entity);
    });
    std::ranges::sort(cameras_, {},
                      [&](Entity entity) { return std::tuple{world.get<Camera3d>(entity).order, entity}; });
    for (const Entity entity : cameras_) {
        const auto& camera = world.get<Camera3d>(entity);
        origin_ = local_origin(world.get<WorldTransform3d>(entity).position(), far_in_3d);
        const View3d view = view_from(origin_, world, entity, canvas, job.fraction);
        if (view.viewport.empty()) continue;
        if (camera.target) list.push_target(camera.target);
        list.set_view({.viewport = view.viewport});
        if (camera.background) list.clear(*camera.background);
        list.begin_3d(view);
        DrawAccess::recording(list).scenes.back().origin = origin_;
        frusta_.assign(1, Frustum{view.projection * view.view});
        if (const std::optional<ShadowVolume> shadows = shadow_volume(view, origin_))
            frusta_.emplace_back(shadows->to_clip);
        find_rows(job);
        submit(job);
        list.end_3d();
        if (camera.target) list.pop_target();
    }
}

}  // namespace detail
}  // namespace kitloft
