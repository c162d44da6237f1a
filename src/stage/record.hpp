#pragma once

#include <cstdint>
#include <vector>

#include <kitloft/stage/detail/behaviour_type.hpp>

#include "stage/object_pool.hpp"
#include "stage/roster.hpp"

namespace kitloft::detail {

/// All of one class of behaviour on one stage.
struct BehaviourKind {
    BehaviourType type;
    Roster& roster;
    ObjectPool pool{type.size, type.alignment};
};

/// What a stage keeps for one behaviour, from when its memory is taken until it is deleted.
struct BehaviourRecord {
    std::uint32_t index = 0;
    BehaviourKind* kind = nullptr;
    void* object = nullptr;
    Behaviour* behaviour = nullptr;  ///< Null until it is constructed.
    std::uint64_t serial = 0;        ///< Its place in the order of creation.
    bool attached = false;

    /// Its entity's behaviours, oldest first. An ended one keeps its `next`, for a walk that is standing on it.
    BehaviourRecord* previous = nullptr;
    BehaviourRecord* next = nullptr;
    std::vector<Seat> seats{};

    [[nodiscard]] bool enrolled() const noexcept { return !seats.empty(); }

    void leave_rosters() noexcept {
        for (const Seat& seat : seats) seat.roster->remove(seat);
        seats.clear();
    }

    void note_new_layer() const noexcept {
        for (const Seat& seat : seats) seat.roster->note_new_layer();
    }
};

}  // namespace kitloft::detail
