// Saved games with Kitloft's own components. tests/reflect has what needs none of them.

#include <gmock/gmock.h>

#include <kitloft/stage.hpp>

#include "support/rigs.hpp"
#include "village.hpp"

namespace save_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class BuiltIn : public testing::Test {
protected:
    [[nodiscard]] const Description& named(std::string_view name) const { return *schema.find_component(name); }

    std::string load(std::string_view save, const Schema& with) {
        return failure(decode_world(world, with, assets, save));
    }

    World reloaded(const World& from) {
        World to;
        EXPECT_EQ(failure(decode_world(to, schema, assets, encoded(from, schema))), "");
        return to;
    }

    TestAssets assets;
    Schema schema = village_schema();
    World world;
    // In the village.
    const Entity ada = detail::make_entity(2, 1);
    const Entity bo = detail::make_entity(3, 1);
    const Entity label = detail::make_entity(4, 1);
    const Entity odd = detail::make_entity(5, 1);
};

TEST_F(BuiltIn, EveryWayToDefaultConstructASchemaDescribesThemAndMakeEmptyDoesNot) {
    struct Holder {
        Schema plain;
        Schema listed = {};
        Schema nested = Schema({});
    };
    const Holder holder;
    for (const Schema& made : {holder.plain, holder.listed, holder.nested, *std::make_shared<Schema>()}) {
        EXPECT_NE(made.find_component("Sprite"), nullptr);
        EXPECT_NE(made.find_resource("kitloft.Lighting"), nullptr);
    }
    EXPECT_THAT(Schema::make_empty().components(), IsEmpty());
}

TEST_F(BuiltIn, FormatOneStillLoads) {
    ASSERT_EQ(load(frozen_file("village.format1.save"), schema), "");
    EXPECT_EQ(world_dump(world, schema), world_dump(village(assets), schema));
    EXPECT_THAT(world.children(ada), ElementsAre(odd, label));
    EXPECT_EQ(world.get<Text>(label).font.settings().find<FontSettings>()->size, 24);
    EXPECT_EQ(world.get<MixedFields>(odd).turn, glm::quat(0.5F, -0.5F, 0.25F, 1));
    EXPECT_EQ(world.spawn(), detail::make_entity(1, 2));
}

