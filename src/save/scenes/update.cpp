// A three-way merge of the scene as it was instantiated, the scene as it is now, and the game's changes to the
// instance.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include <kitloft/save/prefab.hpp>
#include <kitloft/scene/sprite.hpp>

#include "reflect/schema_state.hpp"
#include "save/scenes/adoption.hpp"
#include "save/scenes/hierarchy.hpp"
#include "save/scenes/instance.hpp"
#include "save/scenes/live_state.hpp"

namespace kitloft {
namespace detail {
namespace {

class InstanceUpdate {
public:
    InstanceUpdate(World& world, Entity root, const SceneInstance& instance)
        : world_(&world),
          instance_(instance),
          plan_(ScenePlan::of(instance.scene)),
          old_(instance.made_from.fingerprint ? instance.made_from.fingerprint : std::make_shared<const Fingerprint>()),
          entities_(instance.entities(root, *plan_)) {
        keys_[root] = fnv1a_64(root_key);
        for (std::size_t old = 1; old < std::min(old_->parts.size(), instance.descendants.size() + 1); ++old) {
            keys_[instance.descendants[old - 1]] = old_->parts[old];
            old_order_[instance.descendants[old - 1]] = old;
        }
    }

    void run(std::span<const Renaming> relation_renamings) {
        const std::unordered_set<std::uint64_t> had{old_->parts.begin(), old_->parts.end()};
        for (std::size_t part = 1; part < entities_.size(); ++part) {
            if (!plan_->parts[part].removed) update_parent(part, had.contains(key_of(part)));
        }
        order_siblings();
        for (std::size_t part = 0; part < entities_.size(); ++part) update_enabled(part);
        if (auto* instance = world_->find<SceneInstance>(entities_.front())) {
            instance->made_from = {plan_->fingerprint};
            instance->descendants.assign(entities_.begin() + 1, entities_.end());
        }
        for (std::size_t part = 0; part < entities_.size(); ++part) {
            if (!world_->alive(entities_[part])) continue;
            for (const PartComponent& component : plan_->parts[part].components) add_or_merge(part, component);
            remove_dropped(part);
        }
        order_drawing(*world_, drawn_parts());
        update_relations(relation_renamings);
        const std::unordered_set<Entity> kept{entities_.begin(), entities_.end()};
        std::vector<Entity> dropped;
        std::ranges::copy_if(instance_.descendants, std::back_inserter(dropped),
                             [&](Entity entity) { return !kept.contains(entity); });
        append_live_objects(*world_, dropped);
        std::erase_if(dropped, [this](Entity entity) { return !world_->alive(entity); });
        despawn_only(*world_, dropped);
    }

private:
    /// A relation between two of the instance's entities.
    struct InnerRelation {
        const Description* description = nullptr;
        Entity from{};
        Entity to{};
        std::uint64_t key = 0;
    };

    [[nodiscard]] std::uint64_t key_of(std::size_t part) const { return plan_->fingerprint->parts[part]; }

    /// An entity that was not part of the instance has a key that no part has.
    [[nodiscard]] std::uint64_t old_key_of(Entity entity) const {
        const auto found = keys_.find(entity);
        return found != keys_.end() ? found->second : 1;
    }

    /// The version that the component had, if the scene gave it to the part when it was instantiated.
    [[nodiscard]] std::optional<std::uint32_t> planned_version(std::size_t part, const Description& description) const {
        return old_->find(address_of(key_of(part), component_path(description)));
    }

    void update_parent(std::size_t part, bool existed) {
        Entity& entity = entities_[part];
        const Entity parent = entities_[plan_->parts[part].parent];
        if (!world_->alive(parent)) return;
        if (existed) {
            const auto parent_key = static_cast<std::uint32_t>(old_key_of(world_->parent(entity)));
            if (old_->find(address_of(key_of(part), parent_path)) != parent_key) return;
        } else {
            entity = world_->spawn();
        }
        // This fails only where the game has made the new parent a descendant of the entity. The game's link then
        // stays.
        if (world_->parent(entity) != parent && world_->set_parent(entity, parent)) newcomers_.insert(entity);
    }

