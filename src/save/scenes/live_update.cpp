// Brings the objects of a level in line with a model of its map: which come, which go, and in what order.

#include <algorithm>
#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include <kitloft/assets/detail/erased.hpp>

#include "reflect/schema_state.hpp"
#include "save/scenes/hierarchy.hpp"
#include "save/scenes/live_merge.hpp"
#include "save/scenes/live_order.hpp"
#include "save/scenes/map_objects.hpp"

namespace kitloft {
namespace detail {
namespace {

std::uint64_t stamp_of(const Level& level, const LiveObjects& live) {
    std::uint64_t stamp = fnv1a_64_basis;
    const auto add = [&stamp](const AnyHandle& asset) {
        stamp = address_of(address_of(stamp, std::hash<AssetId>{}(asset.id())), asset.version());
    };
    add(level.map);
    for (const Handle<Scene>& prefab : live.prefabs) add(prefab);
    for (const std::string& class_name : live.classes) stamp = address_of(stamp, fnv1a_64(class_name));
    return stamp;
}

/// The level as its objects are spawned for: as it first was, so that a later tint or clock is not taken for an edit.
Level spawning_level(const Level& level, const SpawnedObjects* spawned) {
    Level first = spawned != nullptr && spawned->level.map == level.map ? spawned->level : level;
    first.seconds = 0;
    first.hidden_classes.clear();
    return first;
}

class LevelUpdate {
public:
    LevelUpdate(World& world, Entity level, const LevelModel& model, std::source_location where)
        : world_(&world), level_(level), model_(&model), where_(where), pairing_{&world, &model} {}
    LevelUpdate(const LevelUpdate&) = delete;
    LevelUpdate& operator=(const LevelUpdate&) = delete;

    /// If an observer has thrown, the next update goes on from what the component says by now.
    ~LevelUpdate() {
        if (SpawnedObjects* state = finished_ ? nullptr : spawned()) state->stamp = 0;
    }

    /// `spawning` is what the model was built for.
    void run(const Level& spawning, std::uint64_t stamp) {
        auto& state = world_->get_or_emplace<SpawnedObjects>(level_);
        state.stamp = stamp;
        // Observers may move or remove the component, so this works on a copy.
        const std::vector<SpawnedObject> old = state.objects;
        despawn(old, match(old, state.level.map == spawning.map));
        if (!world_->has<Level>(level_)) return;
        hide_spawned_classes();
        spawn_added(spawning.map);
        merge();
        follow_map_order(pairing_, level_, old);
        if (SpawnedObjects* now = spawned()) {
            now->level = spawning;
            now->objects = records_;
        }
        finished_ = true;
        for (const auto& [index, kind] : news_) {
            const Entity entity = records_[index].entity;
            if (world_->alive(entity))
                world_->trigger(MapObjectEvent{kind, entity, level_, &model_->objects[index].object});
        }
    }

private:
    using Kind = MapObjectEvent::Kind;

    [[nodiscard]] SpawnedObjects* spawned() const { return world_->find<SpawnedObjects>(level_); }

    /// Fills `records_`, and returns which of the old objects must go.
    std::vector<std::size_t> match(const std::vector<SpawnedObject>& old, bool same_map) {
        std::unordered_map<std::uint64_t, const SpawnedObject*> unmatched;
        for (const SpawnedObject& object : old) {
            if (same_map && object.kind != SpawnedObject::unfinished) unmatched.emplace(object.key, &object);
            if (object.entity) pairing_.keys[object.entity] = pair_key(object.key, fnv1a_64(root_key));
        }
        std::unordered_set<const SpawnedObject*> kept;
        for (const ModelObject& model : model_->objects) {
            const auto found = unmatched.extract(model.record.key);
            const SpawnedObject* former = found ? found.mapped() : nullptr;
            const bool stays =
                former != nullptr && (former->kind == model.record.kind || !world_->alive(former->entity));
            if (!stays || former->contents != model.record.contents)
                news_.emplace_back(records_.size(), stays ? Kind::edited : Kind::added);
            SpawnedObject& record = records_.emplace_back(model.record);
            record.entity = stays ? former->entity : Entity{};
            if (!stays) continue;
            record.given = former->given;
            kept.insert(former);
        }
        std::vector<std::size_t> going;
        for (std::size_t index = 0; index < old.size(); ++index) {
            const SpawnedObject& object = old[index];
            if (kept.contains(&object)) continue;
            if (world_->alive(object.entity)) {
                going.push_back(index);
            } else if (same_map && object.kind != SpawnedObject::unfinished) {
                records_.push_back({.key = object.key, .entity = object.entity, .kind = object.kind});
            }
        }
        return going;
    }

