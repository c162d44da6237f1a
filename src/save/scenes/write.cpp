#include "save/scenes/write.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include <kitloft/ecs/world.hpp>
#include <kitloft/save/name.hpp>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "json/parse.hpp"
#include "json/print.hpp"
#include "reflect/schema_state.hpp"
#include "save/scenes/adoption.hpp"
#include "save/scenes/live_state.hpp"
#include "save/scenes/placed_prefab.hpp"
#include "save/scenes/write_contents.hpp"

namespace kitloft::detail {
namespace {

int depth_of(const Node& value) {
    if (value.deferred()) return value.bulk->depth;
    int deepest = 0;
    for (const Node& item : value.children) deepest = std::max(deepest, depth_of(item));
    return value.kind == Node::Kind::array || value.kind == Node::Kind::object ? deepest + 1 : 0;
}

Error too_deep_to_write() {
    return {"its entities nest past the " + std::to_string(max_json_depth) +
                " levels that a file may have, at two for each entity. Make a prefab of the deeper ones.",
            ErrorCode::over_limit};
}

/// A prefab instance, which is written as the prefab and its overrides.
struct Placed {
    Handle<Scene> prefab;
    std::shared_ptr<const ScenePlan> plan;
    std::vector<Entity> entities;  ///< For each of the plan's parts; `Entity{}` unless it is still in its place.
};

class SceneWriter {
public:
    SceneWriter(const World& world, const Schema& schema, std::string path, const SaveSceneOptions& options)
        : world_(&world),
          schema_(&schema),
          path_(std::move(path)),
          options_(options),
          contents_(world, schema, path_, options, keys_) {}
    SceneWriter(const SceneWriter&) = delete;
    SceneWriter& operator=(const SceneWriter&) = delete;

    Result<WrittenScene> write(Entity root) && {
        if (!root) {
            world_->query<>().include_disabled().each([&](Entity entity) {
                if (!world_->parent(entity)) roots_.push_back(entity);
            });
            std::ranges::sort(roots_, {}, &Entity::index);
            if (roots_.size() == 1) root = roots_.front();
        }
        if (Result<void> noted = note_placed_root(root); !noted) return noted.error();
        // Before any is named, since the game may have moved an instance's entities ahead of its root.
        for (std::vector<Entity> left{root}; !left.empty();) {
            const Entity entity = left.back();
            left.pop_back();
            if (Result<void> noted = note_instance(entity); !noted) return noted.error();
            if (Result<void> noted = note_live_objects(entity); !noted) return noted.error();
            std::ranges::reverse_copy(own_children(entity), std::back_inserter(left));
        }
        if (Result<void> named = name_entity(root, std::string{root_key}, 0); !named) return named.error();
        Node body{Node::Kind::object};
        if (Result<void> written = write_entity(root, body); !written) return written.error();

        Node top{Node::Kind::object};
        contents_.write_header(top);
        if (const auto original = original_ids_.find(root); original != original_ids_.end())
            top.add("id", json_text(original->second));
        std::ranges::move(body.children, std::back_inserter(top.children));
        if (depth_of(top) > max_json_depth) return too_deep_to_write();
        print_json(top, written_.text, JsonLayout::readable);
        written_.used = contents_.used();
        if (written_.instance) {
            written_.to_adopt = placed_root_ ? parts_to_adopt(*world_, *placed_root_, keys_)
                                             : parts_to_adopt(*world_, written_.instance, keys_);
        }
        return std::move(written_);
    }

private:
    /// The children that are not parts of a prefab. `Entity{}` stands for a root above the whole world.
    [[nodiscard]] std::vector<Entity> own_children(Entity parent) const {
        std::vector<Entity> children = parent ? world_->children(parent) : roots_;
        std::erase_if(children, [&](Entity child) { return parts_.contains(child); });
        return children;
    }

    void note_placed(const Handle<Scene>& prefab, std::vector<Entity> entities) {
        const std::shared_ptr<const ScenePlan> plan = ScenePlan::of(prefab);
        for (std::size_t part = 1; part < entities.size(); ++part) {
            const Entity parent = entities[plan->parts[part].parent];
            if (plan->parts[part].removed || !parent || world_->parent(entities[part]) != parent) entities[part] = {};
        }
        const Entity root = entities.front();
        placed_.insert_or_assign(root, Placed{prefab, plan, std::move(entities)});
    }

    /// An instance of the file being written is expanded, keeping its ids, and with the prefabs that it places as
    /// prefabs again.
    void note_instance_of_this_file(const ScenePlan& plan, const std::vector<Entity>& entities) {
        const std::shared_ptr<const ScenePlan> base = ScenePlan::of(plan.parts.front().prefab);
        for (std::size_t index = 0; index < entities.size(); ++index) {
            const Part& part = plan.parts[index];
            if (!world_->alive(entities[index])) continue;
            const std::string& id = index == 0 ? plan.root_id : part.key;
            // The ids of a variant's base stay with the base, even that of a part which has left its place.
            const bool inherited = index > 0 && base != nullptr && index < base->parts.size();
            if (!inherited && is_scene_id(id) && ids_.insert(id).second) original_ids_[entities[index]] = id;
            if (!inherited && id.starts_with('#')) original_numbers_[entities[index]] = id;
            if (!part.prefab.ready()) continue;
            note_placed(part.prefab, placed_entities(plan, entities, part.key, ScenePlan::of(*part.prefab)));
        }
    }

