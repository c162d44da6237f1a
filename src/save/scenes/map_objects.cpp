#include "save/scenes/map_objects.hpp"

#include <algorithm>
#include <climits>
#include <iterator>
#include <unordered_set>
#include <utility>
#include <vector>

#include <kitloft/save/prefab.hpp>
#include <kitloft/scene/sprite_options.hpp>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "reflect/schema_state.hpp"
#include "save/scenes/instance.hpp"
#include "save/scenes/map_properties.hpp"

namespace kitloft {
namespace detail {
namespace {

/// `ids` gains each one that it lacks, so that none is listed twice.
void find_missing_ids(const Properties& properties, std::unordered_set<int>& ids, std::vector<int>& missing) {
    for (const Property& property : properties.items) {
        find_missing_ids(property.members, ids, missing);
        if (property.type != PropertyType::object || !(property.number > 0 && property.number <= INT_MAX)) continue;
        if (const auto id = static_cast<int>(property.number); ids.insert(id).second) missing.push_back(id);
    }
}

Error not_ready(const AnyHandle& asset) {
    if (const Error* error = asset.error()) return *error;
    return {(asset.empty() ? "the map" : std::string{asset.path()}) +
                " has not loaded. Wait for the map and its prefabs before spawn_level.",
            ErrorCode::dependency};
}

/// Makes one object's entity an instance of its prefab.
class ObjectInstantiator {
public:
    ObjectInstantiator(World& world, Entity entity, const Handle<Scene>& prefab, const EntitiesByObject& entities,
                       std::source_location where)
        : instantiator_{world, entity, {.scene = prefab, .from_map = true, .without_tile = !world.has<Sprite>(entity)}},
          reader_{instantiator_.plan().assets, &entities, where},
          relations_{instantiator_.plan().schema, reader_} {
        const Schema& schema = instantiator_.plan().schema;
        const Transform placed = world.get<const Transform>(entity);
        const Description& transform = *schema.find_component(type_id<Transform>());
        const ValueRef value = instantiator_.value(0, transform);
        value.as<Transform>()->position = placed.position;
        instantiator_.pin(0, transform, value.find("position"));
        if (placed.rotation != 0) {
            value.as<Transform>()->rotation = placed.rotation;
            instantiator_.pin(0, transform, value.find("rotation"));
        }
        if (const Sprite* tile = world.find<const Sprite>(entity))
            merge_tile_sprite(*schema.find_component(type_id<Sprite>()), *tile);
        if (has_own_image_) world.remove<AnimatedTile, Tiling, NinePatch>(entity);
    }

    Result<void> apply(const Property& property) {
        std::string_view name = property.name;
        std::uint32_t part = 0;
        if (const std::size_t slash = name.rfind('/'); slash != std::string_view::npos) {
            const std::optional<std::uint32_t> found = instantiator_.plan().find(name.substr(0, slash));
            if (!found) {
                return Error{"its prefab has no entity " + in_quotes(name.substr(0, slash)) + ". Check the id."};
            }
            part = *found;
            name.remove_prefix(slash + 1);
        }
        if (name == "kitloft.enabled") {
            if (property.type != PropertyType::boolean) return Error{"it must be a bool property."};
            instantiator_.set_enabled(part, property.number != 0);
            return {};
        }
        if (relations_.names_targets(name, property))
            return relations_.add_targets(instantiator_.entity(part), name, property);
        // A component's own name may have dots.
        for (std::size_t end = name.size(); end != std::string_view::npos && end > 0; end = name.rfind('.', end - 1)) {
            const Description* description = instantiator_.plan().schema.find_component(name.substr(0, end));
            if (description == nullptr || description->internal()) continue;
            return set_field(part, *description, name.substr(std::min(end + 1, name.size())), property);
        }
        if (relations_.names_data(name)) return relations_.set_data(instantiator_.entity(part), name, property);
        return apply_short(part, name, property);
    }

