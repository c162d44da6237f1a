#pragma once

// A loop often makes one change to many entities of a table. Applying those column by column gives exactly the rows
// that applying them one by one would, in a fraction of the time.

#include <cstddef>
#include <span>

#include "deferred.hpp"

namespace kitloft::detail {

/// Applies the first entity's change and those like it that follow, and returns how many. That is 0 unless there are
/// several, in a `simple` table, and they are despawned or gain or lose one table component. Their records must point
/// at their rows.
std::size_t apply_alike(State& state, std::span<const PendingEntity> pending) noexcept;

/// The only edit of a living entity, if it adds or removes a table component; otherwise null.
inline const Edit* lone_move_of(const PendingEntity& entity) noexcept {
    const Edit* const edit = entity.edits;
    const bool lone = edit && !entity.dead && !edit->next && !edit->component->type.sparse;
    return lone && edit->stored == (edit->cell == nullptr) ? edit : nullptr;
}

}  // namespace kitloft::detail
