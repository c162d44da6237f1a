#pragma once

// A small game, with a field of every kind. The files in data/ hold its types, so their names never change.

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

namespace save_test {

using namespace kitloft;

enum class Mood : std::int8_t { calm, angry, asleep = -1 };

struct Item {
    std::string name{};
    int count = 1;
    Handle<Image> icon{};
};

struct Bag {
    static constexpr auto in_snapshots = InSnapshots::copy;
    std::vector<Item> items{};
    std::optional<Item> held{};
};

struct Health {
    int points = 10;
    int most = 10;
};

struct Villager {
    Mood mood = Mood::calm;
    Entity friend_of{};
};

struct Stunned {
    static constexpr auto storage = Storage::sparse;
    int frames = 0;
};

struct Chief {};

/// Its move may throw, so the world keeps it behind a pointer.
struct Oddments {
    static constexpr auto in_snapshots = InSnapshots::copy;
    std::int64_t least = 0;
    std::uint64_t most = 0;
    std::uint8_t byte = 0;
    float single = 0;
    double twice = 0;
    std::string text{};
    glm::ivec2 cell{0};
    glm::quat turn{1, 0, 0, 0};
    glm::mat2 matrix{1};
    Rect area{};
    Color color{};
    std::array<std::int16_t, 2> pair{};
    std::deque<bool> flags{};
    std::optional<std::optional<int>> maybe{};
    std::optional<Entity> someone{};
};

struct Score {
    int coins = 0;
    Handle<Image> medal{};
    static constexpr auto in_snapshots = InSnapshots::copy;
};

[[nodiscard]] Schema village_schema();

/// Has "apple.png", "hero.png" and "medal.png" as images, and "ui.ttf" as a font.
class TestAssets : public Assets {
public:
    TestAssets();
};

/// What the frozen files hold.
[[nodiscard]] World village(Assets& assets);

/// Every entity in visiting order, with its links and described values, and the described resources. It is made
/// without the code that writes files, so that the two cannot share a mistake.
[[nodiscard]] std::string portrait(const World& world, const Schema& schema);

/// The contents of a save, which must succeed.
[[nodiscard]] std::string encoded(const World& world, const Schema& schema);

/// The message, or nothing for a success.
template <class T>
[[nodiscard]] std::string failure(const Result<T>& result) {
    return result ? std::string{} : result.error().message;
}

[[nodiscard]] std::string frozen_file(std::string_view name);

/// A save with its checksum turned off and the first `from` replaced.
[[nodiscard]] std::string edited(std::string save, std::string_view from, std::string_view to);

}  // namespace save_test
