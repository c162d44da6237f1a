#include <functional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "tools/run_command.hpp"
#include "tools/written_picture.hpp"

namespace kitloft::test {
namespace {

struct StreamedWorlds : testing::Test {
    static constexpr Color grass{10, 200, 20, 255};
    static constexpr Color gold{240, 200, 0, 255};
    static constexpr Color outline{128, 136, 156, 255};
    static constexpr Color failure{255, 72, 64, 255};

    StreamedWorlds() {
        folder.write("a/grass.png", png_of(Image::filled(8, 8, grass)));
        folder.write("a/gold.png", png_of(Image::filled(4, 4, gold)));
        write_field("a/s/field.scene.json", "grass");
        write_field("a/s/mine.scene.json", "gold");
        write_world(R"({"scene": "s/field.scene.json", "position": [-8, 0], "size": [8, 8]},
                       {"scene": "s/mine.scene.json", "position": [8, 4], "size": [4, 4], "name": "mine"})");
        folder.write("a/m.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="grass.png"/></tileset>
            <layer><data encoding="csv">1</data></layer>
            <objectgroup><object id="1" type="Coin" x="4" y="4"><properties>
              <property name="Coin.worth" type="int" value="3"/><property name="glint/Lit.on" type="bool" value="true"/>
              <property name="Spite.level" type="int" value="1"/></properties></object></objectgroup></map>)");
    }

    /// It has components that only the game knows, and an anchor and a camera, which the command must not obey.
    void write_field(const std::string& path, const std::string& picture) const {
        folder.write(path, R"({"kitloft_scene": 1, "children": [{"components": {"Mine": {"a": 1},
            "kitloft.StreamAnchor": {"radius": 1e6}, "Sprite": {"origin": [0, 0], "image": "../)" +
                               picture + R"(.png"}}}, {"components": {"Camera": {"background": "#ffffff"}}}]})");
    }

    void write_world(const std::string& regions) const {
        folder.write("a/w.world.json",
                     "// Ours may have comments.\n"
                     R"({"kitloft_world": 1, "regions": [)" +
                         regions + "]}");
    }

    /// A JSON list's elements, for 64 by 64 cells of 8 units.
    static std::string grid(const std::function<nlohmann::json(int x, int y)>& cell) {
        std::string all;
        for (int index = 0; index < 64 * 64; ++index)
            all.append(index > 0 ? "," : "").append(cell(index % 64 * 8, index / 64 * 8).dump());
        return all;
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& arguments) const {
        return support::run_kitloft(folder, arguments);
    }

    static std::vector<std::string> viewing(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"view", "--frames", "3", "--screenshot", "out.png"});
        return arguments;
    }

    [[nodiscard]] Image viewed(std::vector<std::string> arguments) const {
        return picture_written_by(folder, viewing(std::move(arguments)));
    }

    static std::ptrdiff_t count(const Image& image, Color color) { return std::ranges::count(image.pixels, color); }

    [[nodiscard]] std::vector<std::string> problems() const {
        const nlohmann::json report = nlohmann::json::parse(run({"check", "a", "--json"}).out);
        std::vector<std::string> found;
        for (const nlohmann::json& problem : report.at("problems"))
            found.push_back(problem.value("kind", "") + ' ' + problem.value("file", ""));
        return found;
    }

    support::TempFolder folder;
};