TEST_F(BuiltIn, FormatOneIsStillWrittenToTheByte) {
    const std::string save = frozen_file("village.format1.save");
    ASSERT_EQ(load(save, schema), "");
    // Since the first release, sprites, texts and fonts have gained fields, and what painting writes is left out.
    std::string expected = edited(save, R"("blend":"alpha")", R"("blend":"alpha","flash":"#00000000")");
    expected = edited(expected, R"({"image":null,"source":[0,0,0,0],"area":[0,0,0,0],"rotated":false})", "{}");
    expected = edited(expected, R"("smooth":true)", R"("smooth":true,"face":0,"fallbacks":[],"built_in_first":false)");
    expected = edited(expected, R"("kerning":true},"layer":0,"depth":0,"visible":true)",
                      R"("kerning":true,"direction":"automatic","language":""},"layer":0,"depth":0,"visible":true,)"
                      R"("spans":[])");
    EXPECT_EQ(edited(encoded(world, schema), "", ""), expected);
}

TEST_F(BuiltIn, AnAnimatorSavedInMidFadeGoesOnFromThereWithWhatRidesOnIt) {
    const Handle<Model> card = assets.insert("card", support::rigged_model(support::sliding_card()));
    const Entity actor = world.spawn(ModelInstance{.model = card, .casts_shadow = false}, ModelAnimator{.speed = 2});
    const Entity sword = world.spawn(JointAttachment{"hand", {.position = {0, 0, 1}}});
    world.set_parent(sword, actor);
    world.get<ModelAnimator>(actor).play("lift", {.fade_seconds = 0.5F, .source = card});
    end_step(world, 0.125F);

    World loaded = reloaded(world);
    end_step(loaded, 0.125F);
    EXPECT_EQ(loaded.get<Transform3d>(sword).position, (glm::vec3{1, 1, 1}));
    EXPECT_FALSE(loaded.get<ModelInstance>(actor).casts_shadow);
}

TEST_F(BuiltIn, ATextKeepsItsSpansItsLanguageAndItsFontsFallbacks) {
    const FontSettings settings{.face = 1, .fallbacks = {{"cjk.ttc", 2, 12, false}, {}}, .built_in_first = true};
    const Text text{.text = "a b",
                    .font = assets.load<Font>("latin.ttc", {.settings = settings}),
                    .format = {.align = TextAlign::end, .direction = BaseDirection::right_to_left, .language = "fa"},
                    .spans = {{0, 1, Color{1, 2, 3}}, {2, 3, {}, assets.load<Image>("a.png"), {1, 2, 3, 4}, {5, 6}}}};
    const Entity sign = world.spawn(text);
    const World loaded = reloaded(world);
    EXPECT_EQ(loaded.get<Text>(sign).font, text.font);
    EXPECT_EQ(loaded.get<Text>(sign).format, text.format);
    EXPECT_EQ(loaded.get<Text>(sign).spans, text.spans);
}

TEST_F(BuiltIn, PaintingChangesNothingThatIsSaved) {
    const Entity hero = world.spawn(Transform{{5, 6}}, Sprite{.image = assets.insert("made.png", Image::filled(4, 4))});
    world.spawn(Camera{.follow = hero});
    const std::string before = encoded(world, schema);
    DrawList list;
    Painter{}.paint(world, list, {.pixels = {64, 64}});
    EXPECT_EQ(encoded(world, schema), before);
}

TEST_F(BuiltIn, FormatOneOfKitloftsComponentsStillLoadsWithEveryField) {
    const std::string save = frozen_file("our_own.format1.save");
    ASSERT_EQ(load(save, Schema{}), "");
    // What a sprite last showed is not saved any more.
    const std::size_t last_picture = save.find(R"({"image":"file86")");
    // Every field in that file differs from its default, so one that was renamed or dropped would not be written back.
    const std::string again = encoded(world, Schema{});
    const std::size_t start = save.find("[\"1v1\"");
    int fields = 0;
    for (std::size_t colon = start; (colon = save.find("\":", colon + 1)) < save.rfind('\n'); ++fields) {
        if (colon > last_picture && colon < save.find('}', last_picture)) continue;
        const std::size_t key = save.rfind('"', colon - 1);
        const std::string field = save.substr(key, save.find_first_of("},", colon) - key);
        EXPECT_THAT(again, HasSubstr(field));
    }
    EXPECT_GT(fields, 100);
    EXPECT_EQ(world.get<Level>(detail::make_entity(1, 1)).objects, ShowObjects::all);
}

TEST_F(BuiltIn, AnyWorldComesBackTheSameAndContinuesTheSame) {
    expect_random_worlds_to_round_trip(schema, assets);
}

TEST_F(BuiltIn, AnEntityThatWasSavedDisabledIsInItsPlaceOnceItIsEnabled) {
    const Entity cart = world.spawn(Transform{{5, 6}});
    const Entity wheel = world.spawn(Transform{{1, 1}});
    world.set_parent(wheel, cart);
    end_step(world, 0);
    world.set_enabled(cart, false);
    ASSERT_EQ(load(encoded(world, schema), schema), "");
    end_step(world, 0);
    world.set_enabled(cart, true);
    end_step(world, 0);
    EXPECT_EQ(world.get<WorldTransform>(wheel).between_steps(0).translation, glm::vec2(6, 7));
}

TEST_F(BuiltIn, SpritesKeepTheirDrawOrderAndNewOnesGoOnTop) {
    const Entity second = world.spawn(Chief{});
    const Entity first = world.spawn(Sprite{});
    world.add(second, Sprite{});
    World loaded = reloaded(world);
    const Entity third = loaded.spawn(Sprite{});
    const auto order = [&](Entity entity) { return loaded.get<detail::DrawOrder>(entity).number; };
    EXPECT_THAT((std::array{order(first), order(second), order(third)}), ElementsAre(1, 2, 3));
}

TEST_F(BuiltIn, WorldTransformsAreReadyAndACameraKeepsEasing) {
    const Entity ship = world.spawn(Transform{.position = {100, 0}});
    const Entity pilot = world.spawn(Transform{.position = {5, 0}});
    world.set_parent(pilot, ship);
    const Entity camera = world.spawn(Camera{.follow = pilot, .follow_seconds = 0.5F});
    const auto step = [ship](World& stepped) {
        begin_step(stepped);
        stepped.get<Transform>(ship).position.x += 10;
        end_step(stepped, 0.1F);
    };
    step(world);
    step(world);
    World loaded = reloaded(world);
    EXPECT_EQ(loaded.get<WorldTransform>(pilot).position().x, 125);
    step(world);
    step(loaded);
    EXPECT_EQ(loaded.get<Transform>(camera), world.get<Transform>(camera));
    EXPECT_LT(loaded.get<Transform>(camera).position.x, 135);
}

TEST_F(BuiltIn, BehavioursAreNotSavedAndEndWithALoad) {
    struct Guard : Behaviour {};
    const std::string save = encoded(village(assets), schema);
    Stage stage{world};
    stage.create<Guard>();
    EXPECT_THAT(failure(encode_world(world, schema)), HasSubstr("snapshots_skip_behaviours"));
    ASSERT_EQ(failure(decode_world(world, schema, assets, save)), "");
    EXPECT_EQ(stage.size(), 0U);
}

TEST_F(BuiltIn, AGameMayTakeTheShortNameOfABuiltInType) {
    EXPECT_EQ(named("kitloft.Level").name(), "Level");
    schema.component<Item>("Level");
    EXPECT_EQ(named("Level").type(), type_id<Item>());
    EXPECT_EQ(schema.find_component(type_id<Level>())->name(), "kitloft.Level");
    EXPECT_TRUE(named("DrawOrder").internal());
}

TEST_F(BuiltIn, ATypeOfTheGamesOwnIsNeverTakenForABuiltInOneOfTheSameName) {
    Schema earlier;
    earlier.component<Health>("Level").field("level", &Health::points);
    const Entity entity = world.spawn(Health{});
    ASSERT_EQ(load(encoded(world, earlier), Schema{}), "");
    EXPECT_FALSE(world.has<Level>(entity));
}

TEST_F(BuiltIn, TheySurviveAProgramThatDescribesNoneOfThem) {
    Schema server = Schema::make_empty();
    server.component<Health>("Health").field("points", &Health::points).field("most", &Health::most);
    World original = village(assets);
    ASSERT_EQ(load(encoded(original, schema), server), "");
    EXPECT_FALSE(world.has<Sprite>(ada));
    world.get<Health>(ada).points = original.get<Health>(ada).points = 1;

    ASSERT_EQ(load(encoded(world, server), schema), "");
    ASSERT_EQ(world.size(), original.size());
    for (const Entity entity : {ada, bo, label, odd}) {
        EXPECT_EQ(world.parent(entity), original.parent(entity));
        for (const Description* type : schema.components()) {
            EXPECT_TRUE(same_value(type->find(world, entity), type->find(original, entity))) << type->name();
        }
    }
    for (const Description* type : schema.resources()) {
        EXPECT_TRUE(same_value(type->find(world, {}), type->find(original, {}))) << type->name();
    }
    EXPECT_EQ(world.get<WorldTransform>(label).position(), glm::vec2(16, 24.5F));
}

struct Dressed {
    using required = Requires<Sprite>;
    int points = 0;
};

TEST_F(BuiltIn, ASaveWithoutThemLoadsAndGetsThoseThatAreNowRequired) {
    Schema server = Schema::make_empty();
    server.component<Health>("Health").field("points", &Health::points);
    const Entity entity = world.spawn(Health{.points = 3});
    const std::string save = encoded(world, server);

    Schema client;
    client.component<Dressed>("Health").field("points", &Dressed::points);
    world.set_resource(Lighting{});
    ASSERT_EQ(load(save, client), "");
    EXPECT_EQ(world.get<Dressed>(entity).points, 3);
    EXPECT_TRUE(world.has<WorldTransform>(entity));
    EXPECT_EQ(world.get<detail::DrawOrder>(entity).number, 1U);
    EXPECT_NE(world.find_resource<Lighting>(), nullptr);
}

TEST_F(BuiltIn, OneThatIsAddedWithoutItsTypeBringsWhatItRequires) {
    const Entity entity = world.spawn();
    ASSERT_TRUE(named("Sprite").add(world, entity));
    EXPECT_TRUE(world.has<WorldTransform>(entity));
    EXPECT_EQ(named("Sprite").find(world, entity).find("blend").choices()[1].name, "additive");
}

struct Heading : glm::vec2 {
    float z = 0;
};

struct Shapes {
    glm::vec1 one{};
    glm::dvec3 three{};
    glm::bvec4 four{};
    glm::mat4x3 matrix{};
    Heading derived{};
};

TEST_F(BuiltIn, GlmTypesAreVectorsAndListsOfColumns) {
    schema.component<Shapes>("Shapes")
        .field("one", &Shapes::one)
        .field("three", &Shapes::three)
        .field("four", &Shapes::four)
        .field("matrix", &Shapes::matrix)
        .field("derived", &Shapes::derived);
    world.spawn(Shapes{.one = glm::vec1{1},
                       .three{2, 3, 4},
                       .four{true, false, true, false},
                       .matrix = glm::mat4x3{5},
                       .derived{{6, 7}, 8}});
    EXPECT_THAT(encoded(world, schema), HasSubstr(R"({"one":[1],"three":[2,3,4],"four":[true,false,true,false],)"
                                                  R"("matrix":[[5,0,0],[0,5,0],[0,0,5],[0,0,0]],"derived":[6,7]})"));
    const OwnedValue made = named("Oddments").make();
    EXPECT_EQ(made.view().find("turn").kind(), ValueKind::vector);
    EXPECT_EQ(made.view().find("turn").find("w").number(), 1);
    EXPECT_FALSE(made.view().find("matrix").resizable());
}

TEST_F(BuiltIn, DisabledEntitiesComeBackWithTheirWorldTransforms) {
    const auto below = [&](Entity parent, auto... components) {
        const Entity child = world.spawn(components...);
        EXPECT_TRUE(world.set_parent(child, parent));
        return child;
    };
    const Entity ship = world.spawn(Transform{.position = {100, 0}}, Transform3d{.position = {0, 0, 5}});
    const Entity hatch = below(ship, Transform{.position = {10, 0}}, Transform3d{.position = {0, 1, 0}});
    const Entity handle = below(hatch, Transform{.position = {1, 0}});
    const Entity grouped = below(below(hatch), Transform{.position = {7, 7}});
    update_transforms(world);
    world.set_enabled(hatch, false);

    World loaded = reloaded(world);
    EXPECT_EQ(loaded.get<const WorldTransform>(handle).position(), glm::vec2(111, 0));
    EXPECT_EQ(loaded.get<const WorldTransform>(grouped).position(), glm::vec2(7, 7));
    EXPECT_EQ(loaded.get<const WorldTransform3d>(hatch).position(), glm::vec3(0, 1, 5));

    begin_step(loaded);
    loaded.get<Transform>(hatch).position.x = 50;
    loaded.set_enabled(hatch, true);
    end_step(loaded, 0.1F);
    EXPECT_EQ(loaded.get<const WorldTransform>(handle).between_steps(0).translation, glm::vec2(151, 0));
}

TEST_F(BuiltIn, ACameraThatFollowsADisabledEntityContinuesTheSame) {
    const auto step = [](World& in) {
        begin_step(in);
        end_step(in, 0.1F);
    };
    const Entity hero = world.spawn(Transform{.position = {100, 50}});
    const Entity camera = world.spawn(Camera{.follow = hero});
    step(world);
    world.set_enabled(hero, false);
    world.get<Transform>(hero).position = {300, 50};

    World loaded = reloaded(world);
    for (World* const each : {&world, &loaded}) {
        step(*each);
        EXPECT_EQ(each->get<const Transform>(camera).position, glm::vec2(100, 50));
        each->set_enabled(hero, true);
        step(*each);
        EXPECT_EQ(each->get<const Transform>(camera).position, glm::vec2(300, 50));
    }
}

TEST_F(BuiltIn, MutatedSavesBreakNoPromise) {
    expect_mutations_to_be_harmless(encoded(village(assets), schema), schema, Schema{});
}

#if GTEST_HAS_DEATH_TEST
TEST_F(BuiltIn, ScenesRefuseASchemaWithoutThem) {
    EXPECT_DEATH(add_scene_loader(assets, Schema::make_empty()), "lacks Kitloft's own components");
}
#endif

}  // namespace
}  // namespace save_test
