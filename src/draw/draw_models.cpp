#include <kitloft/core/detail/stop.hpp>
#include <kitloft/draw/draw_list.hpp>

#include "draw/asset_view.hpp"
#include "draw/recording.hpp"

namespace kitloft {

void DrawList::begin_3d(const View3d& view) {
    detail::Recording& list = *recording_;
    if (list.in_scene) detail::stop({"DrawList::begin_3d: the last scene has not ended. Pair each with an end_3d."});
    list.in_scene = true;
    list.scenes.push_back({view, {list.level.target, list.clip_within(view.viewport)}, list.model_runs.size()});
}

void DrawList::models(const Handle<Model>& model, std::span<const ModelCopy> copies) {
    detail::Recording& list = *recording_;
    if (!list.in_scene) detail::stop({"DrawList::models: no scene has begun. Call begin_3d first."});
    if (model.empty() || copies.empty()) return;
    const std::uint32_t index = list.model_index.number(detail::identity(model));
    if (index == list.models.size()) list.models.push_back(model);

    const detail::ModelRun run{index, list.effect, list.instances.size()};
    std::size_t& run_count = list.scenes.back().run_count;
    if (run_count == 0 || !list.model_runs.back().draws_like(run)) {
        list.model_runs.push_back(run);
        ++run_count;
    }
    list.model_runs.back().count += copies.size();
    list.instances.insert(list.instances.end(), copies.begin(), copies.end());
}

void DrawList::end_3d() {
    detail::Recording& list = *recording_;
    if (!list.in_scene) detail::stop({"DrawList::end_3d: no scene has begun. Pair each with a begin_3d."});
    list.in_scene = false;
    list.commands.emplace_back(detail::SceneCommand{list.scenes.size() - 1});
}

}  // namespace kitloft
