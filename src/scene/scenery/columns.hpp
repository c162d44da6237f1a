#pragma once

#include <kitloft/scene/level.hpp>
#include <kitloft/scene/model_instance.hpp>
#include <kitloft/scene/sprite_options.hpp>

#include "scene/scenery/scenery.hpp"

namespace kitloft::detail {

/// The components that decide whether an entity can sleep, and where its box is.
struct Scenery::Columns {
    const StorageView& storage;
    ColumnView<Transform> local = storage.column<Transform>();
    ColumnView<WorldTransform> placed = storage.column<WorldTransform>();
    ColumnView<Transform3d> local_3d = storage.column<Transform3d>();
    ColumnView<WorldTransform3d> placed_3d = storage.column<WorldTransform3d>();
    ColumnView<Sprite> sprite = storage.column<Sprite>();
    ColumnView<LastPicture> last = storage.column<LastPicture>();
    ColumnView<ModelInstance> model = storage.column<ModelInstance>();

    [[nodiscard]] bool places_2d(std::uint32_t slot) const noexcept { return local.of(slot) && placed.of(slot); }
    [[nodiscard]] bool places_3d(std::uint32_t slot) const noexcept { return local_3d.of(slot) && placed_3d.of(slot); }
};

}  // namespace kitloft::detail
