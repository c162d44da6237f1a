#pragma once

#include <cstddef>
#include <random>
#include <string>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/stream.hpp>

#include "soak/editor.hpp"

namespace soak {

/// Walks round a streamed world that lasts as long as it does, among animals that roam between the regions.
class Traveller {
public:
    /// Call it before `schema` is used.
    static void describe(kitloft::Schema& schema);
    Traveller(kitloft::Assets& assets, const kitloft::Schema& schema, Editor& editor, const kitloft::Log& log);

    /// Goes once round while files are edited, saves and loads on the way, and ends outside the world.
    kitloft::Result<void> go_round();
    /// Fails unless every animal is there once. The files must be whole.
    kitloft::Result<void> count_animals();

    std::size_t regions_woken = 0;
    std::size_t bytes_spilled = 0;  ///< Now.

private:
    void step(glm::vec2 position);
    void rest_at(glm::vec2 position, float radius);

    kitloft::Assets* assets_;
    kitloft::Schema schema_;
    Editor* editor_;
    kitloft::World world_;
    kitloft::Entity player_;
    std::mt19937 random_{18};
};

}  // namespace soak