    [[nodiscard]] bool is_this_file(const Handle<Scene>& scene) const {
        return path_identity(scene.path()) == path_identity(path_);
    }

    [[nodiscard]] Result<void> check_up_to_date(Entity entity, const SceneInstance& instance) const {
        if (!instance.scene.ready() || !instance.made_from.fingerprint) {
            return Error{"entity " + to_string(entity) + " is an instance of " + std::string{instance.scene.path()} +
                             ", which has not loaded. Wait for that, and call update_scenes.",
                         ErrorCode::dependency};
        }
        const ScenePlan& plan = ScenePlan::of(*instance.scene);
        if (SchemaAccess::state(plan.schema) != SchemaAccess::state(*schema_)) {
            return Error{std::string{instance.scene.path()} +
                             " was loaded with another schema. Give add_scene_loader this one, or a copy of it.",
                         ErrorCode::unsupported};
        }
        if (instance.made_from.fingerprint != plan.fingerprint &&
            *instance.made_from.fingerprint != *plan.fingerprint) {
            return Error{"entity " + to_string(entity) + " is an instance of " + std::string{instance.scene.path()} +
                             ", which has changed since. Call update_scenes first.",
                         ErrorCode::dependency};
        }
        return {};
    }

    [[nodiscard]] Result<void> check_nothing_was_skipped(const ScenePlan& plan) const {
        const auto& unknown = plan.unknown_components.empty() ? plan.unknown_relations : plan.unknown_components;
        if (unknown.empty() || options_.skip_undescribed) return {};
        return Error{"it would lose " + in_quotes(unknown.front()) +
                         ", which was skipped when it loaded. Describe that, or set skip_undescribed.",
                     ErrorCode::unsupported};
    }

    /// If another scene placed the root, from this file or a variant of it, it counts as an instance of that prefab.
    Result<void> note_placed_root(Entity root) {
        std::optional<PlacedPrefab> placed = root ? find_placed_prefab(*world_, root) : std::nullopt;
        if (!placed) return {};
        Handle<Scene> base = placed->prefab;
        while (base.ready() && !is_this_file(base)) base = Handle<Scene>{ScenePlan::of(*base).parts.front().prefab};
        if (!base.ready()) return {};
        const Entity outer = placed->instance;
        if (Result<void> fresh = check_up_to_date(outer, world_->get<SceneInstance>(outer)); !fresh) return fresh;
        if (base != placed->prefab) {
            note_placed(placed->prefab, placed->entities);  // Which is then refused as a cycle.
            return {};
        }
        if (Result<void> whole = check_nothing_was_skipped(ScenePlan::of(*base)); !whole) return whole;
        note_instance_of_this_file(ScenePlan::of(*base), placed->entities);
        written_.instance = outer;
        placed_root_ = std::move(placed);
        return {};
    }

    Result<void> note_instance(Entity entity) {
        const auto* instance = world_->find<SceneInstance>(entity);
        if (instance == nullptr) return {};
        if (Result<void> fresh = check_up_to_date(entity, *instance); !fresh) return fresh;
        const ScenePlan& plan = ScenePlan::of(*instance->scene);
        if (is_this_file(instance->scene)) {
            if (Result<void> whole = check_nothing_was_skipped(plan); !whole) return whole;
            note_instance_of_this_file(plan, instance->entities(entity, plan));
            // An earlier save, which has not reloaded yet, gave these their ids.
            for (const auto& [id, added] : instance->written) {
                if (world_->alive(added) && is_scene_id(id) && !original_ids_.contains(added) && ids_.insert(id).second)
                    original_ids_[added] = id;
            }
            if (!written_.instance) written_.instance = entity;
        } else {
            note_placed(instance->scene, instance->entities(entity, plan));
        }
        return {};
    }

    /// They are left out, since they come from the map.
    Result<void> note_live_objects(Entity level) {
        if (!world_->has<LiveObjects>(level)) return {};
        std::vector<Entity> spawned{level};
        append_live_objects(*world_, spawned);
        spawned.erase(spawned.begin());
        parts_.insert(spawned.begin(), spawned.end());
        for (const Entity object : spawned) {
            if (!world_->alive(object) || own_children(object).empty()) continue;
            return Error{"it would lose entity " + to_string(own_children(object).front()) +
                             ", whose parent comes from a map and is not written. Give it another parent, or remove "
                             "the level's LiveObjects.",
                         ErrorCode::unsupported};
        }
        return {};
    }

