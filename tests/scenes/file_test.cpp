#include "scenes/workshop.hpp"

namespace kitloft::scene_test {
namespace {

using SceneFile = Workshop;

TEST_F(SceneFile, FrozenFilesOfFormat1MeanWhatTheyDid) {
    ASSERT_TRUE(assets.mount(KITLOFT_SOURCE_DIR "/tests/scenes/format1"));
    const Entity yard = spawn("yard");
    EXPECT_EQ(world.size(), 10U);
    EXPECT_EQ(load("yard")->size(), 10U);
    const Entity plain = part(yard, "plain");
    const Entity odd = part(yard, "odd");
    EXPECT_THAT(world.children(yard), ElementsAre(plain, odd, part(yard, "eye")));

    EXPECT_EQ(world.get<Transform>(plain), (Transform{.position = {1, 2}, .scale = {2, 2}}));
    EXPECT_EQ(health(plain).points, 30);
    EXPECT_THAT(world.get<Link>(plain).others, ElementsAre(plain, part(yard, "plain/lamp"), Entity{}));
    EXPECT_EQ(world.get<Link>(part(yard, "plain/wheel")).target, plain);
    EXPECT_EQ(*world.get<Note>(part(yard, "plain/lamp")).file, "lit");
    EXPECT_EQ(world.get<Note>(part(yard, "plain/lamp")).words, "\xc3\xa9t\xc3\xa9");

    EXPECT_EQ(world.get<Transform>(odd), (Transform{.position = {1, 9}, .scale = {2, 2}}));
    EXPECT_THAT(health(odd), testing::FieldsAre(8, 40, testing::FieldsAre(7, 0.5F)));
    EXPECT_THAT(world.get<Link>(odd).others, ElementsAre(odd, Entity{}, Entity{}));
    EXPECT_FALSE(world.has<Shiny>(part(yard, "odd/wheel")));
    EXPECT_EQ(world.parent(part(yard, "mud")), part(yard, "odd/wheel"));
    const Sprite& sprite = world.get<Sprite>(part(yard, "odd/#1"));
    EXPECT_EQ(sprite.tint, (Color{255, 128, 0, 64}));
    EXPECT_EQ(sprite.blend, Blend::additive);
    EXPECT_EQ(sprite.layer, 3);
    EXPECT_EQ(world.get<Camera>(part(yard, "eye")).follow, part(yard, "odd/wheel"));
}

TEST_F(SceneFile, EachInstanceRefersToItsOwnEntities) {
    write("pair", R"("components": {"Link": {"target": "b"}}, "children": [{"id": "a"}, {"id": "b"}])");
    write("row", R"("children": [{"id": "x", "prefab": "pair.scene.json"},
                    {"id": "y", "prefab": "pair.scene.json", "components": {"Link": {"others": ["x/a"]}}}])");
    write("top", R"("children": [{}, {"id": "r", "prefab": "row.scene.json",
                    "overrides": {"y": {"components": {"Shiny": {}}}, "x": {"components": {"Link": {"others": ["."]}}}}}])");
    for (const Entity top : {spawn("top"), spawn("top")}) {
        EXPECT_EQ(world.get<Link>(part(top, "r/x")).target, part(top, "r/x/b"));
        EXPECT_THAT(world.get<Link>(part(top, "r/x")).others, ElementsAre(top));
        EXPECT_EQ(world.get<Link>(part(top, "r/y")).target, part(top, "r/y/b"));
        EXPECT_THAT(world.get<Link>(part(top, "r/y")).others, ElementsAre(part(top, "r/x/a")));
        EXPECT_TRUE(world.has<Shiny>(part(top, "r/y")));
    }
    EXPECT_EQ(world.size(), 18U);
}

TEST_F(SceneFile, AVariantIsItsBaseWithChanges) {
    write("base", R"("components": {"Health": {"points": 3}}, "children": [{"id": "arm"}, {}])");
    write("big", R"("prefab": "base.scene.json", "components": {"Health": {"most": 99}}, "children": [{}],
                    "overrides": {"arm": {"components": {"Shiny": {}}}})");
    const Entity big = spawn("big");
    EXPECT_EQ(health(big).points, 3);
    EXPECT_EQ(health(big).most, 99);
    EXPECT_TRUE(world.has<Shiny>(part(big, "arm")));
    EXPECT_EQ(world.children(big).size(), 3U);
    EXPECT_EQ(scene_of(world, big), load("big"));
    EXPECT_TRUE(scene_of(world, part(big, "arm")).empty());
}

