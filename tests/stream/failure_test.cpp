// Files that are missing or broken, and saves that do not finish.

#include <filesystem>
#include <functional>
#include <random>

#include "land.hpp"

#ifdef __linux__
#include <csignal>

#include <sys/resource.h>
#include <unistd.h>
#endif

namespace land {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Breakage {
    const char* cause;
    std::function<void(Files&)> apply;
};

std::vector<Breakage> breakages() {
    return {{"r1_0.tmx", [](Files& files) { std::filesystem::remove(files.folder.path(map_name(1))); }},
            {"r1_0.tmx", [](Files& files) { files.write(map_name(1), map_of(Files::usual_objects()).substr(0, 500)); }},
            {"property \"weight\"",
             [](Files& files) {
                 files.write(map_name(1), map_of(object(1, "Coin", 1, 1) +
                                                 object(2, "Crate", 1, 1, property("weight", "string", "much"))));
             }},
            {"dragon.scene.json", [](Files& files) {
                 files.write("prefabs/dragon.scene.json", "{");
                 files.write(map_name(1), map_of(Files::usual_objects() + object(9, "Dragon", 1, 1)));
             }}};
}

TEST(StreamFailure, ABrokenRegionIsReportedOnceAndLeftEmptyAndItsMemoryIsKept) {
    for (const Breakage& breakage : breakages()) {
        SCOPED_TRACE(breakage.cause);
        Files files;
        Game before{files};
        before.visit(1);
        before.world.despawn(before.find(1, "1"));
        before.visit(5);
        breakage.apply(files);

        Game game{files};
        game.load(before.save());
        for (int visit = 0; visit < 3; ++visit) {
            game.go_to({100, 50});
            game.step(3);
            EXPECT_EQ(game.states(), "AX......");
            EXPECT_EQ(game.count<Coin>(), 1);
            EXPECT_EQ(stream_progress(game.world, game.player).failed, 1);
            EXPECT_TRUE(stream_progress(game.world, game.player).done());
            if (visit == 0) game.world.get<Transform>(game.find(0, "2")).position = {150, 50};
            game.visit(5);
            game.assets.free_unused();
        }
        EXPECT_THAT(game.log, ElementsAre(HasSubstr(breakage.cause)));
        EXPECT_EQ(std::ranges::count(game.events, "failed r1_0.tmx"), 1);
        EXPECT_THAT(game.region(1).error, HasSubstr(breakage.cause));

        game.load(game.save());
        game.visit(1);
        files.write(map_name(1), map_of(Files::usual_objects()));
        game.reload();
        EXPECT_EQ(game.states(), ".A......");
        EXPECT_EQ(game.count<Coin>(), 0);
        EXPECT_EQ(game.count<Crate>(), 2);
        EXPECT_EQ(game.region(1).error, "");
    }
}

TEST(StreamFailure, ARegionThatWasSavedAwakeAndWhoseFileHasGoneIsEmptiedAndRemembered) {
    Files files;
    Game before{files};
    before.visit(0);
    before.world.get<Crate>(before.find(0, "2")).weight = 1;
    std::filesystem::remove(files.folder.path(map_name(0)));
    Game game{files};
    game.load(before.save());
    game.visit(0);
    EXPECT_EQ(game.states(), "X.......");
    EXPECT_EQ(game.count<Crate>(), 0);

    files.write(map_name(0), map_of(Files::usual_objects()));
    game.reload();
    EXPECT_EQ(game.world.get<Crate>(game.find(0, "2")).weight, 1);
    EXPECT_EQ(game.world.get<Level>(game.find(0, ".")).map.path(), map_name(0));
}

TEST(StreamFailure, AMissingWorldIsReportedOnce) {
    Files files;
    Game game{files, {.path = "nowhere.world"}};
    game.visit(0);
    game.step(3);
    EXPECT_THAT(game.events, ElementsAre("failed nowhere.world"));
    EXPECT_THAT(game.log, ElementsAre(HasSubstr("nowhere.world")));
    EXPECT_EQ(stream_progress(game.world, game.player).failed, 1);
    EXPECT_THAT(list_regions(game.world).error, HasSubstr("nowhere.world"));
}

/// Edits a saved game, and has it go unchecked.
std::string edited(std::string saved, std::string_view from, std::string_view to) {
    saved.replace(saved.find(from), from.size(), to);
    return saved.substr(0, saved.rfind('\n') + 1) + R"({"end":"unchecked"})";
}

TEST(StreamFailure, AMemoryThatCannotBeReadFailsItsRegionAndIsSavedAgainAsItWas) {
    Files files;
    Game before{files};
    before.visit(0);
    before.world.get<Crate>(before.find(0, "2")).weight = 4321;
    before.visit(5);
    for (const auto& [from, to, cause] : {std::tuple{R"({\"format\":1)", R"({\"format\":2)", "newer Kitloft"},
                                          {R"(\"Crate\",1)", R"(\"Crate\",7)", "version 7"},
                                          {"4321", R"(\"heavy\")", "Crate.weight"},
                                          {R"(\"key\")", R"(\"yek\")", "damaged"}}) {
        Game game{files};
        game.load(edited(before.save(), from, to));
        game.visit(0);
        EXPECT_EQ(game.states(), "X.......");
        EXPECT_THAT(game.log, ElementsAre(testing::AllOf(HasSubstr("r0_0.tmx: cannot read what"), HasSubstr(cause))));
        EXPECT_THAT(game.save(), HasSubstr(to));
    }
}

TEST(StreamFailure, AnEarlierSaveMendsARegionWhoseMemoryWasDamaged) {
    Files files;
    Game game{files};
    game.visit(0);
    game.world.get<Crate>(game.find(0, "2")).weight = 4321;
    game.visit(5);
    const std::string whole = game.save();
    game.load(edited(whole, "4321", "{"));
    game.visit(0);
    ASSERT_EQ(game.states(), "X.......");
    game.load(whole);
    EXPECT_EQ(game.region(0).error, "");
    game.visit(0);
    EXPECT_EQ(game.states(), "A.......");
}

TEST(StreamFailure, ASaveWithAnyOfItsWordsInAnothersPlaceIsRefusedOrSettles) {
    Files files{3};
    Game game{files, {.stream = {.entities_per_step = 1}}};
    game.visit(0);
    game.world.set_resource(Quest{{game.find(0, "3/lamp"), game.find(0, "2")}});
    game.world.relate(game.find(0, "1"), game.find(0, "2"), Owes{1});
    game.visit(1);
    game.world.get<Transform>(game.find(1, "3")).position.x = 10;
    game.step();
    const std::string saved = game.save();

    // Ids and keys are swapped for others of their kind, and phases for each other.
    std::vector<std::vector<std::string>> kinds{{"asleep", "spawning", "awake", "recording", "clearing"}, {}, {}};
    for (std::size_t start = saved.find('"'); start != std::string::npos; start = saved.find('"', start + 1)) {
        const std::string word = saved.substr(start + 1, saved.find_first_of("\"\\", start + 1) - start - 1);
        if (word.starts_with('#')) kinds[1].push_back(word);
        if (word.ends_with("v1") || word.ends_with("v2")) kinds[2].push_back(word);
    }
    std::mt19937 random{1};
    int loaded = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const std::vector<std::string>& words = kinds[random() % kinds.size()];
        const std::string from = '"' + words[random() % words.size()];
        const std::size_t place = saved.find(from, random() % saved.size());
        if (place == std::string::npos) continue;
        const std::string damaged =
            saved.substr(0, place) + edited(saved.substr(place), from, '"' + words[random() % words.size()]);
        if (!decode_world(game.world, game.schema, game.assets, damaged)) continue;
        ++loaded;
        for (const float radius : {500.0F, 0.0F, 500.0F}) {
            const Entity anchor = game.world.spawn(Transform{{150, 300}}, StreamAnchor{.radius = radius});
            wait_for_regions(game.world);
            EXPECT_THAT(game.states(), testing::Not(testing::AnyOf(HasSubstr("l"), HasSubstr("w"), HasSubstr("f"))));
            game.world.despawn(anchor);
        }
    }
    EXPECT_GT(loaded, 30);
}

