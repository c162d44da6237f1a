// What puts entities to sleep.

#include <cmath>

#include <glm/common.hpp>

#include <kitloft/scene/model_animator.hpp>

#include "draw/bounds.hpp"
#include "scene/placer.hpp"
#include "scene/scenery/columns.hpp"
#include "scene/scenery/tuning.hpp"

namespace kitloft::detail {
namespace {

/// For what is not drawn. It is still listed, so that a change to its asset wakes it.
constexpr Box3 nowhere{glm::vec3{1e30F}, glm::vec3{1e30F}};

Box3 box_of(const Sprite& sprite, const Cutout& cutout, const WorldTransform& placed) noexcept {
    const Bounds bounds = Bounds::around(corners_of(sprite, cutout, placed.affine()));
    if (!sprite.visible || bounds.left > bounds.right) return nowhere;
    const auto layer = static_cast<float>(sprite.layer);
    return {{bounds.left, bounds.top, layer}, {bounds.right, bounds.bottom, layer}};
}

Box3 box_of(const ModelInstance& instance, const WorldTransform3d& placed) noexcept {
    const ModelBounds& bounds = instance.model->bounds;
    const glm::mat4& matrix = placed.matrix();
    const glm::vec3 middle{matrix * glm::vec4{(bounds.min + bounds.max) / 2.F, 1}};
    glm::vec3 reach{0};
    for (int axis = 0; axis < 3; ++axis)
        reach += glm::abs(glm::vec3{matrix[axis]} * ((bounds.max[axis] - bounds.min[axis]) / 2));
    if (!instance.visible || !std::isfinite(middle.x + middle.y + middle.z)) return nowhere;
    constexpr float far = 1e29F;
    if (!(reach.x + reach.y + reach.z < far)) reach = glm::vec3{far};
    return {middle - reach, middle + reach};
}

template <class Asset>
bool is_unsettled(const Handle<Asset>& handle) noexcept {
    return !handle.empty() && !handle.ready();
}

}  // namespace

bool Scenery::is_restless(std::uint32_t slot, const Columns& columns) const noexcept {
    const WorldTransform* const placed = columns.placed.of(slot);
    const WorldTransform3d* const placed_3d = columns.placed_3d.of(slot);
    const Sprite* const sprite = columns.sprite.of(slot);
    const ModelInstance* const instance = columns.model.of(slot);
    return storage_.has_write(slot) || (placed && Placer2d::state(*placed).moved) ||
           (placed_3d && Placer3d::state(*placed_3d).moved) || (sprite && is_unsettled(sprite->image)) ||
           (instance && is_unsettled(instance->model));
}

void Scenery::put_to_sleep(std::uint32_t slot, const Columns& columns) {
    SlotState& state = slots_[slot];
    state.asleep = true;
    ++state.stamp;
    if (const std::uint32_t parent = storage_.hierarchy().parent(slot); parent != 0) {
        slots_[parent].parent_of_sleepers = true;
        slots_[parent].placed_them_2d = columns.places_2d(parent);
        slots_[parent].placed_them_3d = columns.places_3d(parent);
    }

    const Sprite* const sprite = columns.sprite.of(slot);
    const WorldTransform* const placed = columns.placed.of(slot);
    LastPicture* const last = columns.last.of(slot);
    if (last && !sprite) *last = {};
    if (last && sprite && placed) {
        const SpritePicture picture = choose_picture({*sprite}, *last);
        remember_picture(*last, picture, cutouts_);
        const std::uint32_t watch = sprite->image.empty() ? 0 : images_.watch(sprite->image);
        boxes_[static_cast<std::size_t>(Kind::sprites)].add(
            {box_of(*sprite, picture.cutout, *placed), slot, state.stamp, watch}, is_live_);
    }
    const ModelInstance* const instance = columns.model.of(slot);
    const WorldTransform3d* const placed_3d = columns.placed_3d.of(slot);
    if (instance && placed_3d && !instance->model.empty()) {
        const bool is_first = models_.find(instance->model.get()) == 0;
        const BoxEntry entry{box_of(*instance, *placed_3d), slot, state.stamp, models_.watch(instance->model)};
        boxes_[static_cast<std::size_t>(Kind::models)].add(entry, is_live_);
        if (entry.watch >= first_places_.size()) first_places_.resize(std::size_t{entry.watch} + 1);
        const std::uint64_t place = place_of(storage_.record(slot).table, storage_.record(slot).row);
        first_places_[entry.watch] = is_first ? place : std::min(first_places_[entry.watch], place);
    }
}

void Scenery::settle_woken(const Columns& columns) {
    std::erase_if(woken_, [&](std::uint32_t slot) {
        SlotState& state = slots_[slot];
        if (in_sleeping_table(slot)) {
            state.quiet_frames = is_restless(slot, columns) ? 0 : state.quiet_frames + 1;
            if (state.quiet_frames <= least_patience) {
                ++tables_[ranked_table(slot)->rank].woken;
                return false;
            }
            put_to_sleep(slot, columns);
        }
        state.listed = false;
        return true;
    });
}

void Scenery::settle_table(const Table& table, const Columns& columns) {
    TableState& state = state_of(table);
    const std::uint32_t woken = std::exchange(state.woken, 0);
    state.frames += state.frames < UINT32_MAX ? 1 : 0;
    if (std::exchange(state.lent, false)) {
        state.frames = 0;
        state.patience = std::max(state.patience, least_patience);
    }
    if (state.asleep) {
        // One by one, entities cost a few times what they do in a table that is awake.
        if (woken > table.size / 3 || table.size < least_rows_to_trust_log) {
            wake_table(table);
        } else {
            sleepers_ += table.size - woken;
        }
        return;
    }
    if (state.frames <= state.patience || table.size < least_rows_to_trust_log) return;
    // What these show changes with no write to a logged component.
    if (storage_.column<Animation>().is_in(table) || storage_.column<SpriteTarget>().is_in(table)) return;
    if (storage_.column<ModelAnimator>().is_in(table)) return;

    state.frames = 0;
    const std::span slots{table.indices, table.size};
    const auto restless = static_cast<std::uint32_t>(
        std::ranges::count_if(slots, [&](std::uint32_t slot) { return is_restless(slot, columns); }));
    if (restless > table.size / 6) {
        state.patience = more_patience(state.patience);
        return;
    }
    state.asleep = true;
    sleepers_ += table.size - restless;
    slots_.resize(storage_.slot_limit());
    for (const std::uint32_t slot : slots) {
        slots_[slot].listed || is_restless(slot, columns) ? wake(slot) : put_to_sleep(slot, columns);
    }
}

void Scenery::settle() {
    if (all_awake_) return;
    const Columns columns{storage_};
    wake_users_of_changed_assets();
    settle_woken(columns);
    sleepers_ = 0;
    for (const Table* const table : storage_.tables()) {
        if (table->dormant) continue;
        if (columns.placed.is_in(*table) || columns.placed_3d.is_in(*table)) settle_table(*table, columns);
    }
    for (BoxIndex& index : boxes_) {
        index.commit(is_live_);
        if (sleepers_ == 0) index.clear();
        if (index.size() > sleepers_ + sleepers_ / 2) index.tidy(is_live_);
    }
}

}  // namespace kitloft::detail
