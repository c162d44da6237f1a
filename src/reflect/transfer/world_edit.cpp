#include "reflect/transfer/world_edit.hpp"

#include <algorithm>
#include <utility>

#include "ecs/world_access.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft::detail {
namespace {

class EditApplier {
public:
    EditApplier(World& world, const std::function<Entity(Entity)>& local) noexcept : world_(world), local_(local) {}

    void apply(WorldEdit& edit) {
        take_away(edit);
        for (const Entity entity : edit.disabled) world_.set_enabled(local_(entity), false);
        for (const Entity entity : edit.enabled) world_.set_enabled(local_(entity), true);
        for (WorldEdit::Patch& patch : edit.patches) write_fields(patch);
        for (WorldEdit::Addition& addition : edit.additions) insert_components(addition);
        announce_inserted();
        for (WorldEdit::Patch& patch : edit.patches_after_observers) write_fields(patch);
        for (const WorldEdit::Family& family : edit.families) place_children(family);
        for (WorldEdit::LastRelation& relation : edit.relations) relate_last(relation);
    }

private:
    void take_away(const WorldEdit& edit) {
        for (const WorldEdit::Link& link : edit.detached) {
            const Entity child = local_(link.child);
            if (world_.parent(child) == local_(link.parent)) world_.set_parent(child, {});
        }
        for (const auto& [description, from, to] : edit.unrelated) {
            world_.unrelate(local_(from), local_(to), description->type());
        }
        for (const Entity entity : edit.despawned) world_.despawn(local_(entity));
        for (const WorldEdit::Place& place : edit.removed) place.description->remove(world_, local_(place.entity));
    }

    void write_fields(WorldEdit::Patch& patch) {
        const auto& [description, entity, target] = patch.place;
        remap_entities(patch.value.edit(), local_);
        const ValueRef into = target ? description->edit(world_, local_(entity), local_(target))
                                     : description->edit(world_, local_(entity));
        if (!into) return;
        for (const FlatField* field : patch.fields) field->in(into).assign(field->in(patch.value.view()));
    }

    void insert_components(WorldEdit::Addition& addition) {
        const Entity entity = local_(addition.entity);
        if (!world_.alive(entity)) return;
        for (WorldEdit::NewComponent& component : addition.components) {
            for (const CellMaker& required : component.defaults) insert_default(required, entity, addition);
            remap_entities(component.value(), local_);
            if (const ValueRef existing = component.description->edit(world_, entity)) {
                existing.assign(component.value());
            } else {
                component.loose.move_into(world_, entity);
                inserted_.emplace_back(entity, SchemaAccess::type(*component.description).cell.type);
            }
        }
    }

    void insert_default(const CellMaker& required, Entity entity, const WorldEdit::Addition& addition) {
        const TypeId type{*required.type->info};
        const auto is_it = [type](const WorldEdit::NewComponent& given) { return given.description->type() == type; };
        if (std::as_const(world_).find(entity, type) != nullptr || std::ranges::any_of(addition.components, is_it)) {
            return;
        }
        LooseComponent{required}.move_into(world_, entity);
        inserted_.emplace_back(entity, required.type);
    }

    /// As in a clone, types whose hook numbers entities go first, in the order of the numbers that they came with.
    void announce_inserted() {
        std::vector<std::pair<std::uint64_t, std::size_t>> numbered;
        for (std::size_t i = 0; i < inserted_.size(); ++i) {
            const auto& [entity, type] = inserted_[i];
            if (type->clone_order == nullptr) continue;
            numbered.emplace_back(type->clone_order(std::as_const(world_).find(entity, TypeId{*type->info})), i);
        }
        std::ranges::sort(numbered);
        for (const auto& [number, i] : numbered) run_add_observers(world_, inserted_[i].first, *inserted_[i].second);
        for (const auto& [entity, type] : inserted_) {
            if (type->clone_order == nullptr) run_add_observers(world_, entity, *type);
        }
    }

    /// Each goes before the next that is in its place already, so that a new family is attached in order.
    void place_children(const WorldEdit::Family& family) {
        const Entity parent = local_(family.parent);
        if (!parent) return;
        const std::vector<WorldEdit::Child>& children = family.children;
        std::size_t next = 0;
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (!children[i].moves) continue;
            next = std::max(next, i);
            while (next < children.size() &&
                   (children[next].moves || world_.parent(local_(children[next].entity)) != parent)) {
                ++next;
            }
            const Entity before = next < children.size() ? local_(children[next].entity) : Entity{};
            world_.set_parent(local_(children[i].entity), parent, before);
        }
    }

    void relate_last(WorldEdit::LastRelation& relation) {
        const Description& description = *relation.place.description;
        const Entity from = local_(relation.place.entity);
        const Entity to = local_(relation.place.target);
        if (relation.value.view()) remap_entities(relation.value.edit(), local_);
        if (const ValueRef existing = description.edit(world_, from, to)) {
            if (relation.value.view()) existing.assign(relation.value.view());
            make_last_relation(world_, from, to, description.type());
        } else if (relation.value.view()) {
            description.relate(world_, from, to, std::move(relation.value));
        }
    }

    World& world_;
    const std::function<Entity(Entity)>& local_;
    std::vector<std::pair<Entity, const ComponentType*>> inserted_;
};

}  // namespace

void WorldEdit::Addition::sort() {
    // A type requires more than anything that it requires does, so its observers run after theirs, as in `add`.
    std::ranges::sort(components, {}, [](const NewComponent& component) {
        const DescribedType& type = SchemaAccess::type(*component.description);
        return std::pair{type.required.size(), std::string_view{type.saved_name}};
    });
}

void apply_edit(World& world, WorldEdit& edit, const std::function<Entity(Entity)>& local) {
    EditApplier{world, local}.apply(edit);
}

}  // namespace kitloft::detail
