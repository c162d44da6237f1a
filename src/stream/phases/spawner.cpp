#include "stream/phases/spawner.hpp"

#include <algorithm>
#include <utility>

#include <kitloft/stream/components.hpp>

#include "stream/phases/holder.hpp"
#include "stream/phases/references.hpp"

namespace kitloft::detail {

RegionSpawner::RegionSpawner(World& world, Entity holder, RegionModel& model, StreamContext& context)
    : holder_(holder), model_(model), context_(context), ids_(model.entities.size()) {
    resolve_ = [this](Entity reference) {
        const RegionModel::Target target = model_.target_of(reference);
        return target.outsider ? target.outsider : id_of(target.key);
    };
    auto& memory = world.get<RegionMemory>(holder);
    memory.phase = RegionPhase::spawning;
    for (const auto [key, entity] : memory.placeholders) {
        const std::optional<std::size_t> index = model.index_of(key);
        if (!index || ids_[*index]) {
            unused_placeholders_.push_back(entity);
        } else if (world.alive(entity)) {
            ids_[*index] = entity;
        } else {
            model.entities[*index].gone = true;
        }
    }
    leave_out_orphans();
    std::ranges::sort(model.file_keys);
    model.file_keys.erase(std::ranges::unique(model.file_keys).begin(), model.file_keys.end());
    for (std::size_t index = 0; index < ids_.size(); ++index) {
        Entity& id = ids_[index];
        if (model.entities[index].gone) {
            if (id) unused_placeholders_.push_back(std::exchange(id, {}));
            continue;
        }
        if (!id) id = world.spawn();
        world.set_parent(id, holder);
    }
}

/// An entity goes with its parent, unless it was only a patch that took that away, and the game had put it there.
void RegionSpawner::leave_out_orphans() {
    std::vector<ModelEntity>& entities = model_.entities;
    std::vector<bool> settled(entities.size());
    std::vector<std::size_t> chain;
    for (std::size_t first = 0; first < entities.size(); ++first) {
        for (std::optional<std::size_t> index = first; index && !settled[*index];) {
            settled[*index] = true;
            chain.push_back(*index);
            index = entities[*index].parent != 0 ? model_.index_of(entities[*index].parent) : std::nullopt;
        }
        for (; !chain.empty(); chain.pop_back()) {
            ModelEntity& entity = entities[chain.back()];
            if (const ModelEntity* parent = model_.find(entity.parent)) {
                entity.gone |= parent->gone;
            } else if (std::exchange(entity.parent, 0) != 0) {
                if (entity.orphan_position) entity.set_position(*entity.orphan_position, context_.is_3d);
                entity.add(*context_.types.find(type_id<Streamed>()));
            }
        }
    }
}

Entity RegionSpawner::id_of(EntityKey key) const noexcept {
    const std::optional<std::size_t> index = model_.index_of(key);
    return index ? ids_[*index] : Entity{};
}

bool RegionSpawner::go_on(World& world, Allowance& allowance) {
    for (; next_ < ids_.size() && allowance.any(); allowance.spend(work_to_spawn)) spawn(world, next_++);
    // Last, so that an observer finds both entities complete.
    for (; next_ == ids_.size() && next_related_ < with_relations_.size() && allowance.any();
         allowance.spend(work_to_spawn))
        relate(world, with_relations_[next_related_++]);
    return next_ == ids_.size() && next_related_ == with_relations_.size();
}

void RegionSpawner::spawn(World& world, std::size_t index) {
    ModelEntity& entity = model_.entities[index];
    std::vector<ModelComponent> components = std::move(entity.components);
    const Entity id = ids_[index];
    if (entity.parent != 0 && world.alive(id)) {
        // An observer may have despawned the parent.
        const Entity parent = id_of(entity.parent);
        world.alive(parent) ? static_cast<void>(world.set_parent(id, parent)) : static_cast<void>(world.despawn(id));
    }
    if (!world.alive(id)) return;
    world.set_enabled(id, entity.enabled);
    world.add(id, StreamOrigin{id.bits(), entity.key, std::move(entity.baseline), entity.overhang,
                               std::move(entity.unknown), entity.transient});

    // What a placeholder has, the game gave it since, so that stays.
    const auto lacks = [&](TypeId type) { return std::as_const(world).find(id, type) == nullptr; };
    inserted_.clear();
    for (ModelComponent& component : components) {
        const DescribedType& type = SchemaAccess::type(*component.type->description);
        for (const CellMaker& required : type.required) {
            if (!lacks(TypeId{*required.type->info})) continue;
            LooseComponent{required}.move_into(world, id);
            inserted_.push_back(required.type);
        }
        if (!lacks(component.type->id)) continue;
        if (component.type->has_references) remap_entities(component.value(), resolve_);
        if (auto* streamed = component.value().as<Streamed>()) StreamedAccess::holder(*streamed) = holder_;
        if (component.value().as<Level>() != nullptr) levels_.push_back(id);
        component.loose.move_into(world, id);
        inserted_.push_back(type.cell.type);
    }
    for (const ComponentType* type : inserted_) run_add_observers(world, id, *type);
    if (entity.keeps_id) keep_id(world, id);
    if (!entity.relations.empty()) with_relations_.push_back(index);
}

void RegionSpawner::relate(World& world, std::size_t index) {
    const Entity from = ids_[index];
    for (auto& [description, target, value] : std::exchange(model_.entities[index].relations, {})) {
        const Entity to = id_of(target);
        // As with components, what the game gave a placeholder stays.
        const bool is_taken = SchemaAccess::type(*description).cell.type->one_target
                                  ? !world.targets(from, description->type()).empty()
                                  : static_cast<bool>(description->find(std::as_const(world), from, to));
        if (is_taken) continue;
        remap_entities(value.edit(), resolve_);
        description->relate(world, from, to, std::move(value));
    }
}

void RegionSpawner::wake(World& world, double level_seconds) {
    for (const Entity placeholder : unused_placeholders_) world.despawn(placeholder);
    for (const Entity entity : levels_) {
        if (auto* level = world.find<Level>(entity)) level->seconds = level_seconds;
    }
    auto* memory = world.find<RegionMemory>(holder_);
    if (memory == nullptr) return;
    memory->file_keys = std::move(model_.file_keys);
    memory->contents = model_.contents;
    memory->levels = std::move(levels_);
    memory->records.clear();
    for (const Placeholder& placeholder : std::exchange(memory->placeholders, {}))
        world.remove<Sleeper>(placeholder.entity);
    let_out(world, holder_);
}

}  // namespace kitloft::detail
