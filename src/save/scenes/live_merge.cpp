#include "save/scenes/live_merge.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "reflect/schema_state.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft::detail {
namespace {

/// An entity that is not of the level has a key that none of those has.
std::uint64_t key_among(const EntityKeys& keys, Entity entity) {
    const auto found = keys.find(entity);
    return found != keys.end() ? found->second : 1;
}

std::uint32_t hash_with(ValueView value, const EntityKeys& keys) {
    return hash_value(value, [&keys](Entity entity) { return key_among(keys, entity); });
}

std::optional<TileCell> animated_tile(const World& world, Entity entity) {
    const auto* animated = world.find<AnimatedTile>(entity);
    return animated != nullptr ? std::optional{animated->tile} : std::nullopt;
}

/// Those that a map can give, in the order in which a scene would add them.
std::vector<PartComponent> described_components(const World& world, Entity entity, const Schema& schema) {
    std::vector<PartComponent> components;
    for (const TypeId type : world.component_types(entity)) {
        const Description* description = schema.find_component(type);
        if (description != nullptr && !description->internal()) components.push_back({description});
    }
    sort_components(components);
    return components;
}

}  // namespace

Entity LevelPairing::to_game(Entity modelled) const {
    const auto found = in_game.find(modelled);
    return found != in_game.end() ? found->second : Entity{};
}

ObjectMerge::ObjectMerge(const LevelPairing& pairing, const ModelObject& object, SharedFingerprint before)
    : pairing_(&pairing),
      world_(pairing.world),
      model_(&pairing.model->world),
      object_(&object),
      schema_(&pairing.model->schema_of(object)),
      instance_(model_->find<SceneInstance>(object.record.entity)),
      before_(std::move(before)),
      is_new_(pairing.added.contains(pairing.to_game(object.record.entity))) {}

std::optional<std::uint32_t> ObjectMerge::before(std::uint64_t address) const {
    return before_.fingerprint ? before_.fingerprint->find(address) : std::nullopt;
}

OwnedValue ObjectMerge::for_game(const Description& description, ValueView wanted) const {
    OwnedValue value = description.make();
    value.edit().assign(wanted);
    remap_entities(value.edit(), [this](Entity modelled) { return pairing_->to_game(modelled); });
    return value;
}

bool ObjectMerge::comes_with_prefab(std::size_t part, const Description& description) const {
    return std::ranges::any_of(object_->planned(part).components, [&](const PartComponent& component) {
        const TypeId type = component.description->type();
        return type == description.type() || is_required(*schema_, {&type, 1}, description.type());
    });
}

void ObjectMerge::merge_components() {
    const Entity root = pairing_->to_game(object_->record.entity);
    if (auto* instance = instance_ != nullptr ? world_->find<SceneInstance>(root) : nullptr) {
        instance->overridden = instance_->overridden;
        instance->without_tile = instance_->without_tile;
    }
    const std::optional<TileCell> animated = animated_tile(*world_, root);
    for (std::size_t part = 0; part < object_->parts.size(); ++part) {
        const Entity modelled = object_->parts[part];
        const Entity entity = pairing_->to_game(modelled);
        if (!modelled) continue;
        merge_enabled(part, entity);
        for (const PartComponent& component : described_components(*model_, modelled, *schema_))
            merge_component(part, entity, *component.description);
        if (!is_new_) remove_dropped(part, entity);
    }
    if (animated && animated != animated_tile(*world_, root)) show_tile(root);
}

/// The frame that an animated tile shows is not the game's choice, so another tile replaces it.
void ObjectMerge::show_tile(Entity entity) {
    const auto* picture = model_->find<Sprite>(object_->record.entity);
    auto* sprite = world_->find<Sprite>(entity);
    if (picture == nullptr || sprite == nullptr) return;
    sprite->image = picture->image;
    sprite->source = picture->source;
}

