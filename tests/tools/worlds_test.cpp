#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "maps/ldtk.hpp"
#include "tools/run_command.hpp"
#include "tools/written_picture.hpp"

namespace kitloft::test::ldtk {
namespace {

struct Worlds : testing::Test {
    Worlds() {
        folder.write("a/t.png", png_of(Image::filled(32, 32, tile_color)));
        folder.write("a/w/Hall.ldtkl", level("Hall", entity_layer(entity("Coin", "c")) + "," +
                                                         layer("IntGrid", R"("intGridCsv": [0, 1, 1, 0, 0, 0],)")));
        const std::string cave = level("Cave", tile_layer(tile(0, 0, 1) + "," + tile(0, 0, 2)),
                                       R"("__bgColor": "#0000ff", "bgRelPath": "t.png",)");
        folder.write("a/w.ldtk", project("", R"("tilesets": [)" + tileset() + "]",
                                         R"("worlds": [
            {"identifier": "Upper", "worldLayout": "LinearHorizontal", "levels": [)" +
                                             level("Yard", {}, R"("__bgColor": "#0000ff",)") + "," + cave + R"(]},
            {"identifier": "Lower", "levels": [)" +
                                             level_in_file("Hall", "w/Hall.ldtkl") + "]}],"));
        for (const char* name : {"a/m0_0.tmx", "a/m2_1.tmx"}) {
            folder.write(
                name,
                R"(<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8">
                <image source="t.png"/></tileset><layer><data encoding="csv">1</data></layer></map>)");
        }
        folder.write(
            "a/t.world",
            R"({"patterns": [{"regexp": "m(\\d)_(\\d)\\.tmx", "multiplierX": 8, "multiplierY": 8, "offsetX": -4}]})");
    }

    [[nodiscard]] nlohmann::json json_from(std::vector<std::string> arguments, int status = 0) const {
        arguments.emplace_back("--json");
        const support::Outcome outcome = support::run_kitloft(folder, arguments);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    [[nodiscard]] Image rendered(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        return picture_written_by(folder, arguments);
    }

    static constexpr Color tile_color{200, 10, 20, 255};
    support::TempFolder folder;
};

TEST_F(Worlds, InspectCountsAllWorldsOrWhatALabelNames) {
    const auto counts = [this](const char* path) {
        const nlohmann::json facts = json_from({"inspect", path});
        return std::vector<int>{facts.at("levels"), facts.at("entities"), facts.at("tiles"), facts.at("int_cells")};
    };
    EXPECT_THAT(counts("a/w.ldtk"), ElementsAre(3, 1, 2, 2));
    EXPECT_THAT(counts("a/w.ldtk#Upper"), ElementsAre(2, 0, 2, 0));
    EXPECT_EQ(json_from({"inspect", "a/w.ldtk#Hall"}).at("int_cells"), 2);
    const nlohmann::json world = json_from({"inspect", "a/t.world"});
    EXPECT_EQ(world.at("maps"), 2);
    EXPECT_EQ(world.at("min"), nlohmann::json({-4, 0, 0}));
    EXPECT_EQ(world.at("max"), nlohmann::json({20, 16, 0}));
    EXPECT_EQ(json_from({"inspect", "a/t.world#m2_1"}).at("tiles"), 1);
    EXPECT_THAT(support::run_kitloft(folder, {"inspect", "a/t.world#m9"}).err, HasSubstr("The file has m0_0, m2_1"));
}

TEST_F(Worlds, AProjectSavedAsJsonIsKnownByItsContents) {
    folder.write("C#/p.json", project(level("Cave", entity_layer(entity("Coin", "c")))));
    EXPECT_EQ(json_from({"inspect", "C#/p.json"}).at("kind"), "ldtk");
    EXPECT_EQ(json_from({"inspect", "C#/p.json#Cave"}).at("kind"), json_from({"inspect", "a/w.ldtk#Cave"}).at("kind"));
    EXPECT_EQ(json_from({"check", "C#"}).at("unknown"), 0);
    EXPECT_THAT(support::run_kitloft(folder, {"inspect", "a/w/Hall.ldtkl"}).err, HasSubstr("as in game.ldtk#Level_0"));
}

TEST_F(Worlds, CheckLoadsEveryLevelAndMap) {
    const nlohmann::json whole = json_from({"check", "a"});
    EXPECT_EQ(whole.at("side_files"), 1);
    EXPECT_EQ(whole.at("unknown"), 0);
    folder.write("a/w/Hall.ldtkl", level("Hall", tile_layer("{}")));
    folder.write("a/t.world", R"({"maps": [{"fileName": "gone.tmx", "width": 8, "height": 8}]})");
    const nlohmann::json report = json_from({"check", "a"}, 1);
    std::vector<std::string> problems;
    for (const nlohmann::json& problem : report.at("problems"))
        problems.push_back(problem.value("kind", "") + ' ' + problem.value("file", "") + ':' +
                           to_string(problem.value("line", 0)));
    EXPECT_THAT(problems, testing::UnorderedElementsAre("missing t.world:1", "broken w/Hall.ldtkl:2"));
}

TEST_F(Worlds, CheckPassesOverAGamesOwnWorldButNotADamagedOne) {
    folder.write("own/save.world", std::string{"WRLD\1\0\0\0", 8});
    folder.write("own/island.world", R"({"world": {"chunks": [1, 2]}})");
    folder.write("own/new.world", R"({"onlyShowAdjacentMaps": false, "type": "world"})");
    const nlohmann::json report = json_from({"check", "own"});
    EXPECT_EQ(report.at("unknown"), 2);
    EXPECT_EQ(report.at("loaded"), 1);
    EXPECT_THAT(support::run_kitloft(folder, {"inspect", "own/save.world"}).err,
                HasSubstr("own/save.world: this is not a Tiled world"));
    for (const char* damaged : {"", R"({"maps": [{"fileN)", R"({"patterns": [)"}) {
        folder.write("own/new.world", damaged);
        EXPECT_EQ(json_from({"check", "own"}, 1).at("failed"), 1) << damaged;
    }
}

#if KITLOFT_HAS_PACK
TEST_F(Worlds, PatternsAndLevelFilesWorkFromAPack) {
    ASSERT_EQ(support::run_kitloft(folder, {"pack", "a", "-o", "a.zip"}).status, 0);
    EXPECT_EQ(json_from({"inspect", "t.world", "--root", "a.zip"}).at("maps"), 2);
    EXPECT_EQ(json_from({"inspect", "w.ldtk", "--root", "a.zip"}).at("entities"), 1);
}
#endif

TEST_F(Worlds, RenderLaysAWorldOutOrShowsOnlyALevelsTiles) {
    constexpr Color nothing{0, 0, 0, 0};
    const Image cave = rendered({"a/w.ldtk#Cave", "--no-objects"});
    EXPECT_EQ(glm::ivec2(cave.width, cave.height), glm::ivec2(24, 16));
    EXPECT_EQ(std::ranges::count(cave.pixels, tile_color), 64);
    EXPECT_EQ(std::ranges::count(cave.pixels, nothing), 24 * 16 - 64);

    const Image upper = rendered({"a/w.ldtk"});
    ASSERT_EQ(upper.width, 48);
    EXPECT_EQ(upper.at(23, 15), (Color{0, 0, 255, 255}));
    EXPECT_EQ(upper.at(47, 15), tile_color);

    const Image tiled = rendered({"a/t.world"});
    ASSERT_EQ(glm::ivec2(tiled.width, tiled.height), glm::ivec2(24, 16));
    EXPECT_THAT((std::array{tiled.at(0, 0), tiled.at(8, 0), tiled.at(16, 8)}),
                ElementsAre(tile_color, nothing, tile_color));
}

}  // namespace
}  // namespace kitloft::test::ldtk
