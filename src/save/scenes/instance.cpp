#include "save/scenes/instance.hpp"

#include <algorithm>

#include <kitloft/save/prefab.hpp>

#include "reflect/schema_state.hpp"
#include "save/scenes/live_state.hpp"

namespace kitloft {
namespace detail {
namespace {

bool is_same_object(ValueView a, ValueView b) {
    return a.type() == b.type() && ValueAccess::address(a) == ValueAccess::address(b);
}

/// Whether a path of names leads from `whole` to `part`, as to an axis of a vector or a side of a pair.
bool is_named_part(ValueView part, ValueView whole) {
    for (std::size_t index = 0; index < ValueAccess::type(whole).fields.size(); ++index) {
        if (is_same_object(whole.at(index), part) || is_named_part(part, whole.at(index))) return true;
    }
    return false;
}

}  // namespace

void SceneInstance::on_cloned(SceneInstance& copy, const Twins& twins) {
    for (Entity& part : copy.descendants) part = twins.of(part);
    // The clone has the entities that were written too, and would otherwise gain them again at the next reload.
    for (WrittenPart& part : copy.written) part.entity = twins.of(part.entity);
    std::erase_if(copy.written, [](const WrittenPart& part) { return !part.entity; });
}

bool SceneInstance::overrides(std::uint64_t address) const noexcept {
    return std::ranges::find(overridden, address) != overridden.end();
}

bool SceneInstance::was_given(std::size_t part, const Description& description) const noexcept {
    return part == 0 && std::ranges::find(given, description.type(), &GivenComponent::type) != given.end();
}

void SceneInstance::rename(std::span<const std::uint64_t> keys, std::span<const Renaming> renamings) {
    if (renamings.empty()) return;
    const std::vector<HashEntry>& hashes = made_from.fingerprint->hashes;
    Fingerprint renamed = *made_from.fingerprint;
    for (const std::uint64_t key : keys) {
        for (const Renaming& renaming : renamings) {
            const std::uint64_t former = address_of(key, renaming.former);
            const std::uint64_t now = address_of(key, renaming.now);
            std::ranges::replace(overridden, former, now);
            const auto entry = std::ranges::lower_bound(hashes, former, {}, &HashEntry::address);
            if (entry != hashes.end() && entry->address == former)
                renamed.hashes.begin()[entry - hashes.begin()].address = now;
        }
    }
    std::ranges::sort(renamed.hashes);
    made_from.fingerprint = std::make_shared<const Fingerprint>(std::move(renamed));
}

std::vector<Entity> SceneInstance::entities(Entity root, const ScenePlan& plan) const {
    std::vector<Entity> found(plan.parts.size());
    found.front() = root;
    if (!made_from.fingerprint) return found;
    const std::vector<std::uint64_t>& keys = made_from.fingerprint->parts;
    // A saved game may give the two lists any lengths.
    for (std::size_t old = 1; old < std::min(keys.size(), descendants.size() + 1); ++old) {
        const auto part = plan.part_with_key.find(keys[old]);
        if (part == plan.part_with_key.end() || part->second == 0 || plan.parts[part->second].removed) continue;
        found[part->second] = descendants[old - 1];
    }
    return found;
}

void describe_scene_instance(Schema& schema) {
    schema.text<SharedFingerprint>(
        [](const SharedFingerprint& shared) {
            return shared.fingerprint ? shared.fingerprint->to_text() : std::string{};
        },
        [](std::string_view text, SharedFingerprint& shared) -> Result<void> {
            shared = {};
            if (text.empty()) return {};
            Result<Fingerprint> read = Fingerprint::from_text(text);
            if (!read) return read.error();
            shared.fingerprint = std::make_shared<const Fingerprint>(std::move(*read));
            return {};
        });
    // The list outlives these functions, which its schema owns. A component that it lacks is in no scene either.
    const DescriptionList* components = &SchemaAccess::state(schema)->components;
    schema.text<GivenComponent>(
        [components](const GivenComponent& given) {
            const Description* description = components->find(given.type);
            return description != nullptr ? SchemaAccess::type(*description).saved_name : std::string{};
        },
        [components](std::string_view name, GivenComponent& given) -> Result<void> {
            const Description* description = components->find_saved(name);
            given.type = description != nullptr ? description->type() : TypeId{};
            return {};
        });
    schema.record<WrittenPart>().field("key", &WrittenPart::key).field("entity", &WrittenPart::entity);
    schema.component<SceneInstance>("kitloft.SceneCopy")
        .field("scene", &SceneInstance::scene)
        .field("made_from", &SceneInstance::made_from)
        .field("descendants", &SceneInstance::descendants)
        .field("overridden", &SceneInstance::overridden)
        .field("given", &SceneInstance::given)
        .field("from_map", &SceneInstance::from_map)
        .field("without_tile", &SceneInstance::without_tile)
        .field("written", &SceneInstance::written)
        .internal();
    describe_live_objects(schema);
}

Instantiator::Instantiator(World& world, Entity root, SceneInstance instance)
    : world_(&world),
      instance_(std::move(instance)),
      plan_(ScenePlan::of(instance_.scene)),
      entities_(plan_->parts.size()) {
    entities_.front() = root;
    for (std::size_t index = 1; index < entities_.size(); ++index) {
        const Part& part = plan_->parts[index];
        // An observer of parents may have despawned it.
        if (part.removed || !world.alive(entities_[part.parent])) continue;
        entities_[index] = world.spawn();
        world.set_parent(entities_[index], entities_[part.parent]);
    }
}

Instantiator::Change* Instantiator::find_change(std::uint32_t part, const Description& description) noexcept {
    const auto found = std::ranges::find_if(
        changes_, [&](const Change& change) { return change.part == part && change.description == &description; });
    return found != changes_.end() ? &*found : nullptr;
}

ValueRef Instantiator::value(std::uint32_t part, const Description& description) {
    if (Change* change = find_change(part, description)) return change->value.edit();
    const PartComponent* component = plan_->parts[part].find(description);
    changes_.push_back({part, &description, component != nullptr ? component->make(entities_) : description.make()});
    return changes_.back().value.edit();
}

void Instantiator::pin(std::uint32_t part, const Description& description, ValueView field) {
    const std::vector<Leaf> inside = leaves_of(description, field);
    for (const Leaf& leaf : leaves_of(description, value(part, description))) {
        const bool pinned = is_named_part(field, leaf.value) || std::ranges::any_of(inside, [&](const Leaf& each) {
                                return is_same_object(each.value, leaf.value);
                            });
        if (pinned) instance_.overridden.push_back(address_of(plan_->fingerprint->parts[part], leaf.path));
    }
}

void Instantiator::set_enabled(std::uint32_t part, bool enabled) {
    enabled_[part] = enabled;
    instance_.overridden.push_back(address_of(plan_->fingerprint->parts[part], disabled_path));
}

void Instantiator::finish() && {
    for (std::uint32_t part = 0; part < entities_.size(); ++part) {
        const auto overridden = enabled_.find(part);
        const bool enabled = overridden != enabled_.end() ? overridden->second : plan_->parts[part].enabled;
        if (!enabled && world_->alive(entities_[part])) world_->set_enabled(entities_[part], false);
    }
    instance_.made_from = {plan_->fingerprint};
    instance_.descendants.assign(entities_.begin() + 1, entities_.end());
    const SceneInstance spawned{.given = instance_.given};
    world_->add(entities_.front(), std::move(instance_));

    for (std::uint32_t part = 0; part < entities_.size(); ++part) {
        if (!entities_[part]) continue;
        for (const PartComponent& component : plan_->parts[part].components) {
            const Description& description = *component.description;
            if (spawned.was_given(part, description)) continue;
            Change* change = find_change(part, description);
            description.add(*world_, entities_[part],
                            change != nullptr ? std::move(change->value) : component.make(entities_));
        }
    }
    for (Change& change : changes_) {
        if (plan_->parts[change.part].find(*change.description) != nullptr) continue;
        change.description->add(*world_, entities_[change.part], std::move(change.value));
    }
    for (std::uint32_t part = 0; part < entities_.size(); ++part) {
        for (const auto& [data, target] : plan_->parts[part].relations) {
            data.description->relate(*world_, entities_[part], entities_[target], data.make(entities_));
        }
    }
}

void instantiate_scene(World& world, Entity root, Handle<Scene> scene, std::initializer_list<TypeId> given) {
    SceneInstance instance{.scene = std::move(scene)};
    for (const TypeId type : given) instance.given.push_back({type});
    if (instance.scene.ready()) {
        Instantiator{world, root, std::move(instance)}.finish();
    } else if (!instance.scene.empty()) {
        world.add(root, std::move(instance));
    }
}

}  // namespace detail

Entity find_in_scene(const World& world, Entity root, std::string_view id) {
    const auto* instance = world.find<detail::SceneInstance>(root);
    if (instance == nullptr || !instance->made_from.fingerprint) return {};
    const std::vector<std::uint64_t>& keys = instance->made_from.fingerprint->parts;
    std::size_t part = keys.size();
    if (const auto plan = detail::ScenePlan::of(instance->scene);
        plan && plan->fingerprint == instance->made_from.fingerprint) {
        if (const std::optional<std::uint32_t> found = plan->find(id)) part = *found;
    } else if (plan && id == plan->root_id) {
        part = 0;
    } else {
        // It has come from a saved game or an older file, and `update_scenes` has not updated it yet.
        part = static_cast<std::size_t>(std::ranges::find(keys, detail::fnv1a_64(id)) - keys.begin());
    }
    if (part >= keys.size() || part > instance->descendants.size()) return {};
    const Entity entity = part == 0 ? root : instance->descendants[part - 1];
    return world.alive(entity) ? entity : Entity{};
}

Handle<Scene> scene_of(const World& world, Entity root) {
    const auto* instance = world.find<detail::SceneInstance>(root);
    return instance != nullptr ? instance->scene : Handle<Scene>{};
}

}  // namespace kitloft