    /// Completes the instance, apart from the relations that its properties give, which it returns.
    std::vector<MapRelation> finish() && {
        std::move(instantiator_).finish();
        return std::move(relations_).take();
    }

private:
    /// Starts from the tile's sprite, and takes from the prefab's only the fields that it specifies.
    void merge_tile_sprite(const Description& sprite, const Sprite& tile) {
        const ValueRef value = instantiator_.value(0, sprite);
        *value.as<Sprite>() = tile;
        const PartComponent* component = instantiator_.plan().parts.front().find(sprite);
        if (component == nullptr) return;
        const OwnedValue plain = sprite.make();
        const std::vector<Leaf> defaults = leaves_of(sprite, plain.view());
        const std::vector<Leaf> planned = leaves_of(sprite, component->planned->value.view());
        const std::vector<Leaf> leaves = leaves_of(sprite, value);
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            if (component->planned->specifies(planned[i], defaults[i])) leaves[i].value.assign(planned[i].value);
        }
        // The tile's source rectangle means nothing in another image.
        const auto& own = *component->planned->value.view().as<Sprite>();
        has_own_image_ = !own.image.empty() && own.image != tile.image;
        if (has_own_image_) value.as<Sprite>()->source = own.source;
    }

    /// A name that starts with no component is a field of one of them, or else is left for the game to read.
    Result<void> apply_short(std::uint32_t part, std::string_view name, const Property& property) {
        const std::string_view head = name.substr(0, name.find('.'));
        const Description* owner = nullptr;
        NameSuggester nearest{head};
        for (const PartComponent& component : instantiator_.plan().parts[part].components) {
            nearest.offer(component.description->name());
            if (!component.planned->value.view().find(head)) continue;
            if (owner != nullptr) {
                return Error{"both " + std::string{owner->name()} + " and " +
                             std::string{component.description->name()} +
                             " have such a field. Put one of those and a dot in front."};
            }
            owner = component.description;
        }
        if (owner != nullptr) return set_field(part, *owner, name, property);
        if (instantiator_.plan().is_for_tool) return {};
        const bool misspelt = head.size() < name.size() && !nearest.best().empty();
        if (!misspelt && name.size() == property.name.size()) return {};
        return Error{"there is no component or field " + in_quotes(head) + "." + nearest.advice("Check the name.")};
    }

    Result<void> set_field(std::uint32_t part, const Description& description, std::string_view path,
                           const Property& property) {
        const Result<ValueRef> field = field_at(instantiator_.value(part, description), path);
        if (!field) return field.error();
        const Result<Node> json = reader_.read(property, *field);
        if (!json) return json.error();
        pin_named(part, description, *field, *json);
        return {};
    }

    void pin_named(std::uint32_t part, const Description& description, ValueView field, const Node& json) {
        if (field.kind() != ValueKind::record) return instantiator_.pin(part, description, field);
        for (const Node& member : json.children) pin_named(part, description, field.find(member.name), member);
    }

    Instantiator instantiator_;
    FieldReader reader_;
    ObjectRelations relations_;
    bool has_own_image_ = false;
};

/// A level whose objects have their entities. All get one first, since a property may name a later object.
class LevelObjects {
public:
    LevelObjects(World& world, Level level, const PrefabsByClass& prefabs, const ObjectSpawners& spawners,
                 std::source_location where)
        : placing_{&world, level.map, where}, prefabs_(&prefabs) {
        const auto note = [this](Entity entity, const MapObject& object) {
            objects_.emplace_back(entity, object);
            placing_.entities.emplace(object.id, entity);
        };
        ObjectSpawners noting;
        for (const auto& [class_name, spawner] : spawners) noting[class_name] = note;
        for (const auto& [class_name, prefab] : prefabs) {
            if (!prefab.empty()) noting[class_name] = note;
        }
        root_ = spawn_level(world, std::move(level), noting);
    }

    [[nodiscard]] Entity root() const noexcept { return root_; }

    /// Makes the objects instances of their prefabs. A `trial` only checks their properties.
    Result<void> instantiate(bool trial) {
        for (const auto& [entity, object] : objects_) {
            const auto prefab = prefabs_->find(object.class_name);
            if (prefab == prefabs_->end() || !prefab->second.ready() || !placing_.world->has<Transform>(entity))
                continue;
            if (trial && object.properties.items.empty()) continue;
            if (Result<void> made = placing_.instantiate(entity, object, prefab->second, trial); !made) return made;
        }
        placing_.relate();
        return {};
    }