    void despawn(const std::vector<SpawnedObject>& old, const std::vector<std::size_t>& going) {
        std::vector<Entity> entities;
        for (const std::size_t index : going) {
            const Entity object = old[index].entity;
            if (world_->alive(object) && old[index].kind != SpawnedObject::unfinished)
                world_->trigger(MapObjectEvent{Kind::removed, object, level_});
            if (SpawnedObjects* now = spawned(); now != nullptr && index < now->objects.size())
                now->objects[index].kind = SpawnedObject::unfinished;
            append_with_parts(*world_, object, entities);
        }
        append_live_objects(*world_, entities);
        std::erase_if(entities, [this](Entity entity) { return !world_->alive(entity); });
        despawn_only(*world_, entities);
    }

    /// The level must not draw what is spawned, and draws again what no longer is.
    void hide_spawned_classes() {
        SpawnedObjects* state = spawned();
        if (state == nullptr) return;
        std::unordered_set<std::string> classes;
        for (const ModelObject& model : model_->objects) classes.insert(model.object.class_name);
        std::vector<std::string> hidden = world_->get<const Level>(level_).hidden_classes;
        for (const std::string& name : state->hidden) {
            if (!classes.contains(name)) std::erase(hidden, name);
        }
        std::erase_if(state->hidden, [&](const std::string& name) { return !classes.contains(name); });
        for (const std::string& name : hidden) classes.erase(name);
        for (const ModelObject& model : model_->objects) {
            const std::string& name = model.object.class_name;
            if (classes.erase(name) == 0) continue;
            hidden.push_back(name);
            if (std::ranges::count(state->hidden, name) == 0) state->hidden.push_back(name);
        }
        if (hidden != world_->get<const Level>(level_).hidden_classes)
            world_->get<Level>(level_).hidden_classes = std::move(hidden);
    }

    /// All get an entity first, since a property may name a later object.
    void spawn_added(const Handle<TileMap>& map) {
        const double seconds = world_->get<const Level>(level_).seconds;
        for (const auto& [index, kind] : news_) {
            if (kind != Kind::added || !world_->alive(level_)) continue;
            const Entity entity = records_[index].entity = world_->spawn();
            pairing_.added.insert(entity);
            if (SpawnedObjects* now = spawned())
                now->objects.push_back(
                    {.key = records_[index].key, .entity = entity, .kind = SpawnedObject::unfinished});
            world_->set_parent(entity, level_);
            std::apply(
                [&](const auto&... components) {
                    (static_cast<void>(components && world_->add(entity, *components)), ...);
                },
                model_->objects[index].look);
            if (auto* tile = world_->find<AnimatedTile>(entity)) tile->seconds = seconds;
        }
        ObjectPlacing placing{world_, map, where_};
        for (const int id : model_->missing_ids) placing.entities.emplace(id, Entity{});
        for (std::size_t index = 0; index < model_->objects.size(); ++index)
            placing.entities.emplace(model_->objects[index].object.id, records_[index].entity);
        for (const auto& [index, kind] : news_) {
            const ModelObject& model = model_->objects[index];
            const Entity entity = records_[index].entity;
            if (kind != Kind::added || !model.prefab.ready() || !world_->has<Transform>(entity)) continue;
            // It fitted in the model, so this fails only if an observer has reloaded the prefab since.
            if (!placing.instantiate(entity, model.object, model.prefab)) world_->despawn(entity);
        }
    }

    void pair_parts(const ModelObject& model, Entity entity) {
        const auto* instance = model.plan ? world_->find<const SceneInstance>(entity) : nullptr;
        const std::vector<Entity> parts =
            instance != nullptr ? instance->entities(entity, *model.plan) : std::vector{entity};
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if (!parts[part] || !model.parts[part]) continue;
            pairing_.keys[parts[part]] = model_->keys.at(model.parts[part]);
            pairing_.in_game[model.parts[part]] = parts[part];
            pairing_.in_model[parts[part]] = model.parts[part];
        }
    }

    /// A saved game may have it under the names of an earlier release of the game.
    SharedFingerprint renamed(const SharedFingerprint& given, const Schema& schema) {
        if (!given.fingerprint) return given;
        const auto [known, is_new] = renamings_.try_emplace(SchemaAccess::state(schema));
        if (is_new) known->second = renamings_in(schema);
        SceneInstance holder{.made_from = given};
        holder.rename(given.fingerprint->parts, known->second.of_components);
        holder.rename(given.fingerprint->parts, known->second.of_relations);
        return holder.made_from;
    }

