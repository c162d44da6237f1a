// Observers and event callbacks that change the world while a region comes or goes.

#include <stdexcept>

#include "land.hpp"

namespace land {
namespace {

TEST(StreamObservers, OneThatAnObserverTakesOutIsNotDoubledByASaveFromAnyMoment) {
    Files files;
    bool has_woken = false;
    for (int moment = 0; !has_woken; ++moment) {
        Game game{files, {.stream = {.entities_per_step = 1}}};
        game.world.on_add<Coin>([&](Entity coin) { game.world.set_parent(coin, game.player); });
        game.move_to({50, 110});
        game.step(moment);
        has_woken = game.states().starts_with('A');
        game.load(game.save());
        game.visit(0);
        EXPECT_EQ(game.count<Coin>(), 1) << moment;
    }
}

TEST(StreamObservers, ClearingTheWorldFromAnyOfThemStartsANewGame) {
    Files files;
    for (int moment = 0;; ++moment) {
        Game game{files};
        int left = moment;
        const auto count_down = [&] {
            if (left-- == 0) game.world.clear();
        };
        game.world.on_add<Transform>([&](Entity) { count_down(); });
        game.world.on_remove<Transform>([&](Entity) { count_down(); });
        game.world.on_reparent([&](Entity) { count_down(); });
        game.world.on_event<RegionEvent>([&](const RegionEvent&) { count_down(); });
        game.visit(0);
        game.world.add<KeepsId>(game.find(0, "3"));
        game.world.add(game.find(0, "2"), Transform{{250, 50}});
        wait_for_regions(game.world);
        files.write(map_name(0), map_of(Files::usual_objects() + object(100 + moment, "Guard", 1, 1)));
        game.reload();
        game.world.add(game.player, Transform{{50, 5000}});
        wait_for_regions(game.world);
        if (left >= 0) break;

        game.world.clear();
        game.player = game.world.spawn(Transform{}, StreamAnchor{.radius = 20});
        game.visit(0);
        EXPECT_EQ(game.count<Crate>(), 1) << moment;
        EXPECT_EQ(game.count<Guard>(), 2) << moment;
    }
}

TEST(StreamObservers, APlayerWhomACallbackPutsOnACartDoesNotSleepWithIt) {
    Files files;
    Game game{files, {.stream = {.entities_per_step = 1000}}};
    game.go_to({100, 50});
    const Entity cart = game.find(1, "2");
    game.world.on_event<RegionEvent>([&](const RegionEvent& event) {
        if (event.kind == RegionEvent::Kind::asleep) game.world.set_parent(game.player, cart);
    });
    game.go_to({750, 50});
    EXPECT_TRUE(game.world.enabled(game.player));
}

#ifdef __cpp_exceptions

TEST(StreamObservers, OneThatThrowsAtAnyMomentLosesAndDoublesNothing) {
    Files files;
    files.write(map_name(0),
                map_of(object(1, "Coin", 1, 1, property("Owes", "object", "3")) + object(3, "Guard", 5, 5)));
    for (int moment = 0;; ++moment) {
        Game game{files};
        int left = moment;
        const auto count_down = [&] {
            if (left-- == 0) throw std::runtime_error{"from an observer"};
        };
        game.world.on_add<Transform>([&](Entity) { count_down(); });
        game.world.on_remove<Transform>([&](Entity) { count_down(); });
        game.world.on_reparent([&](Entity) { count_down(); });
        game.world.on_event<RegionEvent>([&](const RegionEvent&) { count_down(); });
        for (const float y : {50.0F, 5000.0F, 50.0F}) {
            try {
                game.go_to({50, y});
            } catch (const std::runtime_error&) {
                wait_for_regions(game.world);
            }
            EXPECT_EQ(game.count<Transform>(), y == 50 ? 5 : 1) << moment;
        }
        EXPECT_EQ(game.world.target<Owes>(game.find(0, "1")), game.find(0, "3")) << moment;
        EXPECT_EQ(game.world.parent(game.find(0, "3/lamp")), game.find(0, "3")) << moment;
        EXPECT_EQ(game.world.size(), 6) << moment;
        if (left >= 0) break;
    }
}

#endif

}  // namespace
}  // namespace land