TEST_F(SceneFile, ItsAssetsAreItsDependenciesAndGoWithItsLastInstance) {
    files->write("text/a.txt", "A");
    write("things/sign", R"("components": {"Note": {"file": "../text/a.txt"}})");
    write("street", R"("children": [{"prefab": "things/sign.scene.json"}, {"prefab": "things/sign.scene.json"}])");
    const Entity street = spawn("street");
    world.each([](const Note& note) { EXPECT_EQ(*note.file, "A"); });
    EXPECT_EQ(files->reads("text/a.txt"), 1U);
    assets.free_unused();
    EXPECT_EQ(assets.stats().loaded, 3U);
    world.despawn(street);
    assets.free_unused();
    EXPECT_EQ(assets.stats().loaded, 0U);
}

TEST_F(SceneFile, ItsPrefabsAndAssetsWereFirstAskedForByTheLineThatLoadedIt) {
    files->write("a.txt", "A");
    write("sign", R"("components": {"Note": {"file": "a.txt"}})");
    write("street", R"("children": [{"prefab": "sign.scene.json"}])");
    const Handle<Scene> street = assets.load_now<Scene>("street.scene.json");
    const unsigned loaded_on_line = __LINE__ - 1;
    ASSERT_EQ(assets.list().size(), 3U);
    for (const AssetInfo& asset : assets.list()) EXPECT_EQ(asset.first_asked.line(), loaded_on_line) << asset.path;
}

TEST_F(SceneFile, AMissingAssetIsAWarningAndAMissingOrCircularPrefabAnError) {
    write("sign", R"("components": {"Note": {"file": "gone.txt"}})");
    EXPECT_TRUE(world.get<Note>(spawn("sign")).file.failed());
    EXPECT_THAT(std::exchange(warnings, {}), ElementsAre(AllOf(StartsWith("sign.scene.json"), HasSubstr("gone.txt"))));

    EXPECT_THAT(refusal(R"("prefab": "sing.scene.json")").message,
                AllOf(HasSubstr("needs sing.scene.json"), HasSubstr("sign.scene.json")));
    write("a", R"("children": [{"prefab": "b.scene.json"}])");
    write("b", R"("prefab": "a.scene.json")");
    EXPECT_EQ(load("a").error()->code, ErrorCode::cycle);
}

TEST_F(SceneFile, ObserversSeeWholeValuesInPlace) {
    write("a", R"("components": {"Link": {"target": "b"}, "Sprite": {}, "Transform": {"position": [4, 5]}},
                  "children": [{"id": "b"}])");
    int seen = 0;
    world.on_add<Transform>([&](Entity, Transform& transform) { seen += transform.position.x == 4 ? 1 : 0; });
    world.on_add<Link>([&](Entity entity, Link& link) {
        seen += world.has<Sprite>(entity) && world.parent(link.target) == entity && part(entity, "b") ? 1 : 0;
    });
    spawn("a");
    EXPECT_EQ(seen, 2);
}

TEST_F(SceneFile, GivenComponentsTakeThePlaceOfTheRootsAlsoInALoop) {
    write("a", R"("components": {"Health": {"points": 1, "most": 2}, "Shiny": {}}, "children": [{"id": "b"}])");
    const Handle<Scene> scene = load("a");
    world.spawn(Link{});
    world.each([&](Link& link) { link.target = spawn_scene(world, scene, Health{.points = 7}); });
    world.each([&](const Link& link) {
        EXPECT_EQ(health(link.target).points, 7);
        EXPECT_EQ(health(link.target).most, 10);
        EXPECT_TRUE(world.has<Shiny>(link.target) && part(link.target, "b"));
    });
}

TEST_F(SceneFile, AnErrorNamesTheLineAndWhatToTry) {
    write("cart", R"("id": "cart", "children": [{"id": "wheel"}])");
    const std::pair<const char*, const char*> cases[] = {
        {R"("components": {"Helth": {}})", R"(no component "Helth". Did you mean "Health"?)"},
        {R"("components": {"sprite": {}})", R"(Did you mean "Sprite"?)"},
        {R"("components": {"Engine": {}})", "Schema::component"},
        {R"("components": {"Health": {"armour": {"wieght": 1}}})", R"(Did you mean "weight"?)"},
        {R"("components": {"Health": {"points": "3"}})", "Health.points: expected a whole number"},
        {R"("components": {"Health": 3})", "expected an object"},
        {R"("components": {"Sprite": {}, "kitloft.Sprite": {}})", "twice"},
        {R"("components": {"kitloft.SceneCopy": {}})", "bookkeeping"},
        {R"("components": {"Link": {"target": "whel"}}, "children": [{"id": "wheel"}])", R"(Did you mean "wheel"?)"},
        {R"("components": {"Link": {"target": 3}})", "the id of an entity"},
        {R"("component": {})", R"(Did you mean "components"?)"},
        {R"("Health": {})", R"(Put it inside "components")"},
        {R"("children": {})", "a list of entities"},
        {R"("children": [{"id": "a"}, {"id": "a"}])", R"(two entities have the id "a")"},
        {R"("id": "a", "children": [{"id": "a"}])", R"(two entities have the id "a")"},
        {R"("children": [{"id": "a/b"}])", "cannot be an id"},
        {R"("overrides": {"wheel": null})", R"(needs a "prefab")"},
        {R"("prefab": "cart.scene.json", "overrides": {"weel": null})", R"(to override. Did you mean "wheel"?)"},
        {R"("prefab": "cart.scene.json", "overrides": {"cart": null})", "is the root of cart.scene.json"},
        {R"("prefab": "cart.scene.json", "overrides": {"wheel": {"Shiny": {}}})", R"(inside "components")"},
        {R"("versions": {"Health": 3}, "components": {"Health": {}})", "newer release"},
        {R"("children": [], "children": [])", "children"},
        {R"("children": [{},,])", "not JSON"},
        {R"("children": [,])", "not JSON"},
        {R"("children": [] /* left open)", "comment that is never closed"},
    };
    for (const auto& [body, advice] : cases) {
        const Error error = refusal(body);
        EXPECT_THAT(error.message, AllOf(HasSubstr(".scene.json:2: "), HasSubstr(advice))) << body;
        EXPECT_EQ(error.line, 2) << body;
    }
}