    void merge() {
        const std::vector<ModelObject>& objects = model_->objects;
        for (std::size_t index = 0; index < objects.size(); ++index) pair_parts(objects[index], records_[index].entity);
        std::vector<std::pair<std::size_t, ObjectMerge>> merges;
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const SharedFingerprint& given = records_[index].given;
            if (!world_->alive(records_[index].entity)) continue;
            merges.emplace_back(
                index, ObjectMerge{pairing_, objects[index], renamed(given, model_->schema_of(objects[index]))});
            merges.back().second.merge_components();
        }
        for (auto& [index, merge] : merges) {
            merge.merge_relations();
            records_[index].given = std::move(merge).finish();
        }
    }

    World* world_;
    Entity level_;
    const LevelModel* model_;
    std::source_location where_;
    LevelPairing pairing_;
    std::vector<SpawnedObject> records_;              // First one for each of the model's objects.
    std::vector<std::pair<std::size_t, Kind>> news_;  // Which of those are added or edited.
    std::unordered_map<std::shared_ptr<SchemaState>, Renamings> renamings_;
    bool finished_ = false;
};

bool is_due(const Level& level, const LiveObjects& live, const SpawnedObjects* spawned) {
    const auto is_loading = [](const Handle<Scene>& prefab) { return prefab.state() == AssetState::loading; };
    return level.map.ready() && (spawned == nullptr || spawned->stamp != stamp_of(level, live)) &&
           std::ranges::none_of(live.prefabs, is_loading);
}

void update_level(World& world, Entity entity) {
    // Updating one level may have despawned another.
    const auto* level = world.find<const Level>(entity);
    const auto* live = world.find<const LiveObjects>(entity);
    if (level == nullptr || live == nullptr) return;
    const Level spawning = spawning_level(*level, world.find<const SpawnedObjects>(entity));
    const std::uint64_t stamp = stamp_of(*level, *live);
    const std::source_location where = std::source_location::current();
    LevelModel model;
    const Result<void> built = model.build(spawning, *live, where);
    if (built) return LevelUpdate{world, entity, model, where}.run(spawning, stamp);

    // With no prefab that is ready, the cause is one that failed to load, which has been logged.
    const auto ready = std::ranges::find_if(live->prefabs, [](const Handle<Scene>& prefab) { return prefab.ready(); });
    if (ready != live->prefabs.end())
        ErasedAssets::warn(*ScenePlan::of(**ready).assets,
                           built.error().message + " Until then, the level's objects stay as they are.");
    world.get_or_emplace<SpawnedObjects>(entity).stamp = stamp;
}

}  // namespace

void update_live_objects(World& world) {
    std::vector<Entity> due;
    world.query<const Level, const LiveObjects>().include_disabled().each(
        [&](Entity entity, const Level& level, const LiveObjects& live) {
            if (is_due(level, live, world.find<const SpawnedObjects>(entity))) due.push_back(entity);
        });
    for (const Entity entity : due) update_level(world, entity);
}

void despawn_live_objects(World& world, Entity level) {
    const auto* spawned = world.find<const SpawnedObjects>(level);
    if (spawned == nullptr) return;
    LevelModel nothing;
    LevelUpdate{world, level, nothing, std::source_location::current()}.run(Level{}, spawned->stamp);
    world.remove<SpawnedObjects>(level);
}

}  // namespace detail

Result<Entity> spawn_live_level(World& world, Level level, const AssetGroup& prefabs, std::vector<std::string> classes,
                                std::source_location where) {
    LiveObjects live{.classes = std::move(classes)};
    for (const AnyHandle& handle : prefabs.handles()) {
        if (handle.type() == type_id<Scene>()) live.prefabs.push_back(handle.as<Scene>());
    }
    const Level spawning = detail::spawning_level(level, nullptr);
    const std::uint64_t stamp = detail::stamp_of(level, live);
    detail::LevelModel model;
    if (Result<void> built = model.build(spawning, live, where); !built) return built.error();
    const Entity entity = world.spawn(std::move(level), std::move(live));
    if (world.alive(entity)) detail::LevelUpdate{world, entity, model, where}.run(spawning, stamp);
    return entity;
}

}  // namespace kitloft
