#pragma once

#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include <kitloft/ecs.hpp>

namespace kitloft {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
inline void PrintTo(Entity entity, std::ostream* out) {
    *out << to_string(entity);
}

}  // namespace kitloft

namespace ecs_test {

struct Position {
    float x = 0, y = 0;
};
struct Velocity {
    float x = 0, y = 0;
};
struct Health {
    int points = 0;
};
struct Coin {};
struct Name {
    std::string text;
};
struct Stunned {
    static constexpr auto storage = kitloft::Storage::sparse;
    int frames = 0;
};
struct Selected {
    static constexpr auto storage = kitloft::Storage::sparse;
};

/// How many counted values exist, and after how many more copies one throws.
struct Census {
    int living = 0;
    int copies_left = -1;

    void copy() {
        if (copies_left < 0) return;
        [[maybe_unused]] const bool fails = copies_left-- == 0;
#if KITLOFT_EXCEPTIONS
        if (fails) throw std::runtime_error("the copy failed");
#endif
    }
};

/// Counts itself, and knows its own address, so it notices being moved as bytes.
template <kitloft::Storage where, bool move_may_throw>
class Counted {
public:
    static constexpr auto storage = where;
    static constexpr auto in_snapshots = kitloft::InSnapshots::copy;

    Counted(Census& census, int value) : census_(&census), value_(value) { ++census_->living; }
    Counted(const Counted& other) : census_(other.census_), value_(other.value()) {
        census_->copy();
        ++census_->living;
    }
    // A move that throws is the point.
    // NOLINTNEXTLINE(performance-noexcept-move-constructor, bugprone-exception-escape)
    Counted(Counted&& other) noexcept(!move_may_throw) : census_(other.census_), value_(other.value()) {
        if constexpr (move_may_throw) census_->copy();
        ++census_->living;
    }
    Counted& operator=(Counted&& other) noexcept {
        value_ = other.value();
        return *this;
    }
    ~Counted() { census_->living -= self_ == this ? 1 : 1000; }

    [[nodiscard]] int value() const { return self_ == this ? value_ : -1; }

private:
    Census* census_;
    int value_;
    const Counted* self_ = this;
};

using Tracked = Counted<kitloft::Storage::table, false>;
using SparseTracked = Counted<kitloft::Storage::sparse, false>;
using Fragile = Counted<kitloft::Storage::table, true>;

using Entities = std::vector<kitloft::Entity>;

/// The entities that a query visits, in order.
template <class Query>
Entities visited(const Query& query) {
    Entities found;
    query.each([&found](kitloft::Entity entity, auto&&...) { found.push_back(entity); });
    return found;
}

template <class... Components>
Entities spawn_some(kitloft::World& world, std::size_t count, Components... components) {
    Entities made(count);
    world.spawn_many(made, std::move(components)...);
    return made;
}

}  // namespace ecs_test