void ObjectMerge::merge_enabled(std::size_t part, Entity entity) {
    const std::uint64_t address = address_of(object_->part_key(part), disabled_path);
    const bool enabled = model_->enabled_self(object_->parts[part]);
    const std::optional<std::uint32_t> was_disabled = before(address);
    if (instance_ != nullptr && instance_->overrides(address)) given_.hashes.push_back({address, enabled ? 0U : 1U});
    const bool was_enabled = was_disabled ? *was_disabled == 0 : object_->planned(part).enabled;
    if (!is_new_ && enabled != was_enabled && world_->alive(entity)) world_->set_enabled(entity, enabled);
}

void ObjectMerge::merge_component(std::size_t part, Entity entity, const Description& description) {
    const std::uint64_t key = object_->part_key(part);
    const std::uint64_t address = address_of(key, component_path(description));
    const bool from_prefab = comes_with_prefab(part, description);
    // An edit of the prefab never removes a tile's sprite, so that is left to an edit of the map.
    const bool from_tile = part == 0 && description.type() == type_id<Sprite>() &&
                           std::get<std::optional<Sprite>>(object_->look).has_value();
    if (!from_prefab || from_tile) given_.hashes.push_back({address, 1});
    const ValueView wanted = description.find(*model_, object_->parts[part]);
    const ValueView present = is_new_ ? ValueView{} : description.find(*world_, entity);
    if (merge_fields({key, description, object_->planned(part).find(description), wanted, present}))
        static_cast<void>(description.edit(*world_, entity));
    const bool game_removed_it = from_prefab || before(address);
    if (!is_new_ && !present && !game_removed_it) description.add(*world_, entity, for_game(description, wanted));
}

void ObjectMerge::remove_dropped(std::size_t part, Entity entity) {
    const std::uint64_t key = object_->part_key(part);
    std::vector<PartComponent> dropped = described_components(*world_, entity, *schema_);
    std::erase_if(dropped, [&](const PartComponent& component) {
        const Description& description = *component.description;
        return !before(address_of(key, component_path(description))) || description.find(*model_, object_->parts[part]);
    });
    // Each goes before those that it requires.
    std::ranges::reverse(dropped);
    for (const PartComponent& component : dropped) {
        const Description& description = *component.description;
        if (!is_required(*schema_, world_->component_types(entity), description.type())) {
            if (description.type() == type_id<LiveObjects>()) despawn_live_objects(*world_, entity);
            description.remove(*world_, entity);
        } else if (merge_fields(
                       {key, description, nullptr, description.make().view(), description.find(*world_, entity)})) {
            static_cast<void>(description.edit(*world_, entity));
        }
    }
}

/// Notes what the map gives, writes through `present`, and returns whether that changed.
bool ObjectMerge::merge_fields(const Versions& versions) {
    const auto& [key, description, planned, wanted, present] = versions;
    const EntityKeys& model_keys = pairing_->model->keys;
    const OwnedValue base = planned != nullptr ? planned->make(object_->parts) : description.make();
    const std::vector<Leaf> of_prefab = leaves_of(description, base.view());
    const std::vector<Leaf> of_map = leaves_of(description, wanted);
    for (std::size_t i = 0; i < of_map.size(); ++i) {
        const std::uint64_t address = address_of(key, of_map[i].path);
        if (!same_value(of_map[i].value, of_prefab[i].value) || (instance_ != nullptr && instance_->overrides(address)))
            given_.hashes.push_back({address, hash_with(of_map[i].value, model_keys)});
    }
    if (!present) return false;

    const OwnedValue translated = for_game(description, wanted);
    const std::vector<Leaf> from = leaves_of(description, translated.view());
    const std::vector<Leaf> live = leaves_of(description, present);
    bool changed = false;
    for (std::size_t i = 0; i < live.size(); ++i) {
        if (same_value(live[i].value, from[i].value)) continue;
        const std::optional<std::uint32_t> given = before(address_of(key, live[i].path));
        const std::uint32_t untouched = given ? *given : hash_with(of_prefab[i].value, model_keys);
        const std::uint32_t hash = hash_with(live[i].value, pairing_->keys);
        // It may also name the right object by an entity that has since been spawned again.
        if (hash != untouched && hash != hash_with(of_map[i].value, model_keys)) continue;
        live[i].value.assign(from[i].value);
        changed = true;
    }
    return changed;
}