    std::string choose_id(Entity entity) {
        if (const auto original = original_ids_.find(entity); original != original_ids_.end()) return original->second;
        // An entity that had no id is given none while its number stays the same, so that other instances still know
        // it.
        if (const auto number = original_numbers_.find(entity);
            number != original_numbers_.end() && number->second == '#' + std::to_string(numbered_ + 1)) {
            ++numbered_;
            return number->second;
        }
        const auto placed = placed_.find(entity);
        const auto* name = world_->find<EntityName>(entity);
        std::string stem = placed != placed_.end() ? std::string{scene_name(placed->second.prefab.path())} : "entity";
        // Text that is not UTF-8 is written in another way, which an id cannot be.
        if (name != nullptr && std::ranges::all_of(name->text, [](unsigned char c) { return c < 0x80; })) {
            stem = name->text;
        }
        if (!is_scene_id(stem)) stem = "entity";
        std::size_t& uses = stem_uses_[stem];
        std::string id;
        do {
            id = ++uses == 1 ? stem : stem + "-" + std::to_string(uses);
        } while (!ids_.insert(id).second);
        return id;
    }

    /// Gives a key to the entity and to all below it, so that references can lead anywhere.
    Result<void> name_entity(Entity entity, std::string key, int depth) {
        if (2 * depth > max_json_depth) return too_deep_to_write();
        if (key.empty()) key = choose_id(entity);
        keys_[entity] = key;
        std::vector<Entity> parents;  // In the order in which loading numbers their children.
        if (const auto placed = placed_.find(entity); placed != placed_.end()) {
            for (std::size_t index = 1; index < placed->second.entities.size(); ++index) {
                const Entity part = placed->second.entities[index];
                std::string nested = nested_key(key, placed->second.plan->parts[index].key);
                if (key == root_key) ids_.insert(nested);
                if (!part) continue;
                keys_[part] = std::move(nested);
                parts_.insert(part);
                parents.push_back(part);
            }
        }
        parents.push_back(entity);
        for (const Entity parent : parents) {
            for (const Entity child : own_children(parent)) {
                if (Result<void> named = name_entity(child, {}, depth + 1); !named) return named;
            }
        }
        return {};
    }

    Result<void> write_entity(Entity entity, Node& into) {
        const auto found = placed_.find(entity);
        const Placed* placed = found != placed_.end() ? &found->second : nullptr;
        if (is_scene_id(keys_[entity])) into.add("id", json_text(keys_[entity]));
        if (placed != nullptr) into.add("prefab", json_text(contents_.path_to(placed->prefab)));
        Result<void> done = placed != nullptr
                                ? contents_.write(entity, placed->plan->parts.front(), placed->entities, into)
                                : contents_.write(entity, {}, {}, into);
        if (done && placed != nullptr) done = write_overrides(*placed, into);
        return done ? write_children(entity, into) : done;
    }

    Result<void> write_overrides(const Placed& placed, Node& into) {
        Node overrides{Node::Kind::object};
        for (std::size_t index = 1; index < placed.entities.size(); ++index) {
            const Part& part = placed.plan->parts[index];
            if (part.removed || !placed.entities[part.parent]) continue;
            if (!placed.entities[index]) {
                overrides.add(part.key, {});
                continue;
            }
            Node change{Node::Kind::object};
            Result<void> done = contents_.write(placed.entities[index], part, placed.entities, change);
            if (done) done = write_children(placed.entities[index], change);
            if (!done) return done;
            put_unless_empty(overrides, part.key, std::move(change));
        }
        put_unless_empty(into, "overrides", std::move(overrides));
        return {};
    }

    Result<void> write_children(Entity parent, Node& into) {
        Node children{Node::Kind::array};
        for (const Entity child : own_children(parent)) {
            Node& written = children.children.emplace_back(Node{Node::Kind::object});
            if (Result<void> done = write_entity(child, written); !done) return done;
        }
        put_unless_empty(into, "children", std::move(children));
        return {};
    }

    const World* world_;
    const Schema* schema_;
    std::string path_;
    SaveSceneOptions options_;
    std::vector<Entity> roots_;
    std::optional<PlacedPrefab> placed_root_;
    std::unordered_map<Entity, Placed> placed_;
    std::unordered_set<Entity> parts_;
    std::unordered_map<Entity, std::string> original_ids_;  // The ids that entities had in this file.
    std::unordered_map<Entity, std::string> keys_;
    std::unordered_set<std::string> ids_;
    std::unordered_map<std::string, std::size_t> stem_uses_;
    std::unordered_map<Entity, std::string> original_numbers_;  // The keys of those that had no id in this file.
    std::size_t numbered_ = 0;
    ContentsWriter contents_;
    WrittenScene written_;
};

}  // namespace

Result<WrittenScene> write_scene(const World& world, const Schema& schema, Entity root, const std::string& path,
                                 const SaveSceneOptions& options) {
    return SceneWriter{world, schema, path, options}.write(root);
}

}  // namespace kitloft::detail
