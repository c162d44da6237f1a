#pragma once

// A row of Tiled maps of 100 by 100 pixels, with prefabs, and a game that streams them.

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/scene.hpp>
#include <kitloft/stream.hpp>

#include "support/temp_folder.hpp"

namespace land {

using namespace kitloft;

struct Coin {
    int worth = 1;
};
struct Crate {
    static constexpr auto in_snapshots = InSnapshots::copy;
    int weight = 10;
    std::string label{};
};
struct Guard {
    int health = 5;
    Entity watches{};
};
struct Lit {};
struct Owes {
    int coins = 0;
};
struct Summoned {
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};
struct Hunts {
    static constexpr auto targets = Targets::one;
};
struct Grudges {
    static constexpr auto in_snapshots = InSnapshots::copy;
    std::map<Entity, int> against{};
    std::set<Entity> forgiven{};
};
struct Quest {
    static constexpr auto in_snapshots = InSnapshots::copy;
    std::vector<Entity> suspects{};
};

[[nodiscard]] Schema make_schema();

/// A Tiled object. `properties` is XML.
[[nodiscard]] std::string object(int id, std::string_view class_name, int x, int y, std::string_view properties = {});
[[nodiscard]] std::string property(std::string_view name, std::string_view type, std::string_view value);
/// Its bottom row of tiles is solid. The tile with the GID 2 is animated.
[[nodiscard]] std::string map_of(std::string_view objects);
[[nodiscard]] std::string map_name(int column, int row = 0);

/// The files: "row.world" has maps side by side, each with coin 1, crate 2 and guard 3, who has a lamp.
class Files {
public:
    explicit Files(int columns = 8, int rows = 1, glm::ivec2 origin = {0, 0});

    /// Gives the file a later time than it had, however soon after it was last written.
    void write(std::string_view name, std::string_view contents);
    void write_world(int columns, int rows, glm::ivec2 origin);
    [[nodiscard]] static std::string usual_objects();

    support::TempFolder folder;

private:
    int writes_ = 0;
};

struct GameOptions {
    std::string path = "row.world";
    StreamOptions stream{};
    float radius = 20;
    Schema schema = make_schema();
    unsigned workers = 0;
};

class Game {
public:
    explicit Game(Files& files, GameOptions options = {});

    /// One step of a game's loop. It waits for the loads that the step before started.
    void step(int count = 1);
    void move_to(glm::vec2 position);
    /// Teleports the player, and waits for the regions.
    void go_to(glm::vec2 position);
    void visit(int column) { go_to({static_cast<float>(column) * 100 + 50, 50}); }
    void reload();
    [[nodiscard]] std::string save() const;
    void load(std::string_view saved);

    [[nodiscard]] Entity find(int column, std::string_view id) const {
        return find_streamed(world, map_name(column), id);
    }
    [[nodiscard]] glm::vec2 position(Entity entity) const { return world.get<Transform>(entity).position; }
    [[nodiscard]] RegionInfo region(int index) const { return list_regions(world).regions.at(index); }
    /// A character for each region: '.' asleep, 'l' loading, 'w' waking, 'A' awake, 'f' falling asleep, 'X' failed.
    [[nodiscard]] std::string states() const;
    template <class T>
    [[nodiscard]] std::size_t count() const {
        return world.query<const T>().count();
    }

    std::vector<std::string> log;
    std::vector<std::string> events;  ///< Such as "awake r0_0.tmx".
    Schema schema;
    Assets assets;
    World world;
    Entity player;

private:
    Handle<Image> tiles_;
};

}  // namespace land
