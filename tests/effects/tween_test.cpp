#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

#include <glm/gtc/quaternion.hpp>

#include "effects/played.hpp"

namespace effects_test {
namespace {

struct Dial {
    static constexpr auto in_snapshots = InSnapshots::copy;

    float value = 0;
    std::int8_t small = 0;
    glm::ivec3 cell{0};
    std::vector<double> marks{0, 0};
    float unnamed = 0;
};

struct Tweening : Played {
    Tweening() {
        schema.component<Dial>("game.Dial")
            .field("value", &Dial::value, {.was = {"level"}})
            .field("small", &Dial::small)
            .field("cell", &Dial::cell)
            .field("marks", &Dial::marks);
    }

    void add(Tween added) { tween(world, entity, std::move(added)); }

    /// The dial's value after each of so many eighths of a second.
    std::vector<float> values(int count) {
        std::vector<float> seen;
        for (int done = 0; done < count; ++done) {
            step(8);
            seen.push_back(world.get<Dial>(entity).value);
        }
        return seen;
    }

    Entity entity = world.spawn(Dial{}, Sprite{});
};

TEST(Easing, EveryCurveRunsFromZeroToOneWithNoJump) {
    for (int number = 0; number <= static_cast<int>(Ease::in_out_bounce); ++number) {
        const auto curve = static_cast<Ease>(number);
        EXPECT_EQ(eased(curve, -1), 0);
        EXPECT_EQ(eased(curve, 2), 1);
        for (int at = 0; at < 2000; ++at)
            ASSERT_NEAR(eased(curve, at / 2000.0), eased(curve, (at + 1) / 2000.0), 0.035) << number << " at " << at;
    }
}

TEST(Easing, TheCurvesAreTheUsualOnes) {
    EXPECT_NEAR(eased(Ease::out_sine, 0.3), std::sin(0.15 * std::numbers::pi), 1e-9);
    EXPECT_NEAR(eased(Ease::in_expo, 0.73), std::exp2(-2.7), 1e-3);
    EXPECT_DOUBLE_EQ(eased(Ease::in_out_cubic, 0.25), 0.0625);
    EXPECT_NEAR(eased(Ease::out_back, 0.58), 1.1, 1e-3);
    EXPECT_NEAR(eased(Ease::out_bounce, 1.5 / 2.75), 0.75, 1e-9);
    EXPECT_NEAR(eased(Ease::out_elastic, 0.15), 1 + std::exp2(-1.5), 1e-6);
}

TEST_F(Tweening, ItStartsFromWhatTheFieldHoldsAfterTheDelayAndEndsExactly) {
    add({.field = &Dial::value, .to = 0.1F, .seconds = 0.25F, .delay = 0.2F});
    step(8);
    world.get<Dial>(entity).value = 10.1F;
    EXPECT_THAT(values(3), ElementsAre(testing::FloatEq(8.1F), testing::FloatEq(3.1F), 0.1F));
    EXPECT_FALSE(world.has<Tweens>(entity));
}

TEST_F(Tweening, RepeatsAndYoyosPlayAsOftenAsTheySay) {
    add({.field = "game.Dial.value", .to = 8, .seconds = 0.25F, .repeats = 1, .yoyo = true});
    EXPECT_THAT(values(9), ElementsAre(4, 8, 4, 0, 4, 8, 4, 0, 0));
    add({.field = "game.Dial.level", .from = 2, .to = 4, .seconds = 0.25F, .repeats = Tween::forever});
    EXPECT_THAT(values(5), ElementsAre(3, 2, 3, 2, 3));
}

TEST_F(Tweening, ASequenceLosesNoTimeBetweenItsPartsAndMayLoop) {
    add({.field = &Dial::value, .to = 1, .seconds = 3.F / 128});
    add({.field = &Dial::small, .to = 9, .seconds = 9.F / 128, .start = TweenStart::with_previous});
    add({.field = &Dial::value, .to = 24, .seconds = 23.F / 128, .start = TweenStart::after_previous, .loop = true});
    EXPECT_THAT(values(4), ElementsAre(8, 24, 8, 24));
}

TEST_F(Tweening, RelativeOnesAddToEachOtherAndToTheGame) {
    add({.field = &Dial::value, .to = 8, .seconds = 0.25F, .relative = true});
    add({.field = &Dial::value, .to = 16, .seconds = 0.125F, .relative = true, .yoyo = true});
    add({.field = &Dial::cell, .to = glm::ivec3{5, -3, 0}, .seconds = 0.25F, .relative = true});
    step(8, [&] { world.get<Dial>(entity).value += 100; });
    EXPECT_EQ(world.get<Dial>(entity).value, 820);
    EXPECT_THAT(values(1), ElementsAre(808));
    EXPECT_EQ(world.get<Dial>(entity).cell, (glm::ivec3{5, -3, 0}));
}

TEST_F(Tweening, ANewOneTakesItsFieldOverHoweverThatIsNamed) {
    add({.field = &Dial::value, .to = 800, .seconds = 100});
    step(8);
    add({.field = "game.Dial.value", .from = 4, .to = 0, .seconds = 0.25F});
    EXPECT_THAT(values(3), ElementsAre(2, 0, 0));
    EXPECT_FALSE(world.has<Tweens>(entity));
}

TEST_F(Tweening, TheyCanBeStoppedAndStartedInsideALoop) {
    add({.field = &Dial::small, .to = 100});
    world.each([&](Entity each, const Tweens&) {
        world.remove<Tweens>(each);
        add({.field = &Dial::value, .to = 8});
        add({.field = &Dial::value, .to = 8, .relative = true});
    });
    ASSERT_THAT(world.get<Tweens>(entity).list, SizeIs(2));
    step(8);
    EXPECT_EQ(world.get<Dial>(entity).small, 0);
}

TEST_F(Tweening, EveryKindOfNumberCanBeTweened) {
    world.add(entity, Transform3d{});
    world.add(entity, DrawGroup{.depth = 2});
    add({.field = &Dial::small, .to = 1000});
    add({.field = "game.Dial.marks.1", .to = 5});
    add({.field = "Sprite.tint", .to = Color{55, 155, 255, 255}});
    add({.field = "kitloft.Sprite.flash.a", .to = 100});
    add({.field = &Sprite::source, .to = Rect{2, 4, 6, 8}});
    add({.field = "Transform.scale", .to = 3});
    add({.field = "Transform.position.y", .to = 3});
    add({.field = "DrawGroup.depth", .to = 4});
    add({.field = "Transform3d.rotation", .to = -glm::angleAxis(1.F, glm::vec3{0, 1, 0})});
    step(32);
    EXPECT_THAT(logged, IsEmpty());
    EXPECT_EQ(world.get<Dial>(entity).small, 127);
    EXPECT_THAT(world.get<Dial>(entity).marks, ElementsAre(0, 2.5));
    EXPECT_EQ(world.get<Sprite>(entity).tint, (Color{155, 205, 255, 255}));
    EXPECT_EQ(world.get<Sprite>(entity).flash, (Color{0, 0, 0, 50}));
    EXPECT_EQ(world.get<Sprite>(entity).source, (Rect{1, 2, 3, 4}));
    EXPECT_EQ(world.get<Transform>(entity), (Transform{{0, 1.5F}, 0, {2, 2}}));
    EXPECT_EQ(world.get<DrawGroup>(entity).depth, 3);
    EXPECT_NEAR(world.get<Transform3d>(entity).rotation.y, std::sin(0.25F), 1e-6);
}

TEST_F(Tweening, WhatMovesIsInterpolatedEvenIfItHadStoodStill) {
    std::vector<Entity> crowd(600);
    world.spawn_many(crowd, Transform{{-100, 100}}, Sprite{.size = {2, 2}});
    for (int done = 0; done < 20; ++done) {
        step();
        paint();
    }
    tween(world, crowd[7], {.field = "Transform.position.x", .to = 300, .seconds = tick});
    step();
    EXPECT_EQ(quads(0.5F).at(0).center, (glm::vec2{100, 100}));
}

TEST_F(Tweening, ATimerDespawnsOnTheStepThatItsTimeIsUp) {
    add({.seconds = 0.5F, .despawn = true});
    for (int done = 0; done < 25; ++done) {
        step_effects(world, schema, 0);
        EXPECT_TRUE(world.alive(entity));
        step_effects(world, schema, 0.02F);
    }
    EXPECT_FALSE(world.alive(entity));
}

TEST_F(Tweening, AMistakeIsLoggedOnceAndTheEntityStillGoes) {
    for (int twice = 0; twice < 2; ++twice) {
        add({.field = "Sprite.tnt", .seconds = 0.1F, .despawn = true});
        add({.field = "Sprit.tint"});
        add({.field = "Sprite.visible"});
        add({.field = &Sprite::tint, .to = 0});
        add({.field = &Text::depth});
    }
    step(7);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_THAT(logged,
                ElementsAre(HasSubstr(R"(cannot tween "Sprite.tnt": there is no field "tnt". Did you mean "tint"?)"),
                            HasSubstr(R"(no component "Sprit". Did you mean "Sprite"?)"),
                            HasSubstr("no number, vector or colour"), HasSubstr("has 4 numbers, and the value 1"),
                            HasSubstr(R"("Text.depth": the entity lacks that component)")));
}

TEST_F(Tweening, SavesAndSnapshotsGoOnExactly) {
    add({.field = &Dial::value, .to = 1.0 / 3, .seconds = 0.3F, .ease = Ease::out_elastic});
    add({.field = &Dial::value, .to = 7, .relative = true, .start = TweenStart::after_previous, .loop = true});
    add({.field = &Sprite::tint, .from = red, .to = green});
    step(9);
    const std::string save = saved();
    const Snapshot snapshot = *world.snapshot();
    step(90);
    const std::string later = saved();

    world.restore(snapshot);
    step(90);
    EXPECT_EQ(saved(), later);
    world = World{};
    load(save);
    step(90);
    EXPECT_EQ(saved(), later);
}

TEST_F(Tweening, OneOfAFieldWithNoNameRunsButIsNotSaved) {
    add({.field = &Dial::unnamed, .to = 2});
    step(32);
    EXPECT_EQ(world.get<Dial>(entity).unnamed, 1);
    EXPECT_THAT(encode_world(world, schema).error().message, HasSubstr("Describe that field"));
    schema.skip<Tweens>();
    EXPECT_TRUE(encode_world(world, schema));
}

TEST_F(Tweening, ASceneFileCanHoldThemAndBeWrittenAgain) {
    files->write("a.scene.json", R"({"kitloft_scene": 1, "components": {"Sprite": {}, "Tweens": {"list": [
        {"field": "Transform.position", "to": [8, -2]}, {"field": "Sprite.depth", "from": 2, "to": 4.5},
        {"field": "Sprite.tint", "to": "#ff000001"}]}}})");
    const Entity first = spawn_scene(world, assets.load_now<Scene>("a.scene.json"));
    files->write("b.scene.json", *encode_scene(world, schema, first, "b.scene.json"));
    const Entity second = spawn_scene(world, assets.load_now<Scene>("b.scene.json"));
    step(32);
    for (const Entity each : {first, second}) {
        EXPECT_EQ(world.get<Transform>(each).position, (glm::vec2{4, -1}));
        EXPECT_EQ(world.get<Sprite>(each).depth, 3.25F);
        EXPECT_EQ(world.get<Sprite>(each).tint, (Color{255, 128, 128, 128}));
    }
}

TEST_F(Tweening, ASceneWithAMisspeltFieldIsRefusedAtItsLine) {
    files->write("a.scene.json", R"({"kitloft_scene": 1, "components": {"Tweens": {"list": [
        {"field": "Transform.positon", "to": 1}]}}})");
    const Handle<Scene> scene = assets.load_now<Scene>("a.scene.json");
    ASSERT_TRUE(scene.failed());
    EXPECT_EQ(scene.error()->line, 2);
    EXPECT_THAT(scene.error()->message, HasSubstr(R"(Did you mean "position"?)"));
}

}  // namespace
}  // namespace effects_test
