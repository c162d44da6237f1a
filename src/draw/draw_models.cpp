#include <kitloft/core/detail/stop.hpp>
#include <kitloft/draw/draw_list.hpp>

#include "draw/asset_view.hpp"
#include "draw/recording.hpp"
#include "media/model/rig_access.hpp"

namespace kitloft {
namespace {

/// `rig` is the model's if the copies are posed, and otherwise null.
void add_instances(detail::Recording& list, const Handle<Model>& model, std::span<const ModelCopy> copies,
                   const ModelRig* rig, const char* call) {
    if (!list.in_scene) detail::stop({"DrawList::", call, ": no scene has begun. Call begin_3d first."});
    if (model.empty() || copies.empty()) return;
    const std::uint32_t index = list.model_index.number(detail::identity(model));
    if (index == list.models.size()) list.models.push_back(model);

    std::size_t& run_count = list.scenes.back().run_count;
    const detail::ModelRun* const last = run_count > 0 ? &list.model_runs.back() : nullptr;
    if (last == nullptr || last->model != index || last->effect != list.effect || last->rig.get() != rig) {
        list.model_runs.push_back(
            {index, list.effect, list.instances.size(), 0, rig != nullptr ? model->rig : nullptr, list.poses.size()});
        ++run_count;
    }
    list.model_runs.back().count += copies.size();
    list.instances.insert(list.instances.end(), copies.begin(), copies.end());
}

}  // namespace

void DrawList::begin_3d(const View3d& view) {
    detail::Recording& list = *recording_;
    if (list.in_scene) detail::stop({"DrawList::begin_3d: the last scene has not ended. Pair each with an end_3d."});
    list.in_scene = true;
    list.scenes.push_back({view, {list.level.target, list.clip_within(view.viewport)}, list.model_runs.size()});
}

void DrawList::models(const Handle<Model>& model, std::span<const ModelCopy> copies) {
    add_instances(*recording_, model, copies, nullptr, "models");
}

void DrawList::posed_model(const Handle<Model>& model, const ModelCopy& copy, const ModelPose& pose) {
    detail::Recording& list = *recording_;
    const ModelRig* const rig = detail::rig_of(model);
    add_instances(list, model, {&copy, 1}, rig, "posed_model");
    if (rig != nullptr) list.poses.push_back(detail::pack_pose(*rig, pose, list.pose_texels, list.joint_matrices));
}

void DrawList::end_3d() {
    detail::Recording& list = *recording_;
    if (!list.in_scene) detail::stop({"DrawList::end_3d: no scene has begun. Pair each with a begin_3d."});
    list.in_scene = false;
    list.commands.emplace_back(detail::SceneCommand{list.scenes.size() - 1});
}

}  // namespace kitloft