    void update_enabled(std::size_t part) {
        const std::uint64_t address = address_of(key_of(part), disabled_path);
        const bool enabled = plan_->parts[part].enabled;
        const bool was_enabled = !old_->find(address);
        if (enabled != was_enabled && !instance_.overrides(address) && world_->alive(entities_[part]))
            world_->set_enabled(entities_[part], enabled);
    }

    /// Whether the game has put these children of `parent` in another order than the old file's.
    [[nodiscard]] bool game_has_reordered(Entity parent, const std::vector<Entity>& siblings) const {
        const std::unordered_set<Entity> planned{siblings.begin(), siblings.end()};
        std::size_t last = 0;
        for (const Entity child : world_->children(parent)) {
            const auto old = old_order_.find(child);
            if (old == old_order_.end() || !planned.contains(child) || newcomers_.contains(child)) continue;
            if (std::exchange(last, old->second) > old->second) return true;
        }
        return false;
    }

    void order_siblings() {
        std::vector<std::vector<Entity>> children(entities_.size());
        for (std::size_t part = 1; part < entities_.size(); ++part) {
            const std::uint32_t parent = plan_->parts[part].parent;
            if (entities_[parent] && world_->parent(entities_[part]) == entities_[parent])
                children[parent].push_back(entities_[part]);
        }
        for (std::size_t part = 0; part < entities_.size(); ++part) {
            if (children[part].empty() || game_has_reordered(entities_[part], children[part])) continue;
            order_children(*world_, entities_[part], children[part], newcomers_);
        }
    }

    /// Those that the file makes drawable, in its order.
    [[nodiscard]] std::vector<Entity> drawn_parts() const {
        std::vector<Entity> drawn;
        std::vector<TypeId> planned;
        for (std::size_t part = 0; part < entities_.size(); ++part) {
            if (!world_->has<DrawOrder>(entities_[part])) continue;
            planned.clear();
            for (const PartComponent& component : plan_->parts[part].components)
                planned.push_back(component.description->type());
            if (is_required(plan_->schema, planned, type_id<DrawOrder>())) drawn.push_back(entities_[part]);
        }
        return drawn;
    }

    void add_or_merge(std::size_t part, const PartComponent& component) {
        const Description& description = *component.description;
        if (instance_.was_given(part, description)) return;
        if (description.find(*world_, entities_[part])) {
            merge(part, description, component.make(entities_));
        } else if (!planned_version(part, description)) {
            description.add(*world_, entities_[part], component.make(entities_));
        }
    }

    /// Whether the new file, or the call that spawned the instance, gives the part this component.
    [[nodiscard]] bool is_wanted(std::size_t part, const Description& description) const {
        return plan_->parts[part].find(description) != nullptr || instance_.was_given(part, description);
    }

    /// Takes out of `staying`, and returns, the components that only `dropped` ones brought with them.
    std::vector<TypeId> take_leftovers(std::size_t part, std::span<const TypeId> dropped,
                                       std::vector<TypeId>& staying) const {
        const Schema& schema = plan_->schema;
        std::vector<TypeId> leftovers;
        std::vector<TypeId> others;
        for (const TypeId type : staying) {
            const Description* description = schema.find_component(type);
            const bool wanted = description != nullptr && (is_wanted(part, *description) || came_from_map(part, type));
            (!wanted && is_required(schema, dropped, type) ? leftovers : others).push_back(type);
        }
        // What a component requires is known only if it, or one that requires it, is described.
        const auto is_unknown = [&](TypeId type) {
            return schema.find_component(type) == nullptr && !is_required(schema, others, type);
        };
        if (std::ranges::any_of(others, is_unknown)) return {};
        std::erase_if(leftovers, [&](TypeId type) { return is_required(schema, others, type); });
        staying = std::move(others);
        return leftovers;
    }

