// LDtk worlds, and worlds of scenes.

#include "land.hpp"
#include "maps/ldtk.hpp"

namespace land {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void write_ldtk_world(Files& files) {
    using namespace kitloft::test::ldtk;
    const auto at = [](int x, int depth) {
        return R"("worldX": )" + std::to_string(x) + R"(, "worldY": 0, "worldDepth": )" + std::to_string(depth) + ",";
    };
    const std::string key = field("label", "EntityRef", reference("far-coin", "Cave"));
    files.write("game.ldtk", project(level("Field", entity_layer(entity("Crate", "crate", 4, key)), at(0, 0)) + "," +
                                         level("Cellar", entity_layer(entity("Coin", "deep-coin", 8)), at(0, -1)) +
                                         "," + level("Cave", entity_layer(entity("Coin", "far-coin", 8)), at(240, 0)),
                                     R"("tilesets": [])", R"("worldLayout": "Free",)"));
}

TEST(StreamLdtk, StreamsTheLevelsAtTheAnchorsDepthAndFindsAReferenceIntoAnother) {
    Files files{1};
    write_ldtk_world(files);
    Game game{files, {.path = "game.ldtk"}};
    game.go_to({10, 10});
    EXPECT_EQ(game.states(), "A..");
    EXPECT_FALSE(move_through_regions(game.world, {2, 2, 2, 2}, {3, 0}).started_inside);
    const std::string iid = game.world.get<Crate>(find_streamed(game.world, "game.ldtk#Field", "crate")).label;

    game.go_to({250, 10});
    const Entity coin = find_streamed(game.world, "game.ldtk#Cave", iid);
    EXPECT_EQ(game.position(coin).x, 248);
    game.world.despawn(coin);

    game.world.get<StreamAnchor>(game.player) = {.radius = 500, .depth = -1};
    game.go_to({10, 10});
    EXPECT_EQ(game.states(), ".A.");
    EXPECT_TRUE(stream_progress(game.world, glm::vec2{10, 10}, 0, -1).done());
    EXPECT_FALSE(stream_progress(game.world, glm::vec2{10, 10}).done());
    game.world.get<StreamAnchor>(game.player).depth = 0;
    game.go_to({10, 10});
    EXPECT_EQ(game.states(), "A.A");
    EXPECT_EQ(game.count<Coin>(), 0);
    EXPECT_THAT(game.log, IsEmpty());
}

TEST(StreamLdtk, AnEntityKeepsToItsDepthAndANewOneTakesTheAnchors) {
    using namespace kitloft::test::ldtk;
    const auto empty_level = [](const char* name, int x, int depth) {
        return level(
            name, entity_layer(""),
            R"("worldX": )" + std::to_string(x) + R"(, "worldY": 0, "worldDepth": )" + std::to_string(depth) + ",");
    };
    Files files{1};
    files.write("game.ldtk", project(empty_level("Cellar", 0, -1) + "," + empty_level("Field", 240, 0) + "," +
                                         empty_level("Road", 480, 0) + "," + empty_level("Sewer", 480, -1),
                                     R"("tilesets": [])", R"("worldLayout": "Free",)"));
    Game game{files, {.path = "game.ldtk"}};
    game.world.get<StreamAnchor>(game.player).depth = -1;
    game.go_to({10, 10});
    const Entity rat = game.world.spawn(Transform{{5, 5}}, Streamed{}, KeepsId{});
    const Entity key = game.world.spawn(Transform{{485, 5}}, Streamed{}, KeepsId{});
    game.step();
    game.world.get<Transform>(rat).position.x = 245;
    game.step();
    EXPECT_EQ(region_of(game.world, rat), "game.ldtk#Cellar");
    EXPECT_EQ(region_of(game.world, key), "game.ldtk#Sewer");
}

TEST(StreamScenes, PlacesTheChildrenOfEachSceneAndRemembersEachUseOfItApart) {
    Files files{1};
    files.write("land/camp.scene.json",
                R"({"kitloft_scene": 2, "components": {"Transform": {"position": [5, 0], "scale": [2, 2]}},
        "children": [
          {"id": "guard", "prefab": "../prefabs/guard.scene.json", "components": {"Transform": {"position": [10, 10]}},
           "relations": {"Owes": {"loot/coin": {"coins": 2}}}},
          {"id": "loot", "prefab": "loot.scene.json"}]})");
    files.write("land/loot.scene.json", R"({"kitloft_scene": 1,
        "children": [{"id": "coin", "components": {"Coin": {}, "Transform": {"position": [7, 7]}}}]})");
    files.write("land/two.world.json",
                "\xEF\xBB\xBF{\"kitloft_world\": 1, // Two camps.\r\n"
                R"("regions": [
        {"scene": "camp.scene.json", "position": [0, 0], "size": [100, 100]},
        {"scene": ".\\camp.scene.json", "position": [300, 0], "size": [100, 100]},]})");
    Game game{files, {.path = "land/two.world.json"}};
    const std::string second = "land/camp.scene.json@300,0";
    game.visit(3);
    EXPECT_EQ(game.region(1).name, second);
    const Entity guard = find_streamed(game.world, second, "guard");
    const Entity coin = find_streamed(game.world, second, "loot/coin");
    EXPECT_EQ(game.world.get<Transform>(guard), (Transform{.position = {325, 20}, .scale = {2, 2}}));
    EXPECT_FALSE(game.world.parent(guard));
    EXPECT_EQ(game.world.get<Guard>(guard).watches, find_streamed(game.world, guard, "lamp"));
    EXPECT_EQ(game.world.target<Owes>(guard), coin);
    EXPECT_EQ(game.world.get<WorldTransform>(coin).position(), glm::vec2(307, 7));

    game.world.despawn(coin);
    game.visit(0);
    EXPECT_EQ(game.count<Coin>(), 1);
    game.visit(3);
    EXPECT_EQ(game.count<Coin>(), 0);
    EXPECT_THAT(game.log, IsEmpty());
}

