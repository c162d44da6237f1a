#include "stream/regions/region_files.hpp"

#include <set>
#include <utility>

#include <kitloft/media/tile_map.hpp>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "save/scenes/map_objects.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft::detail {

void PrefabFolder::list() {
    const std::string& folder = context_->options.prefab_folder;
    if (folder.empty()) return;
    if (Result<std::vector<std::string>> files = context_->assets.files(folder)) scenes_ = std::move(*files);
    std::erase_if(scenes_, [](const std::string& path) { return !is_scene_path(path); });
    if (scenes_.empty() && folder != StreamOptions{}.prefab_folder)
        context_->warn_once("the folder " + in_quotes(folder) + " has no scenes. Check StreamOptions::prefab_folder.");
}

void PrefabFolder::warn_if_misspelt(const std::string& class_name) const {
    if (context_->options.spawners.contains(class_name)) return;
    NameSuggester nearest{class_name};
    for (const std::string& scene : scenes_) nearest.offer(scene_name(scene));
    if (nearest.best().empty()) return;
    context_->warn_once("no prefab has the name of the class " + in_quotes(class_name) + "." + nearest.advice("") +
                        " If not, rename the class, or give it a spawner.");
}

const std::vector<std::string>& PrefabFolder::paths_for(const std::string& class_name) {
    if (!std::exchange(listed_, true)) list();
    const auto [found, is_new] = by_class_.try_emplace(class_name);
    if (is_new) {
        const std::string folded = fold_case(class_name);
        for (const std::string& scene : scenes_) {
            if (class_matches_path(folded, scene)) found->second.push_back(scene);
        }
        if (found->second.empty()) warn_if_misspelt(class_name);
    }
    return found->second;
}

void PrefabFolder::forget() noexcept {
    listed_ = false;
    scenes_.clear();
    by_class_.clear();
}

void RegionFiles::update(const RegionPlace& place, int priority, Assets& assets, PrefabFolder& prefabs,
                         std::source_location where) {
    const LoadOptions options{.priority = priority, .cancel_if_dropped = true};
    if (path_ != place.path) {
        main_ = place.is_scene ? AnyHandle{assets.load<Scene>(place.path, options, where)}
                               : AnyHandle{assets.load<TileMap>(place.path, options, where)};
        path_ = place.path;
        map_version_ = 0;
    } else if (priority != priority_ && !done()) {
        assets.set_priority(main_, priority);
    }
    priority_ = priority;
    if (place.is_scene || !main_.ready() || main_.version() == map_version_) return;

    // An edit of the map may name a prefab that was made for it.
    if (std::exchange(map_version_, main_.version()) != 0) prefabs.forget();
    AssetGroup named;
    std::set<std::string_view> classes;
    object_count_ = 0;
    for (const MapLayer& layer : main_.as<TileMap>()->layers) {
        object_count_ += layer.objects.size();
        for (const MapObject& object : layer.objects) {
            if (object.class_name.empty() || !classes.insert(object.class_name).second) continue;
            for (const std::string& path : prefabs.paths_for(object.class_name))
                named.add(assets.load<Scene>(path, options, where));
        }
    }
    prefabs_ = std::move(named);
}

bool RegionFiles::done() const noexcept {
    return main_.failed() || (main_.ready() && prefabs_.progress().done());
}

AnyHandle RegionFiles::failed() const {
    if (main_.failed()) return main_;
    for (const AnyHandle& prefab : prefabs_.handles()) {
        if (prefab.failed()) return prefab;
    }
    return {};
}

std::uint64_t RegionFiles::signature() const noexcept {
    std::uint64_t hash = address_of(fnv1a_64(path_), main_.version());
    for (const AnyHandle& prefab : prefabs_.handles()) hash = address_of(hash, prefab.version());
    return hash;
}

}  // namespace kitloft::detail
