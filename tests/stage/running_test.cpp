#include <cstdint>
#include <memory>

#include <gmock/gmock.h>

#include "stage/actors.hpp"

namespace stage_test {
namespace {

using Running = StageFixture;
using testing::ElementsAre;

TEST_F(Running, UpdateGoesTypeByTypeThenInOrderOfCreation) {
    create<Understudy>("a");
    create("b");
    create<Understudy>("c");
    create("d");
    stage.update(1);
    EXPECT_EQ(diary.take(), "a c b d");
}

TEST_F(Running, WhatIsCreatedInAnUpdateWaitsForTheNextAndWhatIsDestroyedIsSkipped) {
    Entity victim;
    create("a", {.update = [&](Actor& self) {
               create("b");
               create<Understudy>("c");
               stage.destroy(victim);
               self.detach();
           }});
    victim = create("victim").entity();
    create<Understudy>("d");
    stage.update(1);
    EXPECT_EQ(diary.take(), "a stop:a d ~a");
    stage.update(1);
    EXPECT_EQ(diary.take(), "b d c");
}

TEST_F(Running, ComponentsStayInPlaceThroughACallbackThatSpawnsThousands) {
    const Entity entity = world.spawn(Position{1});
    attach(entity, "a", {.update = [&](Actor& self) {
               auto& position = self.get<Position>();
               for (int i = 0; i < 2000; ++i) attach(world.spawn(Position{}), "");
               self.add(Ping{});
               position.x = 7;
           }});
    stage.update(1);
    EXPECT_EQ(world.get<Position>(entity).x, 7);
    EXPECT_EQ(world.query<Position>().count(), 2001U);
}

struct Timed : Behaviour {
    float total = 0;
    void update(float seconds) override { total += seconds; }
};
class Private : public Timed {
    void update(float seconds) override { total -= seconds; }
};
struct Overloaded : Timed {
    using Timed::update;
    void update(int /*level*/) { total = 99; }
};
struct Shared : virtual Timed {};

TEST_F(Running, UpdateReachesAnOverrideHoweverItIsDeclared) {
    const std::vector<Timed*> all{stage.create<Timed>().get(), stage.create<Private>().get(),
                                  stage.create<Overloaded>().get(), stage.create<Shared>().get()};
    stage.update(2);
    EXPECT_THAT((std::vector{all[0]->total, all[1]->total, all[2]->total, all[3]->total}), ElementsAre(2, -2, 2, 2));
}

TEST_F(Running, DrawGoesByLayerThenInOrderOfCreation) {
    Actor& a = create("a");
    Actor& b = create<Understudy>("b");
    create("c").set_layer(-1);
    create("d");
    a.set_layer(5);
    stage.draw(paper);
    EXPECT_EQ(diary.take(), "c b d a");

    a.set_layer(0);
    b.destroy();
    stage.draw(&paper);
    EXPECT_EQ(diary.take(), "c a d");
}

TEST_F(Running, ALayerSetWhileDrawingCountsFromTheNextDraw) {
    create("a", {.draw = [](Actor& self) { self.set_layer(1); }});
    create("b");
    stage.draw(paper);
    stage.draw(paper);
    EXPECT_EQ(diary.take(), "a b b a");
}

struct Opaque;

class Many : public Actor, public Receives<int>, public Draws<Opaque> {
public:
    explicit Many(Diary& diary) : Actor(diary, "many", {}) { set_layer(-3); }
    using Actor::draw;
    using Actor::receive;

private:
    void receive(const int& number) override { note(std::to_string(number)); }
    void draw(Opaque& /*surface*/) override { note("opaque:"); }
};

TEST_F(Running, EventsAndSurfacesReachOnlyThoseThatTakeTheirType) {
    const Entity a = create("a").entity();
    stage.create<Many>(diary);
    stage.create<Timed>();
    stage.send(Ping{});
    stage.send(7);
    stage.send(7.0);
    EXPECT_EQ(diary.take(), "ping:a ping:many 7many");

    stage.draw(reinterpret_cast<Opaque*>(&paper));
    stage.draw(paper);
    EXPECT_EQ(diary.take(), "opaque:many many a");

    stage.send(a, Ping{});
    stage.send(a, 7);
    stage.send(Entity{}, Ping{});
    EXPECT_EQ(diary.take(), "ping:a");
}

TEST_F(Running, AnEntityMayHaveSeveralOfOneType) {
    Actor& first = create("a");
    const Entity entity = first.entity();
    Actor& other = create("b");
    Actor& second = *attach(entity, "c");
    EXPECT_THAT(stage.get_all<Actor>(), ElementsAre(&first, &other, &second));
    EXPECT_THAT(stage.get_all<Actor>(entity), ElementsAre(&first, &second));
    EXPECT_EQ(second.find<Actor>(), &first);
    EXPECT_EQ(second.find<Understudy>(), nullptr);

    EXPECT_TRUE(stage.detach<Actor>(entity));
    EXPECT_FALSE(stage.detach(first));
    EXPECT_FALSE(stage.detach<Understudy>(entity));
    EXPECT_EQ(stage.find<Actor>(entity), &second);
    EXPECT_EQ(stage.count<Actor>(), 2U);
    EXPECT_EQ(diary.take(), "stop:a");
}

TEST_F(Running, ApplyAllMayCreateAndDestroy) {
    for (const char* name : {"a", "b", "c"}) create(name);
    Actor* const last = stage.get_all<Actor>().back();
    stage.apply_all<Actor>([&](Actor& actor) {
        actor.note("");
        for (int i = 0; i < 100; ++i) create("new");
        world.despawn(last->entity());
    });
    EXPECT_EQ(diary.take(), "a stop:c b");
    EXPECT_EQ(stage.count<Actor>(), 202U);
}

struct alignas(128) Wide : Behaviour {
    explicit Wide(std::unique_ptr<int> given) : value(std::move(given)) {}
    std::unique_ptr<int> value;
};

TEST_F(Running, ABehaviourKeepsItsAddressAndAlignment) {
    std::vector<std::pair<Entity, Wide*>> made;
    for (int i = 0; i < 3000; ++i) {
        Wide& wide = *stage.create<Wide>(std::make_unique<int>(i));
        made.emplace_back(wide.entity(), &wide);
        if (i % 3 == 2) stage.destroy(made[i - 1].first);
        stage.refresh();
    }
    for (int i = 0; i < 3000; i += 3) {
        ASSERT_EQ(stage.find<Wide>(made[i].first), made[i].second);
        ASSERT_EQ(*made[i].second->value, i);
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(made[i].second) % 128, 0U);
    }
}

TEST_F(Running, SystemsAndBehavioursShareComponents) {
    Actor& actor = create("a", {.update = [](Actor& self) { self.get<Position>().x *= 10; }});
    actor.add(Position{1});
    world.each([](Position& position) { ++position.x; });
    stage.update(1);
    EXPECT_EQ(actor.get<const Position>().x, 20);
    EXPECT_EQ(&actor.world(), &world);
    EXPECT_EQ(&actor.stage(), &stage);
}

TEST_F(Running, BehavioursReachTheAssets) {
    Assets assets{{.workers = 0}};
    Stage with_assets{world, assets};
    EXPECT_EQ(&with_assets.create<Timed>()->assets(), &assets);
}

struct Hasty : Behaviour {
    Hasty() { add(Position{}); }
};

TEST_F(Running, MisuseStopsWithAMessageThatNamesTheCause) {
    Actor& actor = create("a");
    EXPECT_DEATH(static_cast<void>(actor.get<Position>()), "get<.*Position> in .*Actor: entity 1v1 has none");
    EXPECT_DEATH(static_cast<void>(actor.assets()), "given none");
    EXPECT_DEATH(stage.create<Hasty>(), "from its constructor to start");
    EXPECT_DEATH(attach(Entity{}, "b")->note(""), "the entity is gone");
}

}  // namespace
}  // namespace stage_test
