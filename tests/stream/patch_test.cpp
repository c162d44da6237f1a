// Files and types that change after the player has been there.

#include <functional>

#include "land.hpp"

namespace land {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

enum class When { awake, asleep, saved_awake, saved_asleep };

class StreamPatch : public testing::TestWithParam<When> {
protected:
    /// Plays in the first region, patches, and returns the game with that region awake.
    Game& play(const std::function<void(Game&)>& change, const std::function<void()>& patch, GameOptions later = {}) {
        game_ = std::make_unique<Game>(files);
        game_->visit(0);
        change(*game_);
        if (GetParam() == When::asleep || GetParam() == When::saved_asleep) game_->visit(5);
        patch();
        if (GetParam() == When::saved_awake || GetParam() == When::saved_asleep) {
            const std::string saved = game_->save();
            game_ = std::make_unique<Game>(files, std::move(later));
            game_->load(saved);
        }
        game_->reload();
        game_->visit(0);
        EXPECT_THAT(game_->log, IsEmpty());
        return *game_;
    }

    Files files;

private:
    std::unique_ptr<Game> game_;
};

TEST_P(StreamPatch, ReachesEveryFieldThatThePlayerHasNotChanged) {
    Game& game = play(
        [](Game& in) {
            in.world.despawn(in.find(0, "1"));
            in.world.get<Transform>(in.find(0, "2")).position = {35, 45};
            in.world.get<Crate>(in.find(0, "2")).label = "mine";
        },
        [&] {
            files.write(map_name(0), map_of(object(4, "Coin", 70, 70) + object(1, "Coin", 11, 21) +
                                            object(2, "Crate", 1, 1, property("label", "string", "theirs")) +
                                            object(3, "Guard", 55, 65)));
            files.write("prefabs/crate.scene.json",
                        R"({"kitloft_scene": 1, "components": {"Crate": {"weight": 30}, "Lit": {}}})");
        });
    for (int visit = 0; visit < 2; ++visit) {
        EXPECT_FALSE(game.find(0, "1"));
        EXPECT_EQ(game.position(game.find(0, "4")), glm::vec2(70, 70));
        EXPECT_EQ(game.position(game.find(0, "3")), glm::vec2(55, 65));
        const Entity crate = game.find(0, "2");
        EXPECT_EQ(game.position(crate), glm::vec2(35, 45));
        EXPECT_EQ(game.world.get<Crate>(crate).label, "mine");
        EXPECT_EQ(game.world.get<Crate>(crate).weight, 30);
        EXPECT_TRUE(game.world.has<Lit>(crate));
        game.visit(5);
        game.visit(0);
    }
}

TEST_P(StreamPatch, TakesAwayAnObjectButNotWhatThePlayerPutOnIt) {
    Entity guard;
    Game& game = play(
        [&](Game& in) {
            guard = in.find(0, "3");
            in.world.add<KeepsId>(guard);
            in.world.set_parent(in.world.spawn(Transform{{1, 2}}, Coin{9}), in.find(0, "2"));
            in.step();
        },
        [&] { files.write(map_name(0), map_of("")); });
    EXPECT_FALSE(game.world.alive(guard));
    EXPECT_EQ(game.count<Crate>(), 0);
    std::vector<glm::vec2> coins;
    game.world.each(
        [&](const Transform& transform, const Coin&, const Streamed&) { coins.push_back(transform.position); });
    EXPECT_THAT(coins, ElementsAre(glm::vec2(31, 42)));
}

TEST_P(StreamPatch, LeavesInPlaceAnotherObjectThatThePlayerPutOnOneThatItTakesAway) {
    Game& game = play(
        [](Game& in) {
            in.world.set_parent(in.find(0, "1"), in.find(0, "2"));
            in.step();
        },
        [&] { files.write(map_name(0), map_of(object(1, "Coin", 10, 20))); });
    EXPECT_EQ(game.position(game.find(0, "1")), glm::vec2(40, 60));
}

TEST_P(StreamPatch, APartAddedToAPrefabDoesNotAppearWhereItsRootIsGone) {
    Game& game = play([](Game& in) { in.world.despawn(in.find(0, "2")); },
                      [&] {
                          files.write("prefabs/crate.scene.json", R"({"kitloft_scene": 1, "components": {"Crate": {}},
                              "children": [{"id": "loot", "components": {"Coin": {"worth": 50}}}]})");
                      });
    EXPECT_EQ(game.count<Coin>(), 1);
}

TEST_P(StreamPatch, MovingARegionMovesWhatItRemembers) {
    Game& game = play(
        [](Game& in) {
            in.world.get<Transform>(in.find(0, "2")).position = {35, 45};
            in.world.spawn(Transform{{60, 60}}, Coin{9}, Streamed{});
            in.step();
        },
        [&] { files.write_world(8, 1, {0, 20}); });
    EXPECT_EQ(game.position(game.find(0, ".")), glm::vec2(0, 20));
    EXPECT_EQ(game.position(game.find(0, "1")), glm::vec2(10, 40));
    EXPECT_EQ(game.position(game.find(0, "2")), glm::vec2(35, 65));
    std::vector<glm::vec2> coins;
    game.world.each([&](const Transform& transform, const Coin&) { coins.push_back(transform.position); });
    EXPECT_THAT(coins, testing::UnorderedElementsAre(glm::vec2(10, 40), glm::vec2(60, 80)));
}

INSTANTIATE_TEST_SUITE_P(Whenever, StreamPatch,
                         testing::Values(When::awake, When::asleep, When::saved_awake, When::saved_asleep));

