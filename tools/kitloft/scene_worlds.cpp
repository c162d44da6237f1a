#include "scene_worlds.hpp"

#if KITLOFT_HAS_STREAM
#include <set>

#include <glm/common.hpp>

#include <kitloft/stream/scene_world.hpp>

#include "assets/paths.hpp"
#include "inspect/asset_facts.hpp"
#else
#include "formats/errors.hpp"
#endif

namespace kitloft::tool {

#if KITLOFT_HAS_STREAM

void add_scene_world_reading(Assets& assets) {
    add_scene_world_loader(assets);
}

AnyHandle load_scene_world(Assets& assets, const std::string& path) {
    return assets.load<SceneWorld>(path);
}

std::vector<std::string> scenes_of_world(const AnyHandle& asset) {
    const SceneWorld* world = asset.as<SceneWorld>().get();
    if (world == nullptr) return {};
    std::set<std::string> paths;
    for (const SceneRegion& region : world->regions) paths.insert(region.scene);
    return {paths.begin(), paths.end()};
}

Result<Facts> scene_world_facts(Assets& assets, const std::string& path) {
    const Handle<SceneWorld> world = assets.load_now<SceneWorld>(path);
    if (!world.ready()) return *world.error();
    glm::vec3 low{0};
    glm::vec3 high{0};
    for (const SceneRegion& region : world->regions) {
        const glm::vec3 corner = region.position + region.corner;
        const bool is_first = &region == world->regions.data();
        low = is_first ? corner : glm::min(low, corner);
        high = is_first ? corner + region.size : glm::max(high, corner + region.size);
    }
    std::vector<std::string> scenes = scenes_of_world(world);
    for (std::string& scene : scenes) {
        scene = detail::route_between(detail::folder_of(world.path()), detail::folder_of(scene))
                    .append(detail::name_of(scene));
    }
    return Facts{{"kind", "scene_world"},
                 {"dimensions", world->is_3d ? 3 : 2},
                 {"regions", std::ssize(world->regions)},
                 {"min", triple(low)},
                 {"max", triple(high)},
                 {"scenes", std::ssize(scenes)},
                 {"scene_names", scenes}};
}

#else

namespace {
struct UnreadableSceneWorld {};
}  // namespace

void add_scene_world_reading(Assets& assets) {
    assets.add_loader<UnreadableSceneWorld>([](LoadContext&) -> Result<UnreadableSceneWorld> {
        return detail::missing_library("reading a world of scenes", "kitloft::stream");
    });
}

AnyHandle load_scene_world(Assets& assets, const std::string& path) {
    return assets.load<UnreadableSceneWorld>(path);
}

std::vector<std::string> scenes_of_world(const AnyHandle& /*asset*/) {
    return {};
}

Result<Facts> scene_world_facts(Assets& assets, const std::string& path) {
    return *assets.load_now<UnreadableSceneWorld>(path).error();
}

#endif

}  // namespace kitloft::tool