    void run(const ObjectSpawners& spawners) const {
        for (const auto& [entity, object] : objects_) {
            const auto spawner = spawners.find(object.class_name);
            if (spawner != spawners.end() && spawner->second && placing_.world->alive(entity))
                spawner->second(entity, object);
        }
    }

private:
    ObjectPlacing placing_;
    const PrefabsByClass* prefabs_;
    Entity root_;
    std::vector<std::pair<Entity, MapObject>> objects_;
};

}  // namespace

bool class_matches_path(const std::string& folded_class, std::string_view scene) {
    const std::string path = '/' + fold_case(scene);
    const std::string end = '/' + normalise(folded_class);
    return path.ends_with(end) || path.ends_with(end + std::string{scene_extension});
}

std::vector<int> missing_ids_in(const TileMap& map) {
    std::unordered_set<int> ids;
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) ids.insert(object.id);
    }
    std::vector<int> missing;
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) find_missing_ids(object.properties, ids, missing);
    }
    return missing;
}

void leave_out_hooks(World& world, const Schema& schema) {
    // A world keeps a copy of a type as it first meets it.
    const auto meet = [&world](const CellMaker& cell) {
        if (cell.type->on_added == nullptr || TypeId{*cell.type->info} == type_id<DrawOrder>()) return;
        ComponentType plain = *cell.type;
        plain.on_added = nullptr;
        register_component(store_of(world), plain);
    };
    for (const Description* description : schema.components()) {
        meet(SchemaAccess::type(*description).cell);
        std::ranges::for_each(SchemaAccess::type(*description).required, meet);
    }
}

Result<PrefabsByClass> match_classes(const Handle<TileMap>& map, const AssetGroup& prefabs) {
    if (!map.ready()) return not_ready(map);
    PrefabsByClass matched;
    for (const MapLayer& layer : map->layers) {
        for (const MapObject& object : layer.objects) {
            if (!object.class_name.empty()) matched.try_emplace(object.class_name);
        }
    }
    for (auto& [class_name, prefab] : matched) {
        const std::string folded = fold_case(class_name);
        for (const AnyHandle& handle : prefabs.handles()) {
            if (handle.type() != type_id<Scene>() || !class_matches_path(folded, handle.path())) continue;
            if (!prefab.empty()) {
                return with_place(map.path(),
                                  {"the class " + in_quotes(class_name) + " names both " + std::string{prefab.path()} +
                                   " and " + std::string{handle.path()} + ". Put its folder in front."});
            }
            if (!handle.ready()) return not_ready(handle);
            prefab = handle.as<Scene>();
        }
    }
    return matched;
}

Result<void> ObjectPlacing::instantiate(Entity entity, const MapObject& object, const Handle<Scene>& prefab,
                                        bool trial) {
    ObjectInstantiator instantiator{*world, entity, prefab, entities, where};
    for (const Property* property : relations_first(object.properties, ScenePlan::of(*prefab).schema)) {
        const Result<void> applied = instantiator.apply(*property);
        if (applied) continue;
        const std::string name =
            object.iid.empty() ? "object " + std::to_string(object.id) : "entity " + in_quotes(object.iid);
        return with_place(map.path(), {name + " (" + object.class_name + "), property " + in_quotes(property->name) +
                                       ": " + applied.error().message});
    }
    if (!trial) std::ranges::move(std::move(instantiator).finish(), std::back_inserter(relations));
    return {};
}

void ObjectPlacing::relate() {
    for (auto& [description, from, to, data] : std::exchange(relations, {}))
        description->relate(*world, from, to, std::move(data));
}

}  // namespace detail

Result<Entity> spawn_level(World& world, Level level, const AssetGroup& prefabs, const ObjectSpawners& spawners,
                           std::source_location where) {
    const auto classes = detail::match_classes(level.map, prefabs);
    if (!classes) return classes.error();
    {
        // Despawning a failed level would take with it whatever the game's observers had attached to it.
        World scratch;
        const Result<void> fits = detail::LevelObjects{scratch, level, *classes, spawners, where}.instantiate(true);
        if (!fits) return fits.error();
    }
    detail::LevelObjects objects{world, std::move(level), *classes, spawners, where};
    // This fails only if an observer has reloaded the map or a prefab since the trial.
    if (const Result<void> made = objects.instantiate(false); !made) {
        world.despawn(objects.root());
        return made.error();
    }
    objects.run(spawners);
    return objects.root();
}

}  // namespace kitloft
