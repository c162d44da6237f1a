#include <algorithm>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include <kitloft/stream/components.hpp>

#include "save/scenes/instance.hpp"
#include "save/scenes/map_objects.hpp"
#include "scene/map_object_look.hpp"
#include "stream/model/model_maker.hpp"

namespace kitloft::detail {
namespace {

/// Makes each object in a scratch world, as `spawn_level` would but in world coordinates, and moves it from there. That
/// world has one object at a time, so it stays in the processor's cache.
class MapModelMaker final : public ModelMaker {
public:
    MapModelMaker(RegionPlace place, const Handle<TileMap>& map, PrefabsByClass prefabs, StreamContext& context)
        : place_(std::move(place)),
          version_(map.version()),
          prefabs_(std::move(prefabs)),
          context_(context),
          level_(context.options.level),
          placing_{&scratch_, map, context.where} {
        level_.map = map;
        if (!level_.world_origin) level_.world_origin = glm::vec2{0, 0};
        leave_out_hooks(scratch_, context.types.schema());
        std::erase_if(prefabs_, [&](const auto& named) {
            return named.second.empty() && !context.options.spawners.contains(named.first);
        });
        for (const auto& [class_name, prefab] : prefabs_) level_.hidden_classes.push_back(class_name);
        list_objects();
    }

    Result<bool> go_on(RegionModel& model, Allowance& allowance) override {
        if (model.entities.empty()) {
            model.reserve(objects_.size() + 1);
            const Entity level = scratch_.spawn(level_, Transform{.position = place_.position});
            set_key(level, key_in_region(place_.id, region_root_id));
            move_tree(level, model);
        }
        // A spawner may have called `load_now`, which can swap a reload in. The next step then starts again.
        for (; next_ < objects_.size() && allowance.any() && level_.map.version() == version_; ++next_) {
            const auto [layer, object] = objects_[next_];
            const Entity entity = scratch_.spawn();
            // Old maps have no ids, so their objects go by their order.
            const EntityKey key = key_of_object(*object);
            set_key(entity, model.index_of(key) ? numbered(key, ++repeats_[key]) : key);
            if (const Result<void> made = make(entity, layer, *object); !made) return made.error();
            allowance.spend(work_to_read * move_tree(entity, model));
        }
        return next_ == objects_.size();
    }

private:
    void list_objects() {
        bool leaves_pictures = false;
        for (std::size_t layer = 0; layer < level_.map->layers.size(); ++layer) {
            for (const MapObject& object : level_.map->layers[layer].objects) {
                if (prefabs_.contains(object.class_name)) {
                    objects_.emplace_back(layer, &object);
                } else if (object.tile.gid() != 0 || object.text) {
                    leaves_pictures = true;
                }
            }
        }
        // A `Level` tests each of its objects in every frame.
        if (!leaves_pictures && level_.objects == ShowObjects::pictures) level_.objects = ShowObjects::none;
        if (std::ranges::all_of(objects_, [](const auto& each) { return each.second->properties.items.empty(); }))
            return;

        // A property may name any object, so each has an empty entity to stand for it.
        for (const auto& [layer, object] : objects_) {
            const Entity stand_in = scratch_.spawn();
            set_key(stand_in, key_of_object(*object));
            placing_.entities.emplace(object->id, stand_in);
        }
        for (const int id : missing_ids_in(*level_.map)) placing_.entities.emplace(id, Entity{});
    }

    [[nodiscard]] EntityKey key_of_object(const MapObject& object) const {
        return key_in_region(place_.id, object.iid.empty() ? std::to_string(object.id) : object.iid);
    }

    static EntityKey numbered(EntityKey key, std::size_t number) {
        return key_of_part(key, '#' + std::to_string(number));
    }

    void set_key(Entity entity, EntityKey key) {
        if (entity.index() >= keys_.size()) keys_.resize(entity.index() + 1);
        keys_[entity.index()] = {entity, key};
    }

    [[nodiscard]] EntityKey key_in_scratch(Entity entity) const noexcept {
        return entity.index() < keys_.size() && keys_[entity.index()].first == entity ? keys_[entity.index()].second
                                                                                      : 0;
    }

