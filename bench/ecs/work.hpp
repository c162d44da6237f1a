#pragma once

// What every side of the comparison shares.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/compare.hpp"

namespace bench {

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Health {
    int points;
};
struct Damage {
    int points;
};
struct Age {
    float seconds;
};
struct Look {
    int frame;
};
struct Stunned {
    int frames;
};
struct Shield {
    int points;
};
inline constexpr int extra_types = 16;
template <int number>
struct Extra {
    int value;
};

using Pass = Sample (*)(std::size_t entities);

/// One design's way of doing each row; null where it has none.
struct Passes {
    Pass spawn = nullptr;
    Pass spawn_many = nullptr;
    Pass despawn = nullptr;
    Pass despawn_beside_parents = nullptr;
    Pass get = nullptr;
    Pass move = nullptr;
    Pass move_fragmented = nullptr;
    Pass seven_systems = nullptr;
    Pass toggle_sparse = nullptr;
    Pass toggle_table = nullptr;
    Pass query_few_sparse = nullptr;
    Pass query_half_sparse = nullptr;
    Pass move_with_turnover = nullptr;
    Pass status_sparse = nullptr;
    Pass status_table = nullptr;
    Pass despawn_in_loop = nullptr;
    Pass spawn_in_loop = nullptr;
    Pass many_kinds = nullptr;
    Pass move_unoptimised = nullptr;
    Pass memory = nullptr;
};

enum class EnttWay {
    ordinary,     ///< The registry's own calls, and a view made for each loop.
    cached,       ///< Each storage is looked up once; calls and views go straight to it.
    no_signals,   ///< The same, on storage that has no signals.
    ranges,       ///< The same, with one call for a range of entities, and `reserve` where `spawn_many` reserves.
    groups,       ///< Owning groups.
    group_pages,  ///< Owning groups, looped over by hand through the storages' raw pages.
};

[[nodiscard]] Passes our_passes();
/// All null if EnTT was not found.
[[nodiscard]] Passes entt_passes(EnttWay way);
[[nodiscard]] Passes array_passes();
[[nodiscard]] Passes map_passes();

Sample our_move_unoptimised(std::size_t entities);
Sample array_move_unoptimised(std::size_t entities);
Sample heavy_system(std::size_t entities, unsigned threads);
enum class Copying { snapshot, restore, bytes };
Sample copy_world(std::size_t entities, Copying way);
enum class LoopWork { move, bounce, sparse };
Sample query_loop(std::size_t entities, LoopWork work, bool range_for);
Sample our_relations(std::size_t entities);
Sample mapped_relations(std::size_t entities, bool tuned);

/// The numbers below `count`, in the same random order every time.
[[nodiscard]] const std::vector<std::uint32_t>& shuffled(std::size_t count);
/// What the allocator has handed out, slack included; 0 where it cannot say.
[[nodiscard]] double heap_bytes();
/// A time step that the compiler cannot see.
[[nodiscard]] float time_step();
/// Makes the compiler finish all work on the memory that `pointer` reaches.
void escape(const void* pointer);

inline Position start_of(std::size_t entity) {
    return {static_cast<float>(entity % 1024), 0};
}

inline std::uint64_t digest(const Position& position) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(position.x + 3 * position.y));
}

/// The mean time of a frame. Small worlds run more, to be long enough to time.
template <class Frame>
double frame_seconds(std::size_t entities, Frame frame) {
    const int frames = entities <= 100'000 ? 20 : 4;
    frame();
    return seconds([&] {
               for (int i = 0; i < frames; ++i) frame();
           }) /
           frames;
}

// The seven systems.
inline void advance(Position& position, const Velocity& velocity, float dt) {
    position.x += velocity.x * dt;
    position.y += velocity.y * dt;
}
inline void drag(Velocity& velocity) {
    velocity.y -= 1;
}
inline void grow_old(Age& age, float dt) {
    age.seconds += dt;
}
inline void hurt(Health& health, const Damage& damage) {
    health.points -= damage.points;
}
inline void revive(Health& health) {
    health.points = health.points <= 0 ? 10 : health.points;
}
inline void show_health(Look& look, const Health& health) {
    look.frame += health.points > 5 ? 1 : 2;
}
inline void show_place(Look& look, const Position& position) {
    look.frame += position.x > 512 ? 1 : 0;
}

}  // namespace bench
