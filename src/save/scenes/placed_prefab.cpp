#include "save/scenes/placed_prefab.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace kitloft::detail {
namespace {

/// The prefab whose root is this part, or an empty handle. A plan names only the prefabs that its own file places.
Handle<Scene> prefab_at(const ScenePlan& plan, std::size_t part) {
    // A prefab's parts follow its root, with no others between them.
    for (std::size_t first = part + 1; first-- > 0;) {
        const Handle<Scene>& prefab = plan.parts[first].prefab;
        if (!prefab.ready()) continue;
        if (first == part) return prefab;
        const ScenePlan& inner = ScenePlan::of(*prefab);
        return part - first < inner.parts.size() ? prefab_at(inner, part - first) : Handle<Scene>{};
    }
    return {};
}

}  // namespace

std::vector<Entity> placed_entities(const ScenePlan& plan, const std::vector<Entity>& entities, std::string_view key,
                                    const ScenePlan& prefab) {
    std::vector<Entity> inner;
    inner.reserve(prefab.parts.size());
    for (const Part& nested : prefab.parts) {
        const std::optional<std::uint32_t> found = plan.find(nested_key(key, nested.key));
        inner.push_back(found ? entities[*found] : Entity{});
    }
    return inner;
}

std::optional<PlacedPrefab> find_placed_prefab(const World& world, Entity entity) {
    Entity root;
    world.query<const SceneInstance>().include_disabled().each([&](Entity each, const SceneInstance& instance) {
        if (instance.scene.ready() && std::ranges::count(instance.descendants, entity) != 0) root = each;
    });
    if (!root) return std::nullopt;
    const auto& instance = world.get<SceneInstance>(root);
    const ScenePlan& plan = ScenePlan::of(*instance.scene);
    const std::vector<Entity> entities = instance.entities(root, plan);
    const auto part = static_cast<std::size_t>(std::ranges::find(entities, entity) - entities.begin());
    const Handle<Scene> prefab = part < entities.size() ? prefab_at(plan, part) : Handle<Scene>{};
    if (prefab.empty()) return std::nullopt;
    const std::string& key = plan.parts[part].key;
    return PlacedPrefab{root, key, prefab, placed_entities(plan, entities, key, ScenePlan::of(*prefab))};
}

}  // namespace kitloft::detail