    Result<void> make(Entity entity, std::size_t layer, const MapObject& object) {
        add_object_look(scratch_, entity, level_, layer, object, place_.position);
        if (const Handle<Scene>& prefab = prefabs_.at(object.class_name); !prefab.empty()) {
            if (Result<void> made = placing_.instantiate(entity, object, prefab); !made) return made;
            placing_.relate();
            const std::vector<Entity>& parts = scratch_.get<const SceneInstance>(entity).descendants;
            for (std::size_t part = 0; part < parts.size(); ++part) {
                const std::string& id = ScenePlan::of(*prefab).parts[part + 1].key;
                if (parts[part]) set_key(parts[part], key_of_part(key_in_scratch(entity), id));
            }
        }
        // A tile has its depth already, and a prefab's own sprite should sort as that does.
        auto* sprite = object.tile.gid() == 0 ? scratch_.find<Sprite>(entity) : nullptr;
        if (sprite != nullptr && sprite->depth == 0 &&
            std::ranges::count(level_.y_sorted_layers, level_.map->layers[layer].name) != 0)
            sprite->depth = scratch_.get<const Transform>(entity).position.y;
        const auto spawner = context_.options.spawners.find(object.class_name);
        if (spawner != context_.options.spawners.end() && spawner->second)
            spawner->second(scratch_, entity, MapObject{object});
        return {};
    }

    /// Returns the number of entities, or 1 if a spawner has despawned it.
    std::size_t move_tree(Entity root, RegionModel& model) {
        if (!scratch_.alive(root)) return 1;
        const std::vector<Entity> descendants = descendants_of(scratch_, root);
        std::size_t unnamed = 0;
        for (const Entity entity : descendants) {
            if (key_in_scratch(entity) == 0)
                set_key(entity, numbered(key_of_part(key_in_scratch(root), ""), ++unnamed));
        }
        move(root, 0, model);
        for (const Entity entity : descendants) move(entity, key_in_scratch(scratch_.parent(entity)), model);
        scratch_.despawn(root);
        return descendants.size() + 1;
    }

    void move(Entity from, EntityKey parent, RegionModel& model) {
        const std::function<Entity(Entity)> refer = [&](Entity entity) {
            return model.refer({key_in_scratch(entity)});
        };
        ModelEntity& entity = model.add(key_in_scratch(from));
        entity.parent = parent;
        entity.enabled = scratch_.enabled_self(from);
        entity.keeps_id = scratch_.has<KeepsId>(from);
        const std::vector<TypeId> components = scratch_.component_types(from);
        entity.components.reserve(components.size());
        for (const TypeId id : components) {
            const TrackedType* type = context_.types.find(id);
            if (type == nullptr) context_.note_untracked(scratch_, id);
            // Streaming follows the prefab's file itself, and would take what `update_scenes` did for the player's
            // work.
            if (type == nullptr || id == type_id<SceneInstance>()) continue;
            ModelComponent& component = entity.add(*type);
            component.loose.swap_with(scratch_, from);
            if (type->has_references) remap_entities(component.value(), refer);
        }
        for (const TypeId id : scratch_.relation_types(from)) {
            const Description* description = context_.types.find_relation(id);
            if (description == nullptr) context_.note_untracked(scratch_, id);
            for (const Entity target : scratch_.targets(from, id)) {
                if (description == nullptr || key_in_scratch(target) == 0) continue;
                entity.relations.push_back({description, key_in_scratch(target), description->make()});
                entity.relations.back().value.edit().assign(description->find(scratch_, from, target));
                remap_entities(entity.relations.back().value.edit(), refer);
            }
        }
        model.finish(entity, context_.types, place_.bounds, false);
    }

    RegionPlace place_;
    std::uint32_t version_;
    PrefabsByClass prefabs_;  ///< For each class that is spawned, with an empty handle if it has only a spawner.
    StreamContext& context_;
    Level level_;
    World scratch_;
    ObjectPlacing placing_;
    std::vector<std::pair<std::size_t, const MapObject*>> objects_;  ///< Each with the index of its layer.
    std::unordered_map<EntityKey, std::size_t> repeats_;
    std::vector<std::pair<Entity, EntityKey>> keys_;  ///< By the entity's index.
    std::size_t next_ = 0;
};

}  // namespace

Result<std::unique_ptr<ModelMaker>> map_model_maker(const RegionPlace& place, const RegionFiles& files,
                                                    StreamContext& context) {
    const Handle<TileMap> map = files.main().as<TileMap>();
    Result<PrefabsByClass> prefabs = match_classes(map, files.prefabs());
    if (!prefabs) return prefabs.error();
    return std::unique_ptr<ModelMaker>{std::make_unique<MapModelMaker>(place, map, std::move(*prefabs), context)};
}

}  // namespace kitloft::detail
