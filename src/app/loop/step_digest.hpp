#pragma once

#include <cstdint>

namespace kitloft::detail {

/// Hashes of the state after a step. A replay compares them with the recorded ones.
struct StepDigest {
    std::uint32_t world = 0;  ///< Of the screens, and the top one's clock, entities, transforms and relations.
    std::uint32_t game = 0;   ///< Of what the game adds.
};

}  // namespace kitloft::detail