    void remove_dropped(std::size_t part) {
        const Schema& schema = plan_->schema;
        std::vector<TypeId> staying;
        std::vector<TypeId> dropped;
        for (const TypeId type : world_->component_types(entities_[part])) {
            const Description* description = schema.find_component(type);
            const bool goes =
                description != nullptr && planned_version(part, *description) && !is_wanted(part, *description);
            if (goes) dropped.push_back(type);
            if (!goes || came_from_map(part, type)) staying.push_back(type);
        }
        if (dropped.empty()) return;
        std::vector<TypeId> going = take_leftovers(part, dropped, staying);
        for (const TypeId type : dropped) {
            if (came_from_map(part, type) || is_required(schema, staying, type)) {
                merge(part, *schema.find_component(type), schema.find_component(type)->make());
            } else {
                going.push_back(type);
            }
        }
        // Each goes before those that it requires, which its observers may read.
        std::ranges::stable_sort(going, std::greater{}, [&schema](TypeId type) -> std::size_t {
            const Description* description = schema.find_component(type);
            return description != nullptr ? SchemaAccess::type(*description).required.size() : 0;
        });
        for (const TypeId type : going) {
            if (type == type_id<LiveObjects>()) despawn_live_objects(*world_, entities_[part]);
            world_->remove(entities_[part], type);
        }
    }

    [[nodiscard]] bool came_from_map(std::size_t part, TypeId type) const {
        return part == 0 && instance_.from_map &&
               (type == type_id<Transform>() || (type == type_id<Sprite>() && !instance_.without_tile));
    }

    void merge(std::size_t part, const Description& description, const OwnedValue& wanted) {
        const Entity entity = entities_[part];
        const ValueView present = description.find(*world_, entity);
        if (present &&
            merge_fields(key_of(part), description, present, wanted, came_from_map(part, description.type())))
            static_cast<void>(description.edit(*world_, entity));
    }

    /// Writes through `present`, and returns whether it changed. `key` is a part's, or a `pair_key`.
    bool merge_fields(std::uint64_t key, const Description& description, ValueView present, const OwnedValue& wanted,
                      bool from_map) {
        // A migration has rewritten its fields, so the old hashes no longer tell whether the game changed them.
        const std::optional<std::uint32_t> version = old_->find(address_of(key, component_path(description)));
        if (version && std::cmp_not_equal(*version, description.version())) return false;
        const OwnedValue plain = description.make();
        const std::vector<Leaf> defaults = leaves_of(description, plain.view());
        const std::vector<Leaf> from = leaves_of(description, wanted.view());
        const std::vector<Leaf> live = leaves_of(description, present);
        const KeyOf keys = [this](Entity other) { return old_key_of(other); };
        bool changed = false;
        for (std::size_t i = 0; i < live.size(); ++i) {
            const std::uint64_t address = address_of(key, live[i].path);
            const std::optional<std::uint32_t> before = old_->find(address);
            if (before == plan_->fingerprint->find(address) || instance_.overrides(address)) continue;
            // A value that came from the map's tile is not the game's change, so a prefab that now sets the field wins.
            const bool untouched = before ? hash_value(live[i].value, keys) == *before
                                          : from_map || same_value(live[i].value, defaults[i].value);
            if (!untouched) continue;
            live[i].value.assign(from[i].value);
            changed = true;
        }
        return changed;
    }

    [[nodiscard]] std::vector<InnerRelation> inner_relations() const {
        std::vector<InnerRelation> found;
        if (plan_->schema.relations().empty()) return found;
        for (std::size_t part = 0; part < entities_.size(); ++part) {
            for (const TypeId type : world_->relation_types(entities_[part])) {
                const Description* description = plan_->schema.find_relation(type);
                if (description == nullptr) continue;
                for (const Entity target : world_->targets(entities_[part], type)) {
                    if (!keys_.contains(target)) continue;
                    found.push_back({description, entities_[part], target, pair_key(key_of(part), old_key_of(target))});
                }
            }
        }
        return found;
    }