TEST_F(SceneFile, AnotherFormatIsRefusedByName) {
    files->write("new.scene.json", R"({"kitloft_scene": 3, "things": []})");
    EXPECT_EQ(load("new").error()->code, ErrorCode::unsupported);
    files->write("other.scene.json", R"({"entities": []})");
    EXPECT_THAT(load("other").error()->message, HasSubstr("not a scene"));
}

TEST_F(SceneFile, ReadsAsPeopleSaveIt) {
    files->write("A.SCENE.JSON",
                 "\xef\xbb\xbf{\r\n\t\"components\": {\"Health\": {\"hp\": 4.0}},\r\n\"kitloft_scene\": 1.0}");
    EXPECT_EQ(health(spawn_scene(world, assets.load_now<Scene>("A.SCENE.JSON"))).points, 4);
}

TEST_F(SceneFile, CommentsAndTrailingCommasAreAllowed) {
    files->write("a.scene.json",
                 "// A \"note\r\n{\"kitloft_scene\": 1, /* over\ntwo lines **/ \"components\": {\n"
                 R"("Note": {"words": "a \" // b /* c ,] \\",}, "Link": {"others": [".", // me)"
                 "\n],},},}// end");
    ASSERT_TRUE(load("a").ready()) << load("a").error()->message;
    const Entity entity = spawn("a");
    EXPECT_EQ(world.get<Note>(entity).words, R"(a " // b /* c ,] \)");
    EXPECT_THAT(world.get<Link>(entity).others, ElementsAre(entity));
    EXPECT_EQ(refusal("/* one\ntwo */ \"children\": 3,").line, 3);
}

TEST_F(SceneFile, UnknownComponentsCanBeSkipped) {
    add_scene_loader(assets, schema, {.skip_unknown_components = true});
    write("a", R"("versions": {"Text": 1}, "components": {"Engine": {"a": 1}, "Text": {"mine": 1}, "Shiny": {}})");
    const Entity entity = spawn("a");
    EXPECT_TRUE(world.has<Shiny>(entity));
    EXPECT_FALSE(world.has<Text>(entity));
}

TEST_F(SceneFile, PrefabsThatMultiplyAreRefusedBeforeTheyExpand) {
    const auto many = [](const std::string& name, int count) {
        std::string body = R"("children": [{})";
        while (count-- > 0) body += R"(, {"prefab": ")" + name + R"(.scene.json"})";
        return body + "]";
    };
    write("1", "");
    write("2", many("1", 1000));
    const Error error = refusal(many("2", 1000));
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_THAT(error.message, HasSubstr("1000000 (SceneOptions::limit_entities)"));

    write("long", R"("components": {"Note": {"words": ")" + std::string(2'000'000, 'a') + "\"}}");
    EXPECT_THAT(refusal(many("long", 600)).message, HasSubstr("SceneOptions::limit_bytes"));

    add_scene_loader(assets, schema, {.limit_entities = 4});
    write("four", many("1", 2));
    EXPECT_EQ(load("four")->size(), 4U);
    EXPECT_EQ(refusal(many("1", 3)).code, ErrorCode::over_limit);
}

TEST_F(SceneFile, NestingHasLimits) {
    std::string deep;
    for (int level = 0; level < 10'000; ++level) deep += R"("children": [{)";
    EXPECT_EQ(refusal(deep).code, ErrorCode::over_limit);

    write("0", "");
    for (int i = 1; i < 300; ++i) write(std::to_string(i), R"("prefab": ")" + std::to_string(i - 1) + ".scene.json\"");
    EXPECT_EQ(load("299").error()->code, ErrorCode::over_limit);
    EXPECT_EQ(load("200")->size(), 1U);
}

}  // namespace
}  // namespace kitloft::scene_test
