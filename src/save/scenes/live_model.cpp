#include "save/scenes/live_model.hpp"

#include <bit>
#include <string>

#include "assets/paths.hpp"
#include "save/scenes/map_objects.hpp"

namespace kitloft::detail {
namespace {

class ContentsHash {
public:
    [[nodiscard]] std::uint64_t value() const { return hash_; }

    void add(const ModelObject& model) {
        const MapObject& object = model.object;
        const Transform& placed = *std::get<std::optional<Transform>>(model.look);
        add(object.name);
        add_numbers(static_cast<int>(object.shape), placed.position.x, placed.position.y, placed.rotation,
                    object.size.x, object.size.y, object.anchor.x, object.anchor.y, object.opacity, object.visible);
        for (const glm::vec2 point : object.points) add_numbers(point.x, point.y);
        for (const std::string& tag : object.tags) add(tag);
        if (object.text) add(object.text->text);
        // Not the tile's GID, which an edit of another tileset can change.
        if (const auto& sprite = std::get<std::optional<Sprite>>(model.look)) {
            add(sprite->image.path());
            add_numbers(sprite->source.x, sprite->source.y, sprite->flip_x, sprite->flip_y);
        }
        add(object.properties);
    }

private:
    void add(const Properties& properties) {
        for (const Property& property : properties.items) {
            add(property.name);
            add(property.text);
            // An LDtk entity's id changes as others come and go; `members` has its iid.
            const double number = property.members.items.empty() ? property.number : 0;
            add_numbers(number, property.color.r, property.color.g, property.color.b, property.color.a);
            add(property.members);
        }
        add_numbers(properties.items.size());
    }

    void add(std::string_view text) { hash_ = address_of(hash_, fnv1a_64(text)); }

    template <class... Numbers>
    void add_numbers(Numbers... numbers) {
        ((hash_ = address_of(hash_, std::bit_cast<std::uint64_t>(static_cast<double>(numbers)))), ...);
    }

    std::uint64_t hash_ = fnv1a_64_basis;
};

template <class T>
void copy_component(const World& world, Entity entity, std::optional<T>& into) {
    if (const T* found = world.find<T>(entity)) into = *found;
}

}  // namespace

std::uint64_t ModelObject::part_key(std::size_t part) const {
    return plan ? plan->fingerprint->parts[part] : fnv1a_64(root_key);
}

const Part& ModelObject::planned(std::size_t part) const {
    static const Part nothing;
    return plan ? plan->parts[part] : nothing;
}

Result<void> LevelModel::build(const Level& level, const LiveObjects& live, std::source_location where) {
    AssetGroup group;
    for (const Handle<Scene>& prefab : live.prefabs) group.add(prefab);
    const Result<PrefabsByClass> prefabs = match_classes(level.map, group);
    if (!prefabs) return prefabs.error();
    for (const auto& [class_name, prefab] : *prefabs) {
        if (!prefab.empty()) leave_out_hooks(world, ScenePlan::of(*prefab).schema);
    }

    ObjectPlacing placing{&world, level.map, where};
    std::unordered_map<std::uint64_t, std::uint64_t> uses_of_key;
    const auto note = [&](Entity entity, const MapObject& object) {
        ModelObject& model = objects.emplace_back();
        model.object = object;
        model.parts.push_back(entity);
        if (!object.class_name.empty()) model.prefab = prefabs->at(object.class_name);
        std::apply([&](auto&... components) { (copy_component(world, entity, components), ...); }, model.look);
        // Old maps have no ids, so their objects are matched by their order.
        const std::uint64_t key = object.iid.empty() ? object_key(object.id) : object_key(object.iid);
        const std::uint64_t earlier = uses_of_key[key]++;
        ContentsHash contents;
        contents.add(model);
        model.record.key = earlier == 0 ? key : address_of(key, earlier);
        model.record.entity = entity;
        model.record.kind = fnv1a_64(fold_case(model.prefab.empty() ? object.class_name : model.prefab.path()));
        model.record.contents = contents.value();
        placing.entities.emplace(object.id, entity);
    };
    ObjectSpawners noting;
    for (const std::string& class_name : live.classes) noting[class_name] = note;
    for (const auto& [class_name, prefab] : *prefabs) {
        if (!prefab.empty()) noting[class_name] = note;
    }
    spawn_level(world, level, noting);
    missing_ids = missing_ids_in(*level.map);
    for (const int id : missing_ids) placing.entities.emplace(id, Entity{});

    for (ModelObject& model : objects) {
        const Entity entity = model.record.entity;
        if (!model.prefab.empty()) {
            if (Result<void> made = placing.instantiate(entity, model.object, model.prefab); !made) return made;
            model.plan = ScenePlan::of(model.prefab);
            model.parts = world.get<const SceneInstance>(entity).entities(entity, *model.plan);
        } else if (!built_in) {
            built_in.emplace();
        }
        for (std::size_t part = 0; part < model.parts.size(); ++part) {
            if (model.parts[part]) keys[model.parts[part]] = pair_key(model.record.key, model.part_key(part));
        }
    }
    placing.relate();
    return {};
}

}  // namespace kitloft::detail