    /// The old hashes do not tell which pairs they are of, so this renames those of each pair that matters now.
    void rename_relations(std::span<const InnerRelation> present, std::span<const Renaming> renamings) {
        if (renamings.empty() || !instance_.made_from.fingerprint) return;
        std::vector<std::uint64_t> keys;
        for (const InnerRelation& relation : present) keys.push_back(relation.key);
        for (std::size_t part = 0; part < entities_.size(); ++part) {
            for (const PartRelation& relation : plan_->parts[part].relations)
                keys.push_back(pair_key(key_of(part), key_of(relation.target)));
        }
        instance_.rename(keys, renamings);
        old_ = instance_.made_from.fingerprint;
    }

    void update_relations(std::span<const Renaming> renamings) {
        const std::vector<InnerRelation> present = inner_relations();
        rename_relations(present, renamings);
        // First, to make room where a type has one target.
        for (const auto& [description, from, to, key] : present) {
            const std::uint64_t address = address_of(key, component_path(*description));
            if (old_->find(address) && !plan_->fingerprint->find(address))
                world_->unrelate(from, to, description->type());
        }
        for (std::size_t part = 0; part < entities_.size(); ++part) {
            for (const PartRelation& relation : plan_->parts[part].relations) relate_or_merge(part, relation);
        }
    }

    void relate_or_merge(std::size_t part, const PartRelation& relation) {
        const Description& description = *relation.data.description;
        const Entity from = entities_[part];
        const Entity to = entities_[relation.target];
        const std::uint64_t key = pair_key(key_of(part), key_of(relation.target));
        if (const ValueView present = description.find(*world_, from, to)) {
            merge_fields(key, description, present, relation.data.make(entities_), false);
            return;
        }
        const bool game_removed_it = old_->find(address_of(key, component_path(description))).has_value();
        if (game_removed_it || (has_one_target(description) && !world_->targets(from, description.type()).empty()))
            return;
        description.relate(*world_, from, to, relation.data.make(entities_));
    }

    World* world_;
    SceneInstance instance_;  // The component itself moves as its entity gains others.
    std::shared_ptr<const ScenePlan> plan_;
    std::shared_ptr<const Fingerprint> old_;
    std::vector<Entity> entities_;
    std::unordered_map<Entity, std::uint64_t> keys_;
    std::unordered_map<Entity, std::size_t> old_order_;
    std::unordered_set<Entity> newcomers_;  // Those that this update has given a parent.
};

class InstanceUpdater {
public:
    explicit InstanceUpdater(World& world) noexcept : world_(&world) {}

    void operator()(Entity root) {
        // Updating one instance may have despawned another, or had an observer unload its scene.
        auto* instance = world_->find<SceneInstance>(root);
        if (instance == nullptr || !instance->scene.ready()) return;
        const ScenePlan& plan = ScenePlan::of(*instance->scene);
        const auto [known, is_new] = renamings_.try_emplace(SchemaAccess::state(plan.schema));
        if (is_new) known->second = renamings_in(plan.schema);
        if (const std::shared_ptr<const Fingerprint> old = instance->made_from.fingerprint)
            instance->rename(old->parts, known->second.of_components);
        if (instance->made_from.fingerprint && *instance->made_from.fingerprint == *plan.fingerprint) {
            instance->made_from.fingerprint = plan.fingerprint;
        } else {
            InstanceUpdate{*world_, root, *instance}.run(known->second.of_relations);
        }
    }

private:
    World* world_;
    std::unordered_map<std::shared_ptr<SchemaState>, Renamings> renamings_;
};

}  // namespace
}  // namespace detail

void update_scenes(World& world) {
    std::vector<Entity> outdated;
    const auto instances = world.query<const detail::SceneInstance>().include_disabled();
    instances.each([&](Entity root, const detail::SceneInstance& instance) {
        const Scene* scene = instance.scene.get();
        if (scene != nullptr && detail::ScenePlan::of(*scene).fingerprint != instance.made_from.fingerprint)
            outdated.push_back(root);
    });
    detail::InstanceUpdater update{world};
    // First, since it ends instances that must not be updated.
    for (Entity& root : outdated) root = detail::adopt_written_parts(world, root, std::ref(update));
    for (const Entity root : outdated) update(root);
    detail::update_live_objects(world);
}

}  // namespace kitloft
