// An LDtk project's worlds and files: what is read when, reloading, errors and limits.

#include <algorithm>
#include <map>

#include <kitloft/assets/detail/tape.hpp>

#include "maps/ldtk.hpp"
#include "maps/maps.hpp"
#include "support/memory_cap.hpp"

namespace kitloft::test::ldtk {
namespace {

using testing::Field;
using testing::FieldsAre;

struct LdtkFiles : Tiled {
    Error cave_error(const std::string& text) {
        assets.free_unused();
        write("w.ldtk", text);
        const Handle<TileMap> cave = assets.load_now<TileMap>("w.ldtk#Cave");
        return cave.failed() ? *cave.error() : Error{"it loaded"};
    }

    /// Every file that the assets in the cache have read, as often as they have.
    std::vector<std::string> files_read() const {
        std::vector<std::string> files;
        for (const AssetInfo& asset : assets.list()) files.insert(files.end(), asset.files.begin(), asset.files.end());
        std::ranges::sort(files);
        return files;
    }

    static std::string cave_of(int id) { return level("Cave", tile_layer(tile(0, 0, id))); }
    static std::uint32_t first_id(const Handle<TileMap>& map) { return map->layers.at(0).cells.at(0, 0).gid() - 1; }
};

TEST_F(LdtkFiles, EachLayoutPlacesItsLevelsAndEachWorldHasALabel) {
    const auto world = [](const std::string& layout) {
        return R"(,{"identifier": ")" + layout + R"(", "worldLayout": ")" + layout + R"(", "levels": [)" +
               level(layout + "1", {}, R"("worldX": -1, "worldY": -1,)") + "," +
               level(layout + "2", {}, R"("worldX": 100, "worldY": -50, "worldDepth": 2,)") + "]}";
    };
    const std::string worlds = world("GridVania") + world("Free") + world("LinearHorizontal") + world("LinearVertical");
    const Handle<MapWorld> first =
        load<MapWorld>("w.ldtk", project("", "", R"("worlds": [)" + worlds.substr(1) + "],"));
    EXPECT_THAT(first->world_names, ElementsAre("GridVania", "Free", "LinearHorizontal", "LinearVertical"));
    EXPECT_THAT(first->maps()[1],
                FieldsAre("w.ldtk#GridVania2", "GridVania2", glm::ivec2(100, -50), glm::ivec2(24, 16), 2));
    EXPECT_EQ(assets.load_now<MapWorld>("w.ldtk#Free")->bounds(), (Rect{-1, -50, 125, 65}));
    EXPECT_EQ(assets.load_now<MapWorld>("w.ldtk#LinearHorizontal")->bounds(), (Rect{0, 0, 48, 16}));
    EXPECT_EQ(assets.load_now<MapWorld>("w.ldtk#LinearVertical")->maps()[1].rect(), (Rect{0, 16, 24, 16}));
    EXPECT_TRUE(assets.load_now<TileMap>("w.ldtk#linearvertical2").ready());
}

TEST_F(LdtkFiles, TheProjectIsReadOnceAndALevelsFileAndPicturesOnlyWhenItIsAskedFor) {
    write("w/Cave.ldtkl", cave_of(1));
    write("w/Hall.ldtkl", level("Hall"));
    const Handle<MapWorld> world = load<MapWorld>(
        "w.ldtk", project(level_in_file("Cave", "w/Cave.ldtkl") + "," + level_in_file("Hall", "w/Hall.ldtkl") + "," +
                          level_in_file("Lost", "w/Lost.ldtkl") + "," + level("Yard")));
    EXPECT_THAT(files_read(), ElementsAre("w.ldtk"));
    const AssetGroup levels = assets.load_all<TileMap>({"w.ldtk#Cave", "w.ldtk#Yard"});
    assets.wait();
    EXPECT_EQ(levels.progress().ready, 2U);
    EXPECT_THAT(files_read(), ElementsAre("t.png", "w.ldtk", "w/Cave.ldtkl"));
    EXPECT_THAT(assets.load_now<TileMap>("w.ldtk#Lost").error()->message,
                StartsWith("w.ldtk#Lost: w/Lost.ldtkl: no such file"));
}

TEST_F(LdtkFiles, SavingTheProjectOrALevelsFileReloadsItAndAHalfWrittenOneDoesNot) {
    write("w.ldtk", project(cave_of(1)));
    const Handle<TileMap> cave = assets.load_now<TileMap>("w.ldtk#Cave");
    save("w.ldtk", project(cave_of(2)));
    EXPECT_EQ(first_id(cave), 2U);
    save("w.ldtk", project(cave_of(3)).substr(0, 300));
    EXPECT_EQ(first_id(cave), 2U);
    // The editor may write the project before the level's file is there.
    save("w.ldtk", project(level_in_file("Cave", "c.ldtkl")));
    EXPECT_EQ(first_id(cave), 2U);
    save("c.ldtkl", cave_of(4));
    EXPECT_EQ(first_id(cave), 4U);
    save("c.ldtkl", cave_of(5).substr(0, 100));
    EXPECT_EQ(first_id(cave), 4U);
    save("c.ldtkl", cave_of(6));
    EXPECT_EQ(first_id(cave), 6U);
    EXPECT_EQ(cave.error(), nullptr);
}

TEST_F(LdtkFiles, ALevelThatWasMissingOrBrokenLoadsOnceTheProjectHasIt) {
    for (const std::string& before :
         {project(level("Hall")), project(level("Cave", tile_layer("{}"))), std::string{"{"}}) {
        assets.free_unused();
        write("w.ldtk", before);
        const Handle<TileMap> cave = assets.load_now<TileMap>("w.ldtk#Cave");
        EXPECT_TRUE(cave.failed());
        save("w.ldtk", project(cave_of(1)));
        EXPECT_TRUE(cave.ready()) << before;
    }
}

TEST_F(LdtkFiles, AProjectThatReloadsAtAnyMomentOfALevelsLoadGivesTheNewLevel) {
    for (int updates = 0; updates < 6; ++updates) {
        Assets slow{{.workers = 0, .update_allowance = {}}};
        slow.mount(std::shared_ptr<Source>{source});
        add_format_loaders(slow);
        write("w.ldtk", project(cave_of(1)));
        const Handle<MapWorld> world = slow.load_now<MapWorld>("w.ldtk");
        const Handle<TileMap> cave = slow.load<TileMap>("w.ldtk#Cave");
        for (int update = 0; update < updates; ++update) slow.update();
        write("w.ldtk", project(cave_of(12)));
        slow.reload_changed();
        slow.wait();
        EXPECT_EQ(first_id(cave), 12U) << updates;
    }
}

TEST_F(LdtkFiles, AReplayFinishesEachLevelInTheRecordedUpdate) {
    using detail::AssetTape;
    write("c.ldtkl", cave_of(1));
    write("w.ldtk", project(level_in_file("Cave", "c.ldtkl") + "," + level("Hall")));
    std::vector<std::vector<detail::TapeEvent>> tape;
    const auto play = [&](bool replaying) {
        Assets game{{.workers = 0, .update_allowance = std::chrono::microseconds{replaying ? 1'000'000 : 0}}};
        game.mount(std::shared_ptr<Source>{source});
        add_format_loaders(game);
        if (!replaying) AssetTape::record(game);
        AssetGroup levels;
        std::vector<std::size_t> ready;
        for (std::size_t step = 0; step < 12; ++step) {
            if (replaying) AssetTape::cue(game, tape[step]);
            if (step == 0) levels = game.load_all<TileMap>({"w.ldtk#Cave", "w.ldtk#Hall"});
            game.update();
            ready.push_back(levels.progress().ready);
            if (!replaying) tape.push_back(AssetTape::take(game));
        }
        EXPECT_THAT(AssetTape::mismatches(game), FieldsAre("", ""));
        return ready;
    };
    const std::vector<std::size_t> recorded = play(false);
    EXPECT_EQ(recorded.front(), 0U);
    EXPECT_EQ(recorded.back(), 2U);
    EXPECT_EQ(play(true), recorded);
}

TEST_F(LdtkFiles, LevelsThatShareANameAreLoadedByIid) {
    const Handle<MapWorld> world =
        load<MapWorld>("w.ldtk", project(level("Cave", {}, R"("iid": "one",)") + "," + cave_of(1)));
    EXPECT_THAT(world->maps(),
                ElementsAre(Field(&WorldMap::path, "w.ldtk#one"), Field(&WorldMap::path, "w.ldtk#iid-Cave")));
    EXPECT_EQ(first_id(assets.load_now<TileMap>("w.ldtk#iid-Cave")), 1U);
    EXPECT_THAT(assets.load_now<TileMap>("w.ldtk#Cave").error()->message,
                HasSubstr(R"(several levels are called "Cave")"));
}

TEST_F(LdtkFiles, AProjectIsNotOneMapAndAFolderOfMapsLeavesItOut) {
    EXPECT_THAT(error<TileMap>("maps/w.ldtk", project(level("Cave"))).message,
                HasSubstr("Name a level, as in w.ldtk#"));
    EXPECT_THAT(assets.load_folder<TileMap>("maps").handles(), IsEmpty());
}

TEST_F(LdtkFiles, AProjectMayBeSavedAsJson) {
    write("maps/w.json", project(cave_of(1)));
    const Handle<TileMap> cave = assets.load_now<TileMap>("maps/w.json#Cave");
    ASSERT_TRUE(cave.ready());
    EXPECT_EQ(first_id(cave), 1U);
    save("maps/w.json", project(cave_of(2)));
    EXPECT_EQ(first_id(cave), 2U);
    EXPECT_EQ(assets.load_now<MapWorld>("maps/w.json#World")->maps()[0].path, "maps/w.json#Cave");
    EXPECT_THAT(assets.load_now<TileMap>("maps/w.json").error()->message, HasSubstr("Name a level, as in w.json#"));
    EXPECT_THAT(assets.load_folder<MapWorld>("maps").handles(), IsEmpty());
}

TEST_F(LdtkFiles, ALevelsOwnFileSaysToGoThroughItsProject) {
    EXPECT_THAT(error<TileMap>("maps/Cave.ldtkl", cave_of(1)).message, HasSubstr("as in game.ldtk#Level_0"));
    EXPECT_THAT(assets.load_folder<TileMap>("maps").handles(), IsEmpty());
}

TEST_F(LdtkFiles, ItIsTheSameHoweverItIsSaved) {
    for (const std::string& text : as_people_save_it(project(cave_of(3)))) {
        assets.free_unused();
        write("w.ldtk", text);
        EXPECT_EQ(first_id(assets.load_now<TileMap>("w.ldtk#Cave")), 3U);
    }
}

TEST_F(LdtkFiles, ErrorsSayWhereAndWhy) {
    const std::map<std::string, std::string> causes{
        {project(level("Hall")), R"(there is no label "Cave". The file has Hall)"},
        {R"({"levels": []})", "this is not an LDtk project"},
        {project("", "", R"("jsonVersion": "0.8.1",)"), "0.9 is the oldest"},
        {project(level("Cave", tile_layer("\n" + tile(0, 0, 1, R"("px": [1],)")))),
         "w.ldtk:4: the key \"px\" is given twice"},
        {project(level("Cave", tile_layer(R"({"px": [1], "t": 0})"))),
         R"(w.ldtk:3: "px" is an array, but must be a list of 2 numbers)"},
        {project(level("Cave", tile_layer(tile(0, 0, 1, R"("f": 4,)")))),
         R"("f" is 4, but must be a whole number from 0 to 3)"},
        {project(level("Cave", layer("IntGrid", R"("intGridCsv": [1, 2],)"))),
         "must be 3 x 2 whole numbers, and has 2"},
        {project(level("Cave", layer("Sound", ""))), "one of: Entities, IntGrid, Tiles, AutoLayer"},
        {project(level_in_file("Cave", "t.png")), "t.png: this is not an LDtk level"},
    };
    for (const auto& [text, cause] : causes) EXPECT_THAT(cave_error(text).message, HasSubstr(cause));
}

TEST_F(LdtkFiles, ASmallFileCannotAskForMuchMemory) {
    const support::MemoryCap cap{64};
    const std::string vast = R"("__cWid": 16000000, "__cHei": 16000000,)";
    EXPECT_EQ(cave_error(project(level("Cave", tile_layer(tile(80000, 80000, 1), vast)))).message, "it loaded");
    EXPECT_THAT(cave_error(project(level("Cave", layer("IntGrid", vast + R"("intGridCsv": [],)")))).message,
                HasSubstr("FormatLimits::map_cells"));

    Files strict{{.map_expansion_bytes = 1 << 20}};
    const std::string name(10'000, 'n');
    std::string zeros = "0";
    std::string references = reference("a", "far");
    for (int count = 0; count < 10'000; ++count) {
        zeros += ",0";
        references += ',' + reference("a", "far");
    }
    const std::string tagged =
        R"("tilesets": [)" +
        tileset(R"("enumTags": [{"enumValueId": ")" + name + R"(", "tileIds": [)" + zeros + "]}],") + "]";
    const std::string referring =
        level("Cave", entity_layer(entity("A", "a", 0, field("r", "Array<EntityRef>", '[' + references + ']'))));
    for (const std::string& text :
         {project(level("Cave"), tagged), project(referring + ',' + level(name, {}, R"("iid": "iid-far",)"))}) {
        strict.assets.free_unused();
        strict.write("w.ldtk", text);
        EXPECT_THAT(strict.assets.load_now<TileMap>("w.ldtk#Cave").error()->message,
                    HasSubstr("FormatLimits::map_expansion_bytes"));
    }
}

TEST_F(LdtkFiles, TheBudgetCountsTheProjectsTextAndTheLevelsTiles) {
    std::string tiles = tile(0, 0, 1);
    for (int count = 0; count < 1000; ++count) tiles += ',' + tile(0, 0, 1);
    const std::string text = project(level("Cave", tile_layer(tiles)));
    write("w.ldtk", text);
    const Handle<TileMap> cave = assets.load_now<TileMap>("w.ldtk#Cave");
    std::map<std::string, std::size_t> sizes;
    for (const AssetInfo& asset : assets.list()) sizes[asset.path] = asset.size_bytes;
    EXPECT_THAT(sizes["w.ldtk"], AllOf(testing::Gt(text.size()), testing::Lt(text.size() + 8000)));
    EXPECT_THAT(sizes["w.ldtk#Cave"],
                AllOf(testing::Gt(1000 * sizeof(ExtraTile)), testing::Lt(1100 * sizeof(ExtraTile))));
}

}  // namespace
}  // namespace kitloft::test::ldtk
