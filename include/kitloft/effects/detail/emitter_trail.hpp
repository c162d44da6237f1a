#pragma once

#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/ecs/traits.hpp>

namespace kitloft::detail {

/// A stretch of time in which an emitter went in a straight line and emitted steadily. It lasts until the next.
struct TrailLeg {
    double start = 0;    ///< On the emitter's clock.
    double emitted = 0;  ///< How many seconds of the effect's emission had been played by then.
    float rate = 0;      ///< How many more it plays in a second.
    glm::vec2 from{0, 0};
    glm::vec2 to{0, 0};
    glm::vec2 x_axis{1, 0};
    glm::vec2 y_axis{0, 1};
};

/// Where an emitter has been, for as long as its particles live.
struct EmitterTrail {
    static constexpr auto in_snapshots = InSnapshots::copy;

    double seconds = 0;  ///< The emitter's clock.
    std::vector<TrailLeg> legs{};
};

}  // namespace kitloft::detail
