#include <cstdint>
#include <optional>

#include "inspector/driver.hpp"

namespace kitloft {
namespace {

using testing::HasSubstr;
using testing::Not;

enum class Mood { calm, angry };
struct Pouch {
    int coins = 5;
};
struct Goblin {
    static constexpr auto in_snapshots = InSnapshots::copy;
    float speed = 1.5F;
    std::uint8_t lives = 3;
    bool asleep = false;
    std::string motto = "hi";
    Mood mood = Mood::calm;
    glm::vec2 home{11, 12};
    Color skin{1, 2, 3, 255};
    Entity rival{};
    Handle<Image> face{};
    std::optional<int> bounty{};
    Pouch pouch{};
    std::vector<int> loot{71, 72};
};
struct Mystery {
    int secret = 0;
};
struct Weather {
    int rain = 4;
};

class Editing : public testing::Test, public Driver {
protected:
    Editing() {
        Schema schema;
        schema.enumeration<Mood>({{"calm", Mood::calm}, {"angry", Mood::angry}});
        schema.record<Pouch>().field("coins", &Pouch::coins);
        schema.resource<Weather>("Weather").field("rain", &Weather::rain);
        schema.component<Goblin>("Goblin")
            .field("speed", &Goblin::speed)
            .field("lives", &Goblin::lives)
            .field("asleep", &Goblin::asleep)
            .field("motto", &Goblin::motto)
            .field("mood", &Goblin::mood)
            .field("home", &Goblin::home)
            .field("skin", &Goblin::skin)
            .field("rival", &Goblin::rival)
            .field("face", &Goblin::face)
            .field("bounty", &Goblin::bounty)
            .field("pouch", &Goblin::pouch)
            .field("loot", &Goblin::loot);
        inspector.describe(schema);
        toggle();
    }

    const Goblin& select_goblin() {
        click("1v1 Goblin");
        return world.get<const Goblin>(goblin);
    }
    /// For a value that shows no text.
    [[nodiscard]] glm::vec2 beside(std::string_view name) const { return {after("motto").x, find(name).y}; }
    void close_header(std::string_view name) const { click({1262, find(name).y}); }

