// Plain arrays, with no ids and no safety: the floor for what they can do at all.

#include <array>

#include "work.hpp"

namespace bench {
namespace {

struct Arrays {
    std::vector<Position> positions;
    std::vector<Velocity> velocities;
    std::vector<Health> healths;
    std::vector<Damage> damages;
    std::vector<Age> ages;
    std::vector<Look> looks;

    void populate(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            positions.push_back(start_of(i));
            velocities.push_back({2, 4});
        }
        escape(this);
    }

    void advance_all(float dt) {
        for (std::size_t i = 0; i < velocities.size(); ++i) advance(positions[i], velocities[i], dt);
    }

    [[nodiscard]] std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (const Position& position : positions) sum += digest(position);
        for (const Look& look : looks) sum += look.frame;
        for (const Age& age : ages) sum += static_cast<std::uint64_t>(age.seconds);
        return sum;
    }
};

Sample spawn(std::size_t count) {
    Arrays world;
    const double cost = seconds([&] { world.populate(count); });
    return {cost, world.checksum()};
}

Sample spawn_many(std::size_t count) {
    Arrays world;
    const double cost = seconds([&] {
        world.positions.assign(count, {1, 2});
        world.velocities.assign(count, {2, 4});
        escape(&world);
    });
    return {cost, world.checksum()};
}

Sample get(std::size_t count) {
    Arrays world;
    world.populate(count);
    const std::vector<std::uint32_t>& order = shuffled(count);
    Sample sample;
    sample.cost = frame_seconds(count, [&] {
        std::uint64_t sum = 0;
        for (const std::uint32_t i : order) sum += static_cast<std::int64_t>(world.positions[i].x);
        sample.checksum += sum;
        escape(&world);
    });
    return sample;
}

Sample move(std::size_t count) {
    Arrays world;
    world.populate(count);
    const double cost = frame_seconds(count, [&world] { world.advance_all(time_step()); });
    return {cost, world.checksum()};
}

void run_seven_systems(std::array<Arrays, 4>& kinds, float dt) {
    const auto system = [&kinds](auto body) {
        for (Arrays& kind : kinds) body(kind);
    };
    system([dt](Arrays& k) { k.advance_all(dt); });
    system([](Arrays& k) {
        for (Velocity& velocity : k.velocities) drag(velocity);
    });
    system([dt](Arrays& k) {
        for (Age& age : k.ages) grow_old(age, dt);
    });
    system([](Arrays& k) {
        for (std::size_t i = 0; i < k.healths.size(); ++i) hurt(k.healths[i], k.damages[i]);
    });
    system([](Arrays& k) {
        for (Health& health : k.healths) revive(health);
    });
    system([](Arrays& k) {
        for (std::size_t i = 0; i < k.healths.size(); ++i) show_health(k.looks[i], k.healths[i]);
    });
    system([](Arrays& k) {
        for (std::size_t i = 0; i < k.looks.size(); ++i) show_place(k.looks[i], k.positions[i]);
    });
}

Sample seven_systems(std::size_t count) {
    std::array<Arrays, 4> kinds;
    for (std::size_t i = 0; i < count; ++i) {
        Arrays& kind = kinds[i % 4];
        kind.positions.push_back(start_of(i));
        if (i % 4 != 3) kind.velocities.push_back({2, 4});
        if (i % 4 != 2) kind.looks.push_back({});
        if (i % 4 >= 2) kind.ages.push_back({});
        if (i % 2 == 0) continue;
        kind.healths.push_back({10});
        kind.damages.push_back({3});
    }
    escape(&kinds);
    Sample sample{frame_seconds(count, [&kinds] { run_seven_systems(kinds, time_step()); })};
    for (const Arrays& kind : kinds) sample.checksum += kind.checksum();
    return sample;
}

Sample memory(std::size_t count) {
    const double before = heap_bytes();
    Arrays world;
    world.populate(count);
    return {heap_bytes() - before, world.checksum()};
}

}  // namespace

Passes array_passes() {
    return {.spawn = &spawn,
            .spawn_many = &spawn_many,
            .get = &get,
            .move = &move,
            .seven_systems = &seven_systems,
            .move_unoptimised = &array_move_unoptimised,
            .memory = &memory};
}

}  // namespace bench