TEST(StreamScenes, StreamsIn3dByBoxesOrColumnsOfAnyHeight) {
    Files files{1};
    files.write("rock.scene.json", R"({"kitloft_scene": 1,
        "children": [{"id": "rock", "components": {"Crate": {}, "Transform3d": {"position": [1, 2, 3]}}}]})");
    files.write("hills.world.json", R"({"kitloft_world": 1, "regions": [
        {"scene": "rock.scene.json", "position": [0, 0, 0], "corner": [-50, 0, -50], "size": [100, 0, 100], "name": "plain"},
        {"scene": "rock.scene.json", "position": [0, 0, 200], "size": [100, 50, 100], "name": "cave"},
        {"scene": "rock.scene.json", "position": [0, 500, 200], "size": [100, 50, 100], "name": "cloud"}]})");
    Game game{files, {.path = "hills.world.json"}};
    const auto fly_to = [&](glm::vec3 position) {
        game.world.add(game.player, Transform3d{.position = position});
        wait_for_regions(game.world);
        EXPECT_TRUE(stream_progress(game.world, position).done());
        return game.states();
    };
    EXPECT_EQ(fly_to({-40, 9000, -40}), "A..");
    game.world.get<Transform3d>(find_streamed(game.world, "plain", "rock")).position = {10, 510, 210};
    EXPECT_EQ(fly_to({50, 20, 250}), ".A.");
    EXPECT_EQ(game.world.get<Transform3d>(find_streamed(game.world, "cave", "rock")).position, glm::vec3(1, 2, 203));
    game.load(game.save());
    EXPECT_EQ(fly_to({50, 520, 250}), "..A");
    EXPECT_EQ(game.count<Crate>(), 2);
    EXPECT_EQ(region_of(game.world, find_streamed(game.world, "plain", "rock")), "cloud");
    EXPECT_TRUE(list_regions(game.world).is_3d);
}

TEST(StreamScenes, AListMadeInCodeWorksAndAMistakeInItIsReported) {
    Files files{1};
    Game game{files};
    SceneWorld listed{{{.scene = "prefabs/crate.scene.json", .size = {100, 100, 0}}}};
    const Handle<SceneWorld> made = game.assets.insert("made.world.json", listed);
    std::vector<std::string> log;
    stream_world(game.world, game.assets, game.schema, "made.world.json",
                 {.log = {.sink = [&](LogLevel, std::string_view message) { log.emplace_back(message); }}});
    game.visit(0);
    EXPECT_EQ(game.count<Crate>(), 1);

    listed.regions.push_back({.scene = "prefabs/coin.scene.json"});
    EXPECT_EQ(game.assets.insert("made.world.json", listed), made);
    game.step(3);
    EXPECT_THAT(log, ElementsAre(HasSubstr(R"(made.world.json: regions[1]: its "size" must be over 0)")));
    EXPECT_EQ(game.states(), "A");
}

TEST(StreamScenes, AMistakeInTheFileNamesItsLineAndCause) {
    const auto listing = [](std::string_view regions) {
        return "{\"kitloft_world\": 1, \"regions\": [\n" + std::string{regions} + "]}";
    };
    const std::string good = R"({"scene": "a", "size": [1, 1], "name": "A"},)";
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"[]", "kitloft_world"},
             {R"({"kitloft_world": 2})", "newer Kitloft"},
             {R"({"kitloft_world": 1})", R"(no "regions")"},
             {listing("7"), ":2: regions[0]: expected an object"},
             {listing(R"({"size": [1, 1]})"), R"(:2: regions[0]: it has no "scene")"},
             {listing(R"({"scene": "a"})"), R"("size" must be over 0)"},
             {listing(R"({"scene": "a", "size": [1]})"), R"("size" must be [x, y] or [x, y, z])"},
             {listing(R"({"scene": "a", "size": [1e300, 1]})"), "over 1e9"},
             {listing(R"({"scene": "a", "position": [9e8, 0], "corner": [9e8, 0], "size": [1, 1]})"), "over 1e9"},
             {listing(R"({"scene": ".", "size": [1, 1]})"), R"(it has no "scene")"},
             {R"({"kitloft_world": 1.0})", R"(no "regions")"},
             {listing(R"({"scene": "a", "sise": [1, 1]})"), R"(there is no key "sise")"},
             {listing(good + R"({"scene": "a", "size": [1, 1, 1]})"), R"(regions[1]: "size" must be [x, y], as above)"},
             {listing(good + R"({"scene": "b", "size": [1, 1], "name": "a"})"), R"(is called "a" too)"}}) {
        const auto source = std::make_shared<MemorySource>();
        source->write("w.world.json", text);
        Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
        assets.mount(std::shared_ptr<Source>{source});
        add_scene_world_loader(assets);
        const Handle<SceneWorld> world = assets.load_now<SceneWorld>("w.world.json");
        ASSERT_TRUE(world.failed()) << text;
        EXPECT_THAT(world.error()->message, testing::AllOf(testing::StartsWith("w.world.json"), HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace land