#ifdef __linux__

/// A game whose regions all have a long memory on the disk, and that has been saved once.
class StreamSaveDeathTest : public testing::Test {
protected:
    void SetUp() override {
        game.visit(0);
        game.world.despawn(game.find(0, "1"));
        ASSERT_TRUE(save_world(game.world, game.schema, path));
        for (int column = 0; column < 8; ++column) {
            game.visit(column);
            game.world.get<Crate>(game.find(column, "2")).label.assign(100'000, 'x');
        }
    }

    void expect_first_save_whole() {
        Game later{files};
        ASSERT_TRUE(load_world(later.world, later.schema, later.assets, path));
        later.visit(0);
        EXPECT_EQ(later.count<Coin>(), 0);
        EXPECT_EQ(later.world.get<Crate>(later.find(0, "2")).label, "");
    }

    /// Returns 3 if the save fails with an error of the disk.
    [[nodiscard]] int save_with_little_room() const {
        constexpr rlimit room{300'000, 300'000};
        setrlimit(RLIMIT_FSIZE, &room);
        const Result<void> saved = save_world(game.world, game.schema, path);
        return !saved && saved.error().code == ErrorCode::io ? 3 : 0;
    }

    Files files;
    support::TempFolder spill;
    Game game{files, {.stream = {.remembered_budget_bytes = 0, .spill_folder = spill.text_path()}}};
    std::string path = files.folder.text_path("game.save");
};

TEST_F(StreamSaveDeathTest, AFullDiskLeavesTheOldSaveWhole) {
    EXPECT_EXIT((std::signal(SIGXFSZ, SIG_IGN), _exit(save_with_little_room())), testing::ExitedWithCode(3), "");
    expect_first_save_whole();
}

TEST_F(StreamSaveDeathTest, AKillLeavesTheOldSaveWholeAndNoTemporaryFile) {
    EXPECT_EXIT((std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); }), _exit(save_with_little_room())),
                testing::KilledBySignal(SIGKILL), "");
    expect_first_save_whole();
    EXPECT_TRUE(std::filesystem::is_empty(spill.path()));
}

TEST_F(StreamSaveDeathTest, ATemporaryFileThatCannotBeReadFailsTheSave) {
    for (const auto& open : std::filesystem::directory_iterator{"/proc/self/fd"}) {
        std::error_code gone;
        if (!std::filesystem::read_symlink(open, gone).string().starts_with(spill.text_path())) continue;
        ASSERT_EQ(ftruncate(std::stoi(open.path().filename()), 0), 0);
    }
    const Result<void> saved = save_world(game.world, game.schema, path);
    ASSERT_FALSE(saved);
    EXPECT_THAT(saved.error().message, HasSubstr("cannot read a temporary file"));
    expect_first_save_whole();
}

#endif

}  // namespace
}  // namespace land
