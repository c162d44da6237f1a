#include "scene/placer.hpp"

#include <cmath>
#include <cstring>

#include <glm/gtc/quaternion.hpp>

#include <kitloft/scene/transform3d.hpp>

#include "scene/affine4.hpp"
#include "scene/after_load.hpp"
#include "scene/row_tasks.hpp"
#include "scene/scenery/scenery.hpp"

namespace kitloft {
namespace detail {
namespace {

KITLOFT_NOINLINE void cache_rotation(CachedRotation& cached, float radians) noexcept {
    cached = {radians, {std::cos(radians), std::sin(radians)}};
}

KITLOFT_ALWAYS_INLINE Affine4 world_matrix(const Transform& local, CachedRotation& cached,
                                           const Affine* above) noexcept {
    if (cached.radians != local.rotation) cache_rotation(cached, local.rotation);
    const Float4 rotation = Float4::twice(cached.direction).pick<0, 1, 1, 0>() * Float4::of(1, 1, -1, 1);
    // Adding zero turns -0 into 0, as multiplying the whole matrices does. A camera's angle depends on that.
    const Affine4 own{rotation * Float4::twice(local.scale).pick<0, 0, 1, 1>() + Float4::all(0),
                      Float4::twice(local.position)};
    return above != nullptr ? Affine4::load(*above) * own : own;
}

/// Four columns, which are each in a vector register.
using Matrix4 = std::array<Float4, 4>;

KITLOFT_ALWAYS_INLINE Matrix4 world_matrix(const Transform3d& local, CachedRotation3d& cached,
                                           const glm::mat4* above) noexcept {
    if (cached.rotation != local.rotation) cached = {local.rotation, glm::mat3_cast(glm::normalize(local.rotation))};
    const auto column = [&](const glm::vec3& own, float last) {
        if (above == nullptr) return Float4::of(own.x, own.y, own.z, last);
        const auto share = [&](int axis, float factor) {
            return Float4::load(&(*above)[axis].x) * Float4::all(factor);
        };
        return share(0, own.x) + share(1, own.y) + share(2, own.z) + share(3, last);
    };
    return {column(cached.axes[0] * local.scale.x, 0), column(cached.axes[1] * local.scale.y, 0),
            column(cached.axes[2] * local.scale.z, 0), column(local.position, 1)};
}

KITLOFT_ALWAYS_INLINE bool is_stored(const Affine4& matrix, const Affine& stored) noexcept {
    const Affine4 other = Affine4::load(stored);
    return same_bits(matrix.translation, other.translation) && same_bits(matrix.axes, other.axes);
}

KITLOFT_ALWAYS_INLINE bool is_stored(const Matrix4& matrix, const glm::mat4& stored) noexcept {
    const auto same = [&](int column) { return same_bits(matrix[column], Float4::load(&stored[column].x)); };
    return same(3) && same(0) && same(1) && same(2);
}

KITLOFT_ALWAYS_INLINE void store_matrix(const Affine4& matrix, Affine& to) noexcept {
    matrix.store(to);
}

KITLOFT_ALWAYS_INLINE void store_matrix(const Matrix4& matrix, glm::mat4& to) noexcept {
    for (int column = 0; column < 4; ++column) matrix[column].store(&to[column].x);
}

template <class Local, class Placed>
void place_disabled(World& world) {
    world.query<>().with<Local, Placed>().include_disabled().each([&world](Entity entity) {
        if (world.enabled(entity)) return;
        const Entity parent = world.parent(entity);
        if (world.has<Local, Placed>(parent) && !world.enabled(parent)) return;  // It is placed with its parent.
        Placer<Local, Placed>::update_below(world, entity);
        Placer<Local, Placed>::skip_interpolation(world, entity);
    });
}

}  // namespace

// The matrix is worked out and compared, which costs no more than keeping what it was made from. So placing an entity
// twice does no harm, as long as its parent was placed first each time.
template <class Local, class Placed>
KITLOFT_ALWAYS_INLINE bool Placer<Local, Placed>::place(Placed& placed, const Local& local,
                                                        const Placed* above) noexcept {
    auto& state = placed.state_;
    const auto matrix = world_matrix(local, state.rotation, above != nullptr ? &above->state_.now : nullptr);
    if (is_stored(matrix, state.now) && state.placed) return false;
    if (!state.moved) state.before = state.now;
    state.moved = state.placed;
    state.placed = true;
    store_matrix(matrix, state.now);
    return true;
}

/// One update of all that is awake, in the order of the rows. A child places its ancestors before itself.
template <class Local, class Placed>
class Placer<Local, Placed>::Pass {
public:
    Pass(World& world, Scenery& scenery) noexcept
        : storage_(world),
          scenery_(scenery),
          links_(storage_.hierarchy()),
          locals_(storage_.column<Local>()),
          placements_(storage_.column<Placed>()),
          reports_all_(placements_.watched() || storage_.has_deferred()),
          parent_changed_(scenery.parents_were_written()) {}

