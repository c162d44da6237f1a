#include "stage/stage_state.hpp"

namespace kitloft::detail {

StageState::StageState(Stage& stage, World& world, StageOptions options)
    : stage_(stage),
      world_(world),
      store_(&store_of(world)),
      log_(std::move(options.log)),
      restores_followed_(timeline_of(world).restores) {
    if (options.snapshots_skip_behaviours) world.snapshot_skips<Behaviours>();
    const auto link = std::make_shared<StageState*>(this);
    link_ = link;
    observers_[0] = world.on_remove<Behaviours>([link](Entity entity) {
        if (*link) (*link)->end_all_of(entity);
    });
    observers_[1] = world.on_restore([link](World& /*world*/) {
        if (*link) (*link)->follow_restore();
    });
}

bool StageState::has_world() const noexcept {
    return !link_.expired() && &store_of(world_) == store_;
}

World& StageState::world() const noexcept {
    if (!has_world()) stop_stage_without_world();
    return world_;
}

StageState::Slot* StageState::find_slot(Entity entity) noexcept {
    return entity && entity.index() < slots_.size() && slots_[entity.index()].entity == entity ? &slots_[entity.index()]
                                                                                               : nullptr;
}

StageState::Slot& StageState::slot(Entity entity) {
    if (entity.index() >= slots_.size()) slots_.resize(std::size_t{entity.index()} + 1);
    Slot& found = slots_[entity.index()];
    if (found.entity != entity) found = Slot{entity};
    return found;
}

DispatchList* StageState::find_list(RoleKind kind, TypeId type) noexcept {
    auto& lists = lists_[static_cast<std::size_t>(kind)];
    const auto found = lists.find(type);
    return found == lists.end() ? nullptr : &found->second;
}

DispatchList& StageState::list(RoleKind kind, TypeId type) {
    return lists_[static_cast<std::size_t>(kind)].try_emplace(type, kind == RoleKind::drawer).first->second;
}

void* StageState::find(Entity entity, TypeId type) noexcept {
    const Slot* const found = find_slot(entity);
    for (const BehaviourRecord* record = found ? found->first : nullptr; record; record = record->next) {
        if (record->kind->type.id == type) return record->object;
    }
    return nullptr;
}

void StageState::update(float seconds) {
    const AtExit afterwards{[this] { delete_ended(); }};
    const Call call{*this};
    const std::uint64_t serial_end = next_serial_;
    const std::size_t kinds = update_order_.size();  // An update may add to the list.
    for (std::size_t i = 0; i < kinds; ++i) {
        const BehaviourKind& kind = *update_order_[i];
        kind.list.walk(serial_end, [&](void* const* const& objects, std::size_t count) {
            kind.type.update_all(*store_, objects, count, seconds);
        });
    }
}

void StageState::visit(RoleKind kind, TypeId type, BorrowedCallable<void> visitor) {
    const Call call{*this};
    DispatchList* const found = find_list(kind, type);
    if (!found) return;
    // Asking for a type of behaviour is how a game finds those in a pool of disabled entities.
    const bool skips_disabled = kind != RoleKind::behaviour;
    found->walk(next_serial_, [&](void* const* const& objects, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            if (!objects[i] || (store_->dormant && skips_disabled && !world_.enabled(found->entity_at(i)))) continue;
            visitor(objects[i]);
        }
    });
}

void StageState::visit(Entity entity, RoleKind kind, TypeId type, BorrowedCallable<void> visitor) {
    const Call call{*this};
    const DispatchList* const wanted = find_list(kind, type);
    const Slot* const found = find_slot(entity);
    const std::uint64_t serial_end = next_serial_;
    for (const BehaviourRecord* record = found ? found->first : nullptr; record && record->serial < serial_end;
         record = record->next) {
        // NOLINTNEXTLINE(modernize-loop-convert): the visitor may end the behaviour, which clears its entries.
        for (std::size_t i = 0; i < record->entries.size(); ++i) {
            if (record->entries[i].list == wanted) visitor(record->entries[i].object);
        }
    }
}

}  // namespace kitloft::detail
