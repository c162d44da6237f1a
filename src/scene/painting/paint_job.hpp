#pragma once

#include <kitloft/scene/painter.hpp>

#include "scene/painting/groups.hpp"
#include "scene/scenery/scenery.hpp"

namespace kitloft::detail {

/// What all the cameras of one `Painter::paint` work from.
struct PaintJob {
    const World& world;
    const StorageView& storage;
    Scenery& scenery;
    DrawGroups& groups;
    DrawList& list;
    float fraction;
    PaintStats& stats;
    bool began_deferred = storage.has_deferred();  ///< The world is frozen, so a change to its structure shows there.
};

}  // namespace kitloft::detail