    void run() {
        scenery_.ancestors().begin();
        const std::size_t already_awake = scenery_.woken().size();
        const AwakeRows& awake = scenery_.awake_rows(placements_);
        const std::shared_ptr<WorkerPool> workers = reports_all_ ? nullptr : workers_for(storage_, awake.written);
        if (workers) {
            for_each_task(*workers, awake.written, [this](const Rows& rows) { place_rows<true, false>(rows); });
        }
        for (const Rows& rows : awake.written) workers ? place_rows<false, true>(rows) : place_rows<true, true>(rows);
        if (parent_changed_) {
            for (const Rows& rows : awake.unwritten) place_rows<false, true>(rows);
        }
        for (std::size_t at = already_awake; at < scenery_.woken().size(); ++at)
            place_with_ancestors(scenery_.woken()[at]);
    }

private:
    /// Entities with no parent or child touch nothing but their own row, so threads can share them out.
    template <bool loners, bool linked>
    void place_rows(const Rows& rows) {
        Placed* const placements = placements_.in(rows);
        const Local* const locals = locals_.in(rows);
        if (placements == nullptr || (!loners && links_.empty())) return;
        if (locals == nullptr) {
            for (std::uint32_t row = 0; row < rows.count; ++row) {
                const std::uint32_t slot = rows.slots[row];
                if ((links_.linked(slot) ? linked : loners) && std::exchange(placements[row].state_.placed, false) &&
                    linked) {
                    report(slot);
                }
            }
        } else if (links_.empty() && !reports_all_) {
            for (std::uint32_t row = 0, count = rows.count; row < count; ++row) {
                prefetch_ahead(placements + row);
                place(placements[row], locals[row], nullptr);
            }
        } else {
            place_family_rows<loners, linked>(rows, placements, locals);
        }
    }

    template <bool loners, bool linked>
    void place_family_rows(const Rows rows, Placed* placements, const Local* locals) {
        const bool reports_all = reports_all_;
        const bool reports_parents = reports_all || scenery_.has_sleepers();
        std::uint32_t last_parent = 0;
        const Placed* above = nullptr;
        bool parent_changed = false;
        for (std::uint32_t row = 0; row < rows.count; ++row) {
            const std::uint32_t slot = rows.slots[row];
            if (loners) prefetch_ahead(placements + row);
            if (!links_.linked(slot)) {
                if (loners && place(placements[row], locals[row], nullptr) && reports_all) report(slot);
                continue;
            }
            if (!linked) continue;
            const std::uint32_t parent = links_.parent(slot);
            if (parent == 0) {
                const bool changed = place(placements[row], locals[row], nullptr);
                parent_changed |= changed;
                if (changed && reports_parents) report(slot);
                last_parent = slot;
                above = &placements[row];
                continue;
            }
            if (parent != last_parent) above = placed_parent(last_parent = parent, rows);
            if (place(placements[row], locals[row], above) && (reports_all || links_.first_child(slot) != 0))
                report(slot);
        }
        if (parent_changed) parent_changed_ = true;
    }

    KITLOFT_ALWAYS_INLINE const Placed* placed_parent(std::uint32_t slot, const Rows& children) {
        const Table* const table = storage_.table(storage_.record(slot).table);
        // Tables are gone through in order of rank, and what a sleeping one has awake too.
        const bool done =
            !reports_all_ && links_.parent(slot) == 0 && table->rank < storage_.table(children.table)->rank;
        return done ? placed_in(slot) : place_with_ancestors(slot);
    }

