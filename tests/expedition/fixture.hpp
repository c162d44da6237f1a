#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <kitloft/assets/memory_source.hpp>

#include "expedition/game.hpp"
#include "expedition/generator/island.hpp"
#include "support/temp_folder.hpp"

namespace expedition {

/// The real game on a smaller island, with no window, played through scripted input. Any warning that a test does not
/// clear fails it.
class Expedition : public testing::Test {
protected:
    static constexpr const char* assets_folder = KITLOFT_SOURCE_DIR "/examples/expedition/assets";

    Expedition() {
        for (const auto& [path, contents] : files) maps->write(path, contents);
        options.display = Display::none;
        options.mounts = {assets_folder, maps};
        options.data_folder = folder.text_path("data");
        options.repeatable = true;
        options.log.sink = [this](LogLevel, std::string_view message) { warnings.emplace_back(message); };
    }

    void TearDown() override { EXPECT_THAT(warnings, testing::IsEmpty()); }

    void launch() {
        app.reset();
        app = std::move(*App::create(options));
        start_game(*app);
        if (each_step) app->on_step(each_step);
    }

    /// Starts the game, and waits until the explorer can walk.
    void play() {
        launch();
        step_until([&] { return app->screens().size() == 1; });
        arrive();
    }

    void step_until(const std::function<bool()>& done) {
        for (int step = 0; step < 3000 && !done(); ++step) app->step();
        ASSERT_TRUE(done());
    }

    void arrive() {
        step_until([&] { return !explorer().arriving; });
        app->step();
    }

    void tap(const char* action) {
        app->input().simulate_tap(action);
        app->step();
    }

    void steer(glm::vec2 way) {
        app->input().simulate_axis("x", way.x);
        app->input().simulate_axis("y", way.y);
    }

    /// Walks to the nearest middle of a cell that is `wanted`, around walls and crates.
    void walk_to(const std::function<bool(glm::vec2)>& wanted) {
        const std::vector<glm::vec2> way = find_way(wanted);
        ASSERT_FALSE(way.empty());
        for (const glm::vec2 next : way) {
            for (int step = 0; step < 30 && glm::distance(feet(), next) > 1.5F; ++step) {
                steer(glm::normalize(next - feet()));
                app->step();
            }
        }
        steer({0, 0});
        ASSERT_LT(glm::distance(feet(), way.back()), 2);
    }

    /// Returns where the coin was.
    glm::vec2 take_a_coin() {
        const std::vector<glm::vec2> coins = places_of<Coin>();
        glm::vec2 found{0, 0};
        walk_to([&](glm::vec2 place) {
            for (const glm::vec2 coin : coins) {
                if (std::abs(place.x - coin.x) <= 8 && std::abs(place.y - coin.y) <= 6) found = coin;
            }
            return found != glm::vec2{0, 0};
        });
        return found;
    }

    void use_waystone() {
        walk_to([&](glm::vec2 place) {
            return waystone_near(world(), place + glm::vec2{0, 8}) != nullptr &&
                   waystone_near(world(), place - glm::vec2{0, 8}) != nullptr;
        });
        tap("travel");
        EXPECT_TRUE(explorer().arriving);
        arrive();
    }

    /// Moves the explorer as no player could, and lets every other region fall asleep.
    void jump_to(glm::vec2 place) {
        world().get<Transform>(player()).position = place;
        wait_for_regions(world());
    }

    template <class Kind>
    std::vector<glm::vec2> places_of() {
        std::vector<glm::vec2> places;
        world().each([&](const Kind&, const Transform& transform) { places.push_back(transform.position); });
        return places;
    }

    World& world() { return app->world(); }
    Entity player() { return world().query<const Explorer>().first(); }
    const Explorer& explorer() { return world().get<const Explorer>(player()); }
    glm::vec2 feet() { return world().get<const Transform>(player()).position; }

    island::Files files = island::generate({.seed = 2, .regions = 6});
    std::shared_ptr<MemorySource> maps = std::make_shared<MemorySource>();
    support::TempFolder folder;
    AppOptions options = game_options();
    std::vector<std::string> warnings;
    std::function<void()> each_step;
    std::unique_ptr<App> app;

private:
    /// A breadth-first search of the cells within 30 of the explorer's.
    std::vector<glm::vec2> find_way(const std::function<bool(glm::vec2)>& wanted) {
        using Cell = std::pair<int, int>;
        const glm::vec2 start = glm::round(feet() / 16.0F) * 16.0F;
        const auto place_of = [start](Cell cell) { return start + glm::vec2{cell.first, cell.second} * 16.0F; };
        const std::vector<glm::vec2> crates = places_of<Crate>();
        std::map<Cell, Cell> came_from{{{0, 0}, {0, 0}}};
        for (std::deque<Cell> open{{0, 0}}; !open.empty(); open.pop_front()) {
            const auto [x, y] = open.front();
            if (wanted(place_of({x, y}))) {
                std::vector<glm::vec2> way;
                for (Cell cell{x, y}; cell != Cell{0, 0}; cell = came_from[cell]) way.push_back(place_of(cell));
                way.push_back(start);
                return {way.rbegin(), way.rend()};
            }
            for (const Cell& next : {Cell{x + 1, y}, Cell{x - 1, y}, Cell{x, y + 1}, Cell{x, y - 1}}) {
                if (std::abs(next.first) > 30 || std::abs(next.second) > 30 || came_from.contains(next)) continue;
                const glm::vec2 place = place_of(next);
                const auto is_near = [place](glm::vec2 crate) { return glm::distance(crate, place) < 15; };
                if (std::ranges::any_of(crates, is_near) || overlaps_region_tiles(world(), {place.x, place.y, 1, 1}))
                    continue;
                came_from[next] = {x, y};
                open.push_back(next);
            }
        }
        return {};
    }
};

}  // namespace expedition