TEST_F(StreamedWorlds, InspectDescribesAWorldOfScenes) {
    EXPECT_EQ(nlohmann::json::parse(run({"inspect", "a/w.world.json", "--json"}).out), nlohmann::json::parse(R"(
        {"kind": "scene_world", "dimensions": 2, "regions": 2, "min": [-8, 0, 0], "max": [12, 8, 0], "scenes": 2,
         "scene_names": ["s/field.scene.json", "s/mine.scene.json"]})"));
    write_world(R"({"scene": "s/field.scene.json"})");
    EXPECT_THAT(run({"inspect", "a/w.world.json"}), testing::FieldsAre(1, "", HasSubstr("w.world.json:2: regions[0]")));
}

TEST_F(StreamedWorlds, CheckNamesEachFaultyRegionOnce) {
    EXPECT_THAT(problems(), testing::IsEmpty());
    folder.write("a/s/cut.scene.json", "{");
    folder.write("a/s/camp.scene.json", R"({"kitloft_scene": 1, "children": [{"prefab": "tent.scene.json"}]})");
    std::string regions;
    for (const char* name : {"gone", "gone", "cut", "camp", "Field"})
        regions.append(regions.empty() ? "" : ",").append(R"({"size": [1, 1], "scene": "s/)").append(name) +=
            ".scene.json\"}";
    write_world(regions);
    EXPECT_THAT(problems(), testing::UnorderedElementsAre("missing w.world.json", "miscased w.world.json",
                                                          "broken s/cut.scene.json", "missing s/camp.scene.json"));
}

TEST_F(StreamedWorlds, AnotherFileWithThatEndingIsWhatItWas) {
    folder.write("a/w.world.json", R"({"chunks": [1, 2]})");
    EXPECT_THAT(problems(), testing::IsEmpty());
    folder.write("a/w.world.json", R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []})");
    EXPECT_THAT(run({"inspect", "a/w.world.json"}).out, HasSubstr("tile_map"));
}

TEST_F(StreamedWorlds, RenderDrawsEveryRegionInItsPlaceOrSaysWhichFailed) {
    const Image whole = picture_written_by(folder, {"render", "a/w.world.json", "-o", "out.png"});
    ASSERT_EQ(glm::ivec2(whole.width, whole.height), glm::ivec2(20, 8));
    EXPECT_THAT((std::array{count(whole, grass), count(whole, gold), count(whole, {0, 0, 0, 0})}),
                ElementsAre(64, 16, 80));
    EXPECT_EQ(whole.at(16, 4), gold);
    EXPECT_THAT(run({"render", "a/w.world.json", "-o", "a/gold.png"}).err, HasSubstr("left as it is"));
    EXPECT_THAT(run({"view", "a/w.world.json", "--frames", "1", "--screenshot", "a/gold.png"}).err,
                HasSubstr("left as it is"));

    write_world(R"({"scene": "s/gone.scene.json", "size": [8, 8]})");
    EXPECT_THAT(run({"render", "a/w.world.json", "-o", "out.png"}),
                testing::FieldsAre(1, "", HasSubstr("a/s/gone.scene.json")));
}

TEST_F(StreamedWorlds, ViewShowsAllOfASmallWorldOrStartsOverOneRegion) {
    const Image whole = viewed({"a/w.world.json"});
    EXPECT_GT(count(whole, gold), 10'000);
    EXPECT_EQ(count(whole, grass), 4 * count(whole, gold));
    EXPECT_EQ(count(whole, outline), 0);
    const Image mine = viewed({"a/w.world.json", "--region", "mine"});
    EXPECT_EQ(mine.at(mine.width / 2, mine.height / 2), gold);
    EXPECT_EQ(run(viewing({"a/w.world.json", "--region", "moon"})).status, 2);
    EXPECT_EQ(run(viewing({"a/gold.png", "--region", "mine"})).status, 2);
}

TEST_F(StreamedWorlds, ViewLoadsOnlyTheMiddleOfALargeWorldAndOutlinesTheRest) {
    write_world(grid([](int x, int y) {
        // Those along the top would fail, if they were read.
        return nlohmann::json{
            {"scene", y == 0 ? "gone.scene.json" : "s/field.scene.json"}, {"position", {x, y}}, {"size", {8, 8}}};
    }));
    folder.write("a/t.world",
                 R"({"maps": [)" + grid([](int x, int y) {
                     return nlohmann::json{
                         {"fileName", y == 0 ? "gone.tmx" : "m.tmx"}, {"x", x}, {"y", y}, {"width", 8}, {"height", 8}};
                 }) + "]}");
    for (const char* file : {"a/w.world.json", "a/t.world"}) {
        // A unit is a pixel at that size. The marker of each map's coin covers some of its grass.
        const Image shown = viewed({file});
        EXPECT_THAT(count(shown, grass), testing::AllOf(testing::Gt(256 * 16), testing::Le(256 * 64))) << file;
        EXPECT_GT(count(shown, outline), 10'000) << file;
    }
}

TEST_F(StreamedWorlds, ViewLoadsFewerRegionsIfTheyAreHeavy) {
    // Each holds a picture of 16 MiB that is never drawn, beside the grass that is.
    const std::string heavy = blank_png(2048, 2048);
    std::string regions;
    for (int index = 0; index < 40; ++index) {
        const std::string name = std::to_string(index);
        folder.write("a/" + name + ".png", heavy);
        folder.write("a/" + name + ".scene.json", R"({"kitloft_scene": 1, "children": [
            {"components": {"Sprite": {"image": "grass.png", "origin": [0, 0]}}},
            {"components": {"Sprite": {"visible": false, "image": ")" +
                                                      name + R"(.png"}}}]})");
        const nlohmann::json region{{"scene", name + ".scene.json"}, {"position", {index * 8, 0}}, {"size", {8, 8}}};
        regions.append(index > 0 ? "," : "").append(region.dump());
    }
    write_world(regions);
    constexpr int pixels_each = 24 * 24;
    EXPECT_EQ(count(viewed({"a/w.world.json"}), grass), 16 * pixels_each);
}