    /// Returns null if the entity has no transform. Such a one only groups its children.
    const Placed* place_with_ancestors(std::uint32_t slot) {
        Placed* const own = placed_in(slot);
        if (own == nullptr) return nullptr;
        if (links_.parent(slot) == 0) {
            if (place(*own, *locals_.of(slot), nullptr)) report(slot);
            return own;
        }
        AncestorWalk& walk = scenery_.ancestors();
        const Placed* above = nullptr;
        for (std::uint32_t at = slot; (above = placed_in(at)) != nullptr && walk.push_if_new(at);)
            at = links_.parent(at);
        for (std::uint32_t at = 0; (at = walk.pop()) != 0;) {
            Placed* const placed = placements_.of(at);
            if (place(*placed, *locals_.of(at), above)) report(at);
            above = placed;
        }
        return own;
    }

    [[nodiscard]] Placed* placed_in(std::uint32_t slot) const noexcept {
        return locals_.of(slot) != nullptr ? placements_.of(slot) : nullptr;
    }

    void report(std::uint32_t slot) {
        if (placements_.watched()) placements_.note_change(slot);
        parent_changed_ = parent_changed_ || links_.first_child(slot) != 0;
        scenery_.note_moved(slot);
    }

    StorageView storage_;
    Scenery& scenery_;
    const Hierarchy& links_;
    ColumnView<Local> locals_;
    ColumnView<Placed> placements_;
    bool reports_all_;  ///< Even an entity with no children must `report` a change.
    bool parent_changed_;
};

template <class Local, class Placed>
void Placer<Local, Placed>::update(World& world, Scenery& scenery) {
    Pass{world, scenery}.run();
}

template <class Local, class Placed>
void Placer<Local, Placed>::update_below(World& world, Entity top) {
    descend(world, top, [&](Entity entity) {
        const auto* local = world.find<const Local>(entity);
        auto* placed = local != nullptr ? world.find<Placed>(entity) : nullptr;
        if (placed == nullptr) return false;
        const Entity parent = world.parent(entity);
        place(*placed, *local, world.has<Local>(parent) ? world.find<const Placed>(parent) : nullptr);
        return true;
    });
}

template <class Local, class Placed>
void Placer<Local, Placed>::begin_step(World& world, Scenery& scenery) {
    const StorageView storage{world};
    const ColumnView<Placed> placements = storage.column<Placed>();
    const bool watched = placements.watched();
    const auto stop_rows = [&](const Rows rows) {
        Placed* const placed = placements.in(rows);
        for (std::uint32_t row = 0; placed != nullptr && row < rows.count; ++row) {
            prefetch_ahead(placed + row);
            if (!placed[row].state_.moved) continue;
            placed[row].state_.moved = false;
            if (watched) placements.note_change(rows.slots[row]);
        }
    };
    const std::vector<Rows>& awake = scenery.awake_rows(placements).all;
    if (const std::shared_ptr<WorkerPool> workers = watched ? nullptr : workers_for(storage, awake)) {
        for_each_task(*workers, awake, stop_rows);
    } else {
        for (const Rows& rows : awake) stop_rows(rows);
    }
}

template <class Local, class Placed>
void Placer<Local, Placed>::skip_interpolation(World& world, Entity top) {
    descend(world, top, [&](Entity entity) {
        auto* placed = world.find<Placed>(entity);
        unplace(placed);
        return placed != nullptr;
    });
}

template struct Placer<Transform, WorldTransform>;
template struct Placer<Transform3d, WorldTransform3d>;

void place_loaded_world(World& world) {
    update_transforms(world);
    place_disabled<Transform, WorldTransform>(world);
    place_disabled<Transform3d, WorldTransform3d>(world);
}

}  // namespace detail

void update_transforms(World& world) {
    detail::Scenery& scenery = detail::Scenery::of(world);
    scenery.read_write_log();
    detail::Placer2d::update(world, scenery);
    detail::Placer3d::update(world, scenery);
    scenery.note_all_placed();
}

void skip_interpolation(World& world, Entity entity) {
    detail::Placer2d::skip_interpolation(world, entity);
    detail::Placer3d::skip_interpolation(world, entity);
}

}  // namespace kitloft
