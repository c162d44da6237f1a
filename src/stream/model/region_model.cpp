#include "stream/model/region_model.hpp"

#include <algorithm>

#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>
#include <kitloft/stream/components.hpp>

#include "save/scenes/plan.hpp"

namespace kitloft::detail {

ValueRef ModelEntity::find(TypeId type) const noexcept {
    for (const ModelComponent& component : components) {
        if (component.type->id == type) return component.value();
    }
    return {};
}

ModelComponent& ModelEntity::add(const TrackedType& type) {
    const auto place = std::ranges::lower_bound(components, type.order, {},
                                                [](const ModelComponent& component) { return component.type->order; });
    ModelComponent made{&type, LooseComponent{SchemaAccess::type(*type.description).cell, *arena}};
    if (place != components.end() && place->type == &type) return *place = std::move(made);
    return *components.insert(place, std::move(made));
}

void ModelEntity::remove(TypeId type) {
    std::erase_if(components, [type](const ModelComponent& each) { return each.type->id == type; });
}

void ModelEntity::add_required() {
    std::vector<const TrackedType*> missing;
    for (const ModelComponent& component : components) {
        for (const TrackedType* required : component.type->required) {
            if (!find(required->id)) missing.push_back(required);
        }
    }
    for (const TrackedType* type : missing) add(*type);
}

std::optional<glm::vec3> ModelEntity::position(bool is_3d) const noexcept {
    if (const Transform3d* transform = is_3d ? find<Transform3d>() : nullptr) return transform->position;
    if (const Transform* transform = is_3d ? nullptr : find<Transform>()) return glm::vec3{transform->position, 0};
    return std::nullopt;
}

void ModelEntity::set_position(glm::vec3 position, bool is_3d) const noexcept {
    if (Transform3d* transform = is_3d ? find<Transform3d>() : nullptr) transform->position = position;
    if (Transform* transform = is_3d ? nullptr : find<Transform>()) transform->position = position;
}

void RegionModel::reserve(std::size_t count) {
    entities.reserve(count);
    file_keys.reserve(count);
    by_key_.reserve(count);
}

ModelEntity& RegionModel::add(EntityKey key) {
    const auto [place, is_new] = by_key_.try_emplace(key, entities.size());
    if (is_new) entities.emplace_back();
    return entities[place->second] = {.arena = &arena, .key = key};
}

std::optional<std::size_t> RegionModel::index_of(EntityKey key) const noexcept {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? std::optional{found->second} : std::nullopt;
}

ModelEntity* RegionModel::find(EntityKey key) noexcept {
    const std::optional<std::size_t> index = key != 0 ? index_of(key) : std::nullopt;
    return index ? &entities[*index] : nullptr;
}

Entity RegionModel::refer(Target target) {
    if (target.key == 0 && !target.outsider) return {};
    targets_.push_back(target);
    return part_reference(static_cast<std::uint32_t>(targets_.size() - 1));
}

RegionModel::Target RegionModel::target_of(Entity reference) const noexcept {
    // A migration may have put any id there.
    const std::size_t index = std::size_t{reference.index()} - 1;
    return index < targets_.size() ? targets_[index] : Target{};
}

void RegionModel::finish(ModelEntity& entity, const TrackedTypes& types, const RegionBounds& bounds, bool is_3d) {
    entity.add(*types.find(type_id<Streamed>()));
    const KeyOf key_of_target = [this](Entity reference) { return target_of(reference).key; };
    std::uint64_t relations = 0;
    for (const ModelRelation& relation : entity.relations)
        relations += hash_relation(*relation.description, relation.target, relation.value.view(), key_of_target);
    for (const ModelComponent& component : entity.components)
        baseline_.add(*component.type, component.value(), key_of_target);
    baseline_.add(BaselineLink::parent, entity.parent);
    baseline_.add(BaselineLink::disabled, entity.enabled ? 0 : 1);
    baseline_.add(BaselineLink::relations, relations);
    entity.baseline = baseline_.take();
    contents = pair_key(contents, entity.keeps_id ? ~entity.key : entity.key);
    for (const std::uint64_t entry : entity.baseline) contents = pair_key(contents, entry);

    const ModelEntity* parent = find(entity.parent);
    entity.transient = entity.find(type_id<Transient>()) || (parent != nullptr && parent->transient);
    if (!entity.transient) file_keys.push_back(entity.key);
    const std::optional<glm::vec3> position = entity.position(is_3d);
    if (parent == nullptr && position && !bounds.contains(*position)) entity.overhang = position;
}

}  // namespace kitloft::detail