const PartComponent* ObjectMerge::planned_relation(std::size_t part, const Description& description,
                                                   Entity target) const {
    for (const PartRelation& relation : object_->planned(part).relations) {
        if (relation.data.description == &description && object_->parts[relation.target] == target)
            return &relation.data;
    }
    return nullptr;
}

std::uint64_t ObjectMerge::relation_key(std::size_t part, Entity target) const {
    return pair_key(object_->part_key(part), key_among(pairing_->model->keys, target));
}

bool ObjectMerge::was_related(std::size_t part, const Description& description, Entity target) const {
    const std::optional<std::uint32_t> given =
        before(address_of(relation_key(part, target), component_path(description)));
    return given ? *given != 0 : planned_relation(part, description, target) != nullptr;
}

void ObjectMerge::merge_relations() {
    for (std::size_t part = 0; part < object_->parts.size() && !schema_->relations().empty(); ++part) {
        const Entity modelled = object_->parts[part];
        const Entity entity = pairing_->to_game(modelled);
        if (!modelled) continue;
        // First, to make room where a type has one target.
        unrelate_dropped(part, entity);
        for (const auto& [data, target] : object_->planned(part).relations) {
            if (!object_->parts[target] || data.description->find(*model_, modelled, object_->parts[target])) continue;
            const std::uint64_t key = relation_key(part, object_->parts[target]);
            given_.parts.push_back(key);
            given_.hashes.push_back({address_of(key, component_path(*data.description)), 0});
        }
        for (const TypeId type : model_->relation_types(modelled)) {
            const Description* description = schema_->find_relation(type);
            if (description == nullptr) continue;
            for (const Entity target : model_->targets(modelled, type))
                merge_relation(part, entity, *description, target);
        }
    }
}

void ObjectMerge::unrelate_dropped(std::size_t part, Entity entity) {
    vacated_.clear();
    for (const TypeId type : world_->relation_types(entity)) {
        const Description* description = schema_->find_relation(type);
        if (description == nullptr) continue;
        for (const Entity target : world_->targets(entity, type)) {
            const auto modelled = pairing_->in_model.find(target);
            if (modelled == pairing_->in_model.end() || !was_related(part, *description, modelled->second)) continue;
            if (description->find(*model_, object_->parts[part], modelled->second)) continue;
            world_->unrelate(entity, target, type);
            if (has_one_target(*description)) vacated_.push_back(description);
        }
    }
}

void ObjectMerge::merge_relation(std::size_t part, Entity entity, const Description& description, Entity target) {
    const std::uint64_t key = relation_key(part, target);
    const PartComponent* planned = planned_relation(part, description, target);
    if (planned == nullptr) {
        given_.parts.push_back(key);
        given_.hashes.push_back({address_of(key, component_path(description)), 1});
    }
    const Entity to = pairing_->to_game(target);
    const ValueView wanted = description.find(*model_, object_->parts[part], target);
    const ValueView present = description.find(*world_, entity, to);
    merge_fields({key, description, planned, wanted, is_new_ ? ValueView{} : present});
    // A target that has been spawned again lost its relations with its old entity.
    const bool is_new_target = planned == nullptr && pairing_->added.contains(to);
    // One that the prefab has just gained found the map's target in its place.
    const bool was_displaced = std::ranges::count(vacated_, &description) != 0;
    const bool game_removed_it = was_related(part, description, target) && !is_new_target && !was_displaced;
    if (present || game_removed_it ||
        (has_one_target(description) && !world_->targets(entity, description.type()).empty()))
        return;
    description.relate(*world_, entity, to, for_game(description, wanted));
}

SharedFingerprint ObjectMerge::finish() && {
    for (std::size_t part = 0; part < object_->parts.size(); ++part) given_.parts.push_back(object_->part_key(part));
    std::ranges::sort(given_.hashes);
    return {std::make_shared<const Fingerprint>(std::move(given_))};
}

}  // namespace kitloft::detail