TEST(StreamReload, KeepsEveryIdAndLeavesAloneARegionWhoseEntitiesItDoesNotChange) {
    Files files;
    Game game{files};
    game.go_to({100, 50});
    const Entity lamp = game.find(0, "3/lamp");
    game.events.clear();
    files.write(map_name(0), map_of(Files::usual_objects() + object(4, "Coin", 1, 1)));
    files.write(map_name(1), map_of(Files::usual_objects() + object(4, "Unspawned", 1, 1)));
    game.assets.reload_changed();
    for (int step = 0; step < 3; ++step) {
        game.step();
        EXPECT_EQ(game.states(), "AA......");
    }
    EXPECT_THAT(game.events, ElementsAre("asleep r0_0.tmx", "awake r0_0.tmx"));
    EXPECT_EQ(game.count<Coin>(), 3);
    EXPECT_TRUE(game.world.has<Lit>(lamp));
    EXPECT_EQ(game.world.get<Guard>(game.world.parent(lamp)).watches, lamp);
}

TEST(StreamReload, FindsAPrefabThatWasMadeSince) {
    Files files;
    Game game{files};
    game.visit(0);
    files.write("prefabs/torch.scene.json", R"({"kitloft_scene": 1, "components": {"Lit": {}}})");
    files.write(map_name(0), map_of(object(9, "Torch", 1, 1)));
    game.reload();
    EXPECT_TRUE(game.world.has<Lit>(game.find(0, "9")));
}

TEST(StreamReload, AMistakeIsReportedOnceAndLeavesTheRegionAsItWas) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity coin = game.find(0, "1");
    files.write(map_name(0), map_of(object(1, "Coin", 1, 1, property("worth", "string", "lots"))));
    game.reload();
    game.step(5);
    EXPECT_THAT(game.log, ElementsAre(HasSubstr(R"(r0_0.tmx: object 1 (Coin), property "worth")")));
    EXPECT_EQ(game.position(coin), glm::vec2(10, 20));
    EXPECT_EQ(game.count<Guard>(), 1);

    files.write(map_name(0), map_of(object(1, "Coin", 1, 1)));
    game.reload();
    EXPECT_EQ(game.position(coin), glm::vec2(1, 1));
    EXPECT_EQ(game.region(0).error, "");
}

TEST(StreamReload, ACoinStaysTakenThroughAnEditThatIsUndone) {
    Files files;
    Game game{files};
    game.visit(0);
    game.world.despawn(game.find(0, "1"));
    for (const std::string& objects : {std::string{}, Files::usual_objects()}) {
        files.write(map_name(0), map_of(objects));
        game.reload();
    }
    EXPECT_EQ(game.count<Coin>(), 0);
    EXPECT_EQ(game.count<Crate>(), 1);
}

TEST(StreamReload, ARegionThatLeavesTheWorldsFileSleepsAndIsRemembered) {
    Files files;
    Game game{files};
    game.visit(7);
    game.world.despawn(game.find(7, "1"));
    files.write_world(4, 1, {0, 0});
    game.reload();
    EXPECT_EQ(game.count<Crate>(), 0);
    files.write_world(8, 1, {0, 0});
    game.reload();
    EXPECT_EQ(game.count<Crate>(), 1);
    EXPECT_EQ(game.count<Coin>(), 0);
}

struct Chest {
    int kilograms = 10;
    std::string label{};
};
struct Sentry {
    float share = 1;
    Entity watches{};
};

Schema next_release() {
    Schema schema;
    describe_streaming(schema);
    schema.component<Coin>("Coin").field("worth", &Coin::worth);
    schema.component<Chest>("Chest")
        .was("Crate")
        .field("kilograms", &Chest::kilograms, {.was = {"weight"}})
        .field("label", &Chest::label);
    schema.component<Sentry>("Guard")
        .field("share", &Sentry::share)
        .field("watches", &Sentry::watches)
        .migrate(2, [](SavedFields& old, Sentry& now) -> Result<void> {
            float health = 5;
            if (old.has("health") && !old.read("health", health)) return Error{"its health is no number"};
            now.share = health / 5;
            return {};
        });
    return schema;
}

TEST(StreamNewRelease, RenamesMigratesAndKeepsWhatItDoesNotKnow) {
    for (const int saved_in : {0, 5}) {
        Files files;
        files.write("prefabs/guard.scene.json", R"({"kitloft_scene": 1, "components": {"Guard": {}}})");
        Game first{files};
        first.visit(0);
        first.world.get<Crate>(first.find(0, "2")).weight = 3;
        first.world.get<Guard>(first.find(0, "3")).health = 1;
        first.world.add<Lit>(first.find(0, "1"));
        first.visit(saved_in);

        files.write("prefabs/crate.scene.json",
                    R"({"kitloft_scene": 1, "components": {"Crate": {"weight": 99, "label": "new"}}})");
        Game second{files, {.schema = next_release()}};
        second.load(first.save());
        for (const int column : {0, 5, 0}) second.visit(column);
        EXPECT_EQ(second.world.get<Chest>(second.find(0, "2")).kilograms, 3);
        EXPECT_EQ(second.world.get<Chest>(second.find(0, "2")).label, "new");
        EXPECT_FLOAT_EQ(second.world.get<Sentry>(second.find(0, "3")).share, 0.2F);
        EXPECT_THAT(second.log, IsEmpty());

        second.visit(5);
        GameOptions options{.schema = next_release()};
        options.schema.component<Lit>("Lit");
        Game third{files, options};
        third.load(second.save());
        third.visit(0);
        EXPECT_TRUE(third.world.has<Lit>(third.find(0, "1")));
    }
}

}  // namespace
}  // namespace land