TEST_F(StreamedWorlds, ViewMarksAFailedRegionAndShowsTheOthers) {
    folder.write("a/t.world", R"({"maps": [{"fileName": "m.tmx", "width": 8, "height": 8},
                                           {"fileName": "gone.tmx", "x": 8, "width": 8, "height": 8}]})");
    EXPECT_THAT(run(viewing({"a/t.world"})), testing::FieldsAre(1, "", HasSubstr("a/gone.tmx")));
    Files files;
    files.assets.mount(folder.text_path());
    const Handle<Image> shown = files.assets.load_now<Image>("out.png");
    ASSERT_TRUE(shown.ready());
    EXPECT_GT(count(*shown, failure), 1000);
    EXPECT_GT(count(*shown, grass), 100'000);
}

TEST_F(StreamedWorlds, ViewShowsObjectsAsPrefabsWhateverComponentsTheyName) {
    folder.write("a/t.world", R"({"maps": [{"fileName": "m.tmx", "width": 8, "height": 8}]})");
    folder.write("a/prefabs/coin.scene.json", R"({"kitloft_scene": 1, "children": [{"id": "glint"}],
                                                  "components": {"Coin": {}, "Sprite": {"image": "../gold.png"}}})");
    EXPECT_EQ(count(viewed({"a/t.world"}), gold), 0);
    const Image shown = viewed({"a/t.world", "--prefabs", "a/prefabs"});
    EXPECT_GT(count(shown, gold), 10'000);
    EXPECT_EQ(count(shown, grass), 3 * count(shown, gold));
    EXPECT_THAT(run(viewing({"a/t.world", "--prefabs", "a/none"})), testing::FieldsAre(1, "", HasSubstr("a/none")));
#if KITLOFT_HAS_PACK
    ASSERT_EQ(run({"pack", "a", "-o", "a.zip", "--cook"}).status, 0);
    EXPECT_EQ(viewed({"t.world", "--prefabs", "prefabs", "--root", "a.zip"}), shown);
    EXPECT_EQ(viewed({"w.world.json", "--root", "a.zip"}), viewed({"a/w.world.json"}));
#endif
}

TEST_F(StreamedWorlds, AWorldOfModelsIsFlownOverAndRendered) {
    folder.write("a/floor.obj", "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4\n");
    folder.write("a/floor.scene.json",
                 R"({"kitloft_scene": 1, "children": [{"components": {"ModelInstance": {"model": "floor.obj"}}}]})");
    const auto floor = [](int x, int z) {
        return nlohmann::json{{"scene", "floor.scene.json"}, {"position", {x, 0, z}}, {"size", {8, 0, 8}}};
    };
    write_world(floor(0, 0).dump());
    const Image one = picture_written_by(folder, {"render", "a/w.world.json", "-o", "out.png"});
    EXPECT_GT(std::ranges::count(one.pixels, 255, &Color::a), 100'000);

    write_world(grid(floor));
    const Image many = viewed({"a/w.world.json"});
    EXPECT_EQ(many.at(many.width / 2, many.height / 2), one.at(one.width / 2, one.height / 2));
    EXPECT_GT(count(many, outline), 10'000);
}

}  // namespace
}  // namespace kitloft::test
