#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "stage/stage_state.hpp"

namespace kitloft::detail {
namespace {

Error not_started(TypeId type, const Entity* entity, Error cause) {
    cause.message = std::string{type.name()} + " could not start" + (entity ? " on entity " + to_string(*entity) : "") +
                    ": " + cause.message;
    return cause;
}

}  // namespace

Result<void*> StageState::make(const Entity* given, const BehaviourType& type, BorrowedCallable<BuiltBehaviour> build) {
    const Call call{*this};
    catch_up_with_restore();
    if (const Result<void> allowed = check_can_attach(given, type.id); !allowed) return allowed.error();

    BehaviourRecord& record = take_record(type);
    const Role* roles = nullptr;
    {
        bool kept = false;
        const AtExit unless_kept{[&] {
            if (!kept) ended_.push_back(&record);
        }};
        const BuiltBehaviour built = build(record.object);
        record.behaviour = built.behaviour;
        roles = built.roles;
        // A constructor that was handed the world may have despawned the entity.
        if (const Result<void> allowed = check_can_attach(given, type.id); !allowed) return allowed.error();
        kept = true;
    }
    attach(record, given ? *given : world_.spawn(), roles);
    return start(record, !given);
}

Result<void> StageState::check_can_attach(const Entity* given, TypeId type) {
    if (clearing_ != 0) return not_started(type, given, {"the stage is being emptied.", ErrorCode::cancelled});
    if (!given) return {};
    const Slot* const found = find_slot(*given);
    if (world_.alive(*given) && !world_.despawning(*given) && !(found && (found->marked || found->ending))) return {};
    return not_started(type, given, {"the entity is gone, or on its way out.", ErrorCode::not_found});
}

BehaviourRecord& StageState::take_record(const BehaviourType& type) {
    auto kind = kinds_.find(type.id);
    if (kind == kinds_.end()) {
        kind = kinds_.emplace(type.id, BehaviourKind{type, list(RoleKind::behaviour, type.id)}).first;
        if (type.update_all) update_order_.push_back(&kind->second);
    }
    if (unused_records_.empty()) {
        records_.push_back({.index = static_cast<std::uint32_t>(records_.size())});
        unused_records_.push_back(&records_.back());
    }
    BehaviourRecord& record = *unused_records_.back();
    record.kind = &kind->second;
    record.object = record.kind->pool.take();
    record.behaviour = nullptr;
    unused_records_.pop_back();
    return record;
}

void StageState::attach(BehaviourRecord& record, Entity entity, const Role* roles) {
    Behaviour& behaviour = *record.behaviour;
    behaviour.stage_ = &stage_;
    behaviour.entity_ = entity;
    behaviour.record_ = record.index;
    record.serial = next_serial_++;
    record.attached = true;
    ++living_;

    Slot& place = slot(entity);
    record.previous = place.last;
    record.next = nullptr;
    (place.last ? place.last->next : place.first) = &record;
    place.last = &record;

    record.entries.push_back({&record.kind->list, record.object, &behaviour.layer_, entity});
    for (const Role* role = roles; role; role = role->next) {
        record.entries.push_back({&list(role->kind, role->type), role->self, &behaviour.layer_, entity});
    }
    for (ListEntry& entry : record.entries) {
        // Lists that are never walked would otherwise grow for ever.
        entry.list->compact();
        entry.list->add(entry, record.serial);
    }

    if (!world_.has<Behaviours>(entity)) world_.add<Behaviours>(entity);
    ++world_.get<Behaviours>(entity).count;
}

Result<void*> StageState::start(BehaviourRecord& record, bool own_entity) {
    const Entity entity = record.behaviour->entity_;
    std::optional<SpawnLog> spawned;
    if (own_entity) {
        Slot& place = slot(entity);
        place.created = true;
        place.created_after = timeline_of(world_).snapshots;
        spawned.emplace(world_);
    }
    const auto undo = [&] {
        if (record.attached) unlink(record);
        if (spawned) despawn_unstarted(entity, *spawned);
    };

    Result<void> started;
#if KITLOFT_EXCEPTIONS
    // Not a guard object, since despawning runs the `stop` of siblings, which may throw as well.
    try {
        started = record.behaviour->start();
    } catch (...) {
        undo();
        throw;
    }
#else
    started = record.behaviour->start();
#endif

    const TypeId type = record.kind->type.id;
    if (!started) {
        const Error error = not_started(type, &entity, started.error());
        undo();
        log_.write(LogLevel::error, error.message);
        return error;
    }
    if (!record.attached) return not_started(type, &entity, {"it was ended during start().", ErrorCode::cancelled});
    return record.object;
}

/// Despawns what a failed `create` made. Older entities that `start` adopted go to the failed entity's parent, and
/// those that it related to what it made lose those relations.
void StageState::despawn_unstarted(Entity entity, const SpawnLog& spawned) {
    const std::vector<std::uint32_t> made = spawned.slots();
    const auto is_new = [&made](Entity other) { return std::ranges::binary_search(made, other.index()); };
    std::vector<Entity> doomed{entity};
    std::vector<Entity> adopted;
    for (std::size_t i = 0; i < doomed.size(); ++i) {
        for (const Entity child : world_.children(doomed[i])) {
            (is_new(child) ? doomed : adopted).push_back(child);
        }
    }
    // That fails only for one that the game is despawning anyway.
    for (const Entity child : adopted) static_cast<void>(world_.set_parent(child, world_.parent(entity)));
    // A relation may take its source with its target.
    for (const Entity target : doomed) {
        for (const TypeId type : world_.relation_types(target)) {
            for (const Entity source : world_.sources(target, type)) {
                if (source != entity && !is_new(source)) world_.unrelate(source, target, type);
            }
        }
    }
    world_.despawn(entity);
}

}  // namespace kitloft::detail
