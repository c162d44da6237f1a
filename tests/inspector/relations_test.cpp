#include <cstdint>
#include <memory>

#include "inspector/driver.hpp"

namespace kitloft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Lends {
    int coins = 0;
};
struct Fears {};
struct Uncopyable {
    std::unique_ptr<int> port{};
};

class InspectedRelations : public testing::Test, public Driver {
protected:
    InspectedRelations() {
        Schema schema;
        schema.relation<Lends>("Lends").field("coins", &Lends::coins);
        inspector.describe(schema);
        world.relate(ada, bob, Lends{12});
        toggle();
        click("1v1 Ada");
    }

    World& world = app->world();
    Entity ada = world.spawn(EntityName{"Ada"});
    Entity bob = world.spawn(EntityName{"Bob"});
};

TEST_F(InspectedRelations, AreFollowedEditedAndRemovedFromEitherEnd) {
    EXPECT_THAT(screen(), AllOf(HasSubstr("Lends: targets"), Not(HasSubstr("Lends: sources"))));
    enter(after("coins"), "30");
    EXPECT_EQ(world.find_relation<Lends>(ada, bob)->coins, 30);

    click(after("Unrelate"));
    EXPECT_EQ(inspector.selected(), bob);
    EXPECT_THAT(screen(), HasSubstr("Lends: sources"));
    enter(after("coins"), "31");
    EXPECT_EQ(world.find_relation<Lends>(ada, bob)->coins, 31);
    click("Unrelate");
    EXPECT_EQ(world.find_relation<Lends>(ada, bob), nullptr);
}

TEST_F(InspectedRelations, NamesInHeadersAndChoicesAreShownWhole) {
    enum class Humour : std::uint8_t { calm };
    struct Temper {
        Humour humour = Humour::calm;
    };
    Schema schema;
    schema.relation<Lends>("Lends ##1");
    schema.enumeration<Humour>({{"calm ##2", Humour::calm}});
    schema.component<Temper>("Temper ##3").field("humour", &Temper::humour);
    inspector.describe(schema);
    world.add(ada, Temper{});
    frames(3);
    EXPECT_THAT(screen(), AllOf(HasSubstr("Lends ##1: targets"), HasSubstr("calm ##2"), HasSubstr("Temper ##3")));
}

TEST_F(InspectedRelations, AnUndescribedOneIsListedAndALongListIsShownInParts) {
    world.unrelate<Lends>(ada, bob);
    for (int count = 0; count < 21; ++count) world.relate<Fears>(world.spawn(), ada);
    frames(3);
    EXPECT_THAT(screen(), HasSubstr("Fears: sources"));
    click("Show more");
    EXPECT_THAT(screen(), Not(HasSubstr("Show more")));
}

TEST_F(InspectedRelations, ADisabledEntityStaysInTheTreeAndCanBeEnabledAgain) {
    world.set_parent(bob, ada);
    click("Enabled");
    EXPECT_FALSE(world.enabled(ada));
    inspector.select(bob);
    frames(3);
    EXPECT_THAT(screen(), HasSubstr("An ancestor is disabled."));
    world.unrelate<Lends>(ada, bob);
    frames(3);
    click("1v1 Ada");
    click("Enabled");
    EXPECT_TRUE(world.enabled(bob));
}

TEST_F(InspectedRelations, CloneSelectsTheCopyOrSaysWhyThereIsNone) {
    click("Clone");
    const Entity twin = inspector.selected();
    EXPECT_NE(twin, ada);
    EXPECT_EQ(world.target<Lends>(twin), bob);

    world.add<Uncopyable>(twin);
    click("Clone");
    EXPECT_EQ(world.size(), 3U);
    EXPECT_THAT(screen(), HasSubstr("clone: "));
}

}  // namespace
}  // namespace kitloft