    World& world = app->world();
    Entity goblin = world.spawn(Goblin{});
};

TEST_F(Editing, NumbersAreTypedOrDragged) {
    const Goblin& seen = select_goblin();
    enter(after("speed"), "-2.25");
    enter(after("lives"), "200");
    enter(after("home", 2), "40");
    EXPECT_EQ(seen.speed, -2.25F);
    EXPECT_EQ(seen.lives, 200);
    EXPECT_EQ(seen.home, glm::vec2(11, 40));

    const glm::vec2 start = after("home");
    button(start, true);
    frames(2);
    move(start + glm::vec2{50, 0});
    frames(2);
    EXPECT_GT(seen.home.x, 12);
}

TEST_F(Editing, ANumberThatDoesNotFitIsRefusedWithTheReason) {
    const Goblin& seen = select_goblin();
    enter(after("lives"), "300");
    EXPECT_EQ(seen.lives, 3);
    EXPECT_THAT(screen(), HasSubstr("does not fit"));
}

TEST_F(Editing, TextSwitchesChoicesAndColoursChange) {
    const Goblin& seen = select_goblin();
    const std::string motto = "100%s ##gold, and a good deal more than fits";
    click(beside("asleep"));
    click("calm");
    click("angry");
    enter(after("skin"), "#FF800040");
    enter(after("motto"), motto);
    EXPECT_TRUE(seen.asleep);
    EXPECT_EQ(seen.mood, Mood::angry);
    EXPECT_EQ(seen.skin, (Color{255, 128, 0, 64}));
    EXPECT_EQ(seen.motto, motto);
}

TEST_F(Editing, OptionalsListsAndNestedStructsChange) {
    const Goblin& seen = select_goblin();
    click(beside("bounty"));
    enter(after("bounty"), "9");
    EXPECT_EQ(seen.bounty, 9);

    click("pouch");
    enter(after("coins"), "6");
    EXPECT_EQ(seen.pouch.coins, 6);

    click("loot");
    click("Append");
    click(after("[0]"));
    enter(after("[1]", 2), "8");
    EXPECT_THAT(seen.loot, testing::ElementsAre(72, 8));
}

TEST_F(Editing, AnEntityFieldTakesAnIdAndLeadsToItsEntity) {
    const Entity king = world.spawn(EntityName{"King"});
    const Goblin& seen = select_goblin();
    enter(after("rival"), "77");
    EXPECT_EQ(seen.rival, Entity{});
    EXPECT_THAT(screen(), HasSubstr("There is no entity \"77\""));
    enter(after("rival"), "2");
    EXPECT_EQ(seen.rival, king);
    click(after("rival", 2));
    EXPECT_EQ(inspector.selected(), king);
}

TEST_F(Editing, AHandleLoadsThePathThatIsTyped) {
    const Handle<Image> grin = app->assets().insert("grin.png", Image::filled(2, 2));
    const Goblin& seen = select_goblin();
    enter(after("face"), "grin.png");
    EXPECT_EQ(seen.face, grin);
    enter(after("face"), "");
    EXPECT_TRUE(seen.face.empty());
}

TEST_F(Editing, LookingIsNoChangeAndEditingIsOne) {
    const auto changed = world.query<const Goblin>().changed<Goblin>();
    changed.each([](const Goblin&) {});
    select_goblin();
    EXPECT_EQ(changed.count(), 0U);
    click(beside("asleep"));
    EXPECT_EQ(changed.count(), 1U);
}

TEST_F(Editing, ComponentsAreAddedWithWhatTheyRequireAndRemoved) {
    select_goblin();
    click("Add component");
    type("hitb");
    click("Hitbox");
    EXPECT_TRUE(world.has<Hitbox>(goblin));
    EXPECT_TRUE(world.has<Transform>(goblin));
    close_header("Goblin");
    EXPECT_FALSE(world.has<Goblin>(goblin));
    EXPECT_TRUE(world.has<Hitbox>(goblin));
}

TEST_F(Editing, AComponentThatIsNotDescribedIsListedByItsTypeAndCanBeRemoved) {
    world.add(goblin, Mystery{});
    select_goblin();
    EXPECT_THAT(screen(), HasSubstr("\nMystery\nNot described"));
    close_header("Mystery");
    EXPECT_FALSE(world.has<Mystery>(goblin));
}

TEST_F(Editing, DespawningTakesTheChildren) {
    ASSERT_TRUE(world.set_parent(world.spawn(), goblin));
    select_goblin();
    click("Despawn");
    EXPECT_EQ(world.size(), 0U);
    EXPECT_THAT(screen(), HasSubstr("Entity 1v1 is gone."));
    EXPECT_THAT(screen(), Not(HasSubstr("Goblin")));
}

TEST_F(Editing, ResourcesShowWhileNothingIsSelected) {
    world.set_resource(Weather{});
    frames(2);
    enter(after("rain"), "7");
    EXPECT_EQ(world.get_resource<Weather>().rain, 7);
}

TEST_F(Editing, TheTreeUnfoldsAndShowsNamesAsTheyAre) {
    const Entity child = world.spawn(EntityName{"50%d ##off"});
    ASSERT_TRUE(world.set_parent(child, goblin));
    frames(2);
    EXPECT_THAT(screen(), Not(HasSubstr("2v1")));
    click(find("1v1") - glm::vec2{10, 0});
    click("2v1 50%d ##off");
    EXPECT_EQ(inspector.selected(), child);
}

TEST_F(Editing, SelectingScrollsToAnEntityAmongAHundredThousandAndSearchFindsOne) {
    std::vector<Entity> crowd(100'000);
    world.spawn_many(crowd, Mystery{});
    for (std::size_t at = 50'000; at < crowd.size(); ++at) ASSERT_TRUE(world.set_parent(crowd[at], crowd[40'000]));
    inspector.select(crowd[90'000]);
    frames(3);
    click(to_string(crowd[90'001]));
    EXPECT_EQ(inspector.selected(), crowd[90'001]);

    world.add(crowd[99'000], EntityName{"The Needle"});
    click("Search entities");
    type("myst NEEDLE");
    EXPECT_THAT(screen(), HasSubstr("0 so far"));
    frames(50);
    EXPECT_THAT(screen(), HasSubstr("1 found"));
    click(to_string(crowd[99'000]));
    EXPECT_EQ(inspector.selected(), crowd[99'000]);
}

TEST_F(Editing, TypingIsKeptFromTheGameAndOtherKeysAreNot) {
    app->input().bind("jump", {Key::space});
    const auto jumps = [&] {
        key(SDLK_SPACE, SDL_SCANCODE_SPACE, true);
        frames();
        const bool held = app->input().held("jump");
        key(SDLK_SPACE, SDL_SCANCODE_SPACE, false);
        frames();
        return held;
    };
    EXPECT_TRUE(jumps());
    click("Search entities");
    EXPECT_FALSE(jumps());
    toggle();
    EXPECT_TRUE(jumps());
    toggle();
    EXPECT_TRUE(jumps());
}

}  // namespace
}  // namespace kitloft
