#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <kitloft/formats.hpp>

#include "fixture.hpp"
#include "support/temp_folder.hpp"

namespace platformer {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Sharing : public Game {
protected:
    /// The next tenth of a second of the left ear.
    std::vector<float> listen() {
        const std::vector<float> both = app->audio().render(0.1);
        std::vector<float> left;
        for (std::size_t i = 0; i < both.size(); i += 2) left.push_back(both[i]);
        return left;
    }

    /// How much a recording is like the start of a sound, whatever its volume: 1 if they are the same.
    double correlation(const std::vector<float>& heard, const char* path) {
        constexpr std::size_t longest_delay = 64;
        const Handle<AudioClip> clip = app->assets().load_now<AudioClip>(path);
        double best = 0;
        for (std::size_t delay = 0; delay < longest_delay; ++delay) {
            double product = 0;
            double heard_power = 1e-9;
            double clip_power = 0;
            for (std::size_t i = 0; i < heard.size() - longest_delay; ++i) {
                const double a = heard[i + delay];
                const double b = clip->samples[i];
                product += a * b;
                heard_power += a * a;
                clip_power += b * b;
            }
            best = std::max(best, product / std::sqrt(heard_power * clip_power));
        }
        return best;
    }

    /// How often a file has been decoded, over all the assets made from it that are in memory.
    std::uint32_t decodes(std::string_view path) {
        std::uint32_t count = 0;
        for (const AssetInfo& asset : app->assets().list()) count += asset.path == path ? asset.version : 0;
        return count;
    }
};

TEST_F(Sharing, ACoinIsHeardWhenItIsCollected) {
    play();
    EXPECT_THAT(listen(), testing::Each(testing::FloatNear(0, 1e-4F)));
    run_to_coin(1);
    const std::vector<float> heard = listen();
    EXPECT_GT(correlation(heard, "sounds/coin.wav"), 0.95);
    EXPECT_LT(correlation(heard, "sounds/jump.wav"), 0.3);
}

TEST_F(Sharing, ClinksOverlapFromOneBuffer) {
    play();
    const std::size_t music = app->audio().stats().voices_playing;
    // Each coin comes about eight steps after the last, and a clink lasts over twenty.
    run(1);
    step_until([&] {
        app->audio().render(1.0 / 60);
        return round().coins == 3;
    });
    EXPECT_EQ(app->audio().stats().voices_playing, music + 3);
    EXPECT_EQ(app->audio().stats().buffers_uploaded, 1U);
}

TEST_F(Sharing, TwoHundredCoinsCostOneDecodeAndOneUpload) {
    play();
    std::set<const Image*> pictures;
    std::set<const AudioClip*> clinks;
    world().each([&](const Coin& coin, const Animation& animation) {
        pictures.insert(animation.sheet->image.get());
        clinks.insert(coin.clink.get());
    });
    EXPECT_GE(world().query<Coin>().count(), 200U);
    EXPECT_EQ(pictures.size(), 1U);
    EXPECT_EQ(clinks.size(), 1U);
    EXPECT_EQ(decodes("sprites/coin.png"), 1U);
    EXPECT_EQ(decodes("sounds/coin.wav"), 1U);
    EXPECT_EQ(decodes("prefabs/coin.scene.json"), 1U);
    const std::vector<AssetInfo> assets = app->assets().list();
    EXPECT_GE(std::ranges::find(assets, "sounds/coin.wav", &AssetInfo::path)->handles, 200U);

    // Draw the first frame with all the coins in view and nothing else.
    world().each([](Sprite& sprite, const Coin* coin) { sprite.visible = coin != nullptr; });
    world().each([](Level& level) { level.visible = false; });
    world().each([](Text& text) { text.visible = false; });
    world().each([](Camera& camera) { camera.zoom = 0.1F; });
    app->frame();
    EXPECT_GE(app->renderer().stats().quads, 200U);
    EXPECT_EQ(app->renderer().stats().uploads, 1U);
}

TEST_F(Sharing, TheSecondLevelLoadsOnlyWhatTheFirstLacks) {
    play();
    const std::size_t misses = app->assets().stats().misses;
    play_chapter(*app, 1, 0);
    settle();
    EXPECT_EQ(app->assets().stats().misses - misses, 3U);  // Its map, its sky and its music.
}

TEST_F(Sharing, ASlowLoadShowsTheLoadingScreenUntilItIsDone) {
    options.repeatable = false;
    options.assets.workers = 0;
    options.assets.update_allowance = {};  // One piece of work a step.
    launch();
    ASSERT_TRUE(step_until([&] { return app->screens().top() != nullptr; }));
    EXPECT_THAT(labels(), testing::ElementsAre("Loading"));
    EXPECT_LT(app->screens().progress().fraction(), 1);
    EXPECT_TRUE(app->frame(0));
    settle();
    EXPECT_THAT(labels(), Contains("Press Enter or Start"));
}

TEST_F(Sharing, OneLevelsMusicFadesIntoTheNexts) {
    play();
    app->audio().set_bus_paused("music", false);
    const auto playing = [&] {
        app->audio().render(1.0 / 60);
        return app->audio().stats().voices_playing;
    };
    EXPECT_EQ(playing(), 1U);
    play_chapter(*app, 1, 0);
    EXPECT_TRUE(step_until([&] { return playing() == 2; }));
    EXPECT_TRUE(step_until([&] { return playing() == 1; }));
}

/// Plays a copy of the assets.
class Editing : public Sharing {
protected:
    Editing() {
        std::filesystem::copy(PLATFORMER_ASSETS, folder.path(), std::filesystem::copy_options::recursive);
        options.mounts = {folder.text_path()};
        // Each step then polls every file, and waits for that since the run is repeatable. No poll overlaps an edit.
        options.assets.poll_interval = {};
    }

    /// Plays until the fox has a coin and stands still.
    void play_a_little() {
        play();
        run_to_coin(1);
        run(0);
        app->step(20);
        app->audio().render(1);
    }

    /// Checks that the game notices the saved file by itself in one step, and that the player is left alone.
    void expect_reload(const AnyHandle& asset) {
        const Round before = round();
        const glm::vec2 stood = feet();
        app->step();
        EXPECT_EQ(asset.version(), 2U);
        EXPECT_EQ(round().player, before.player);
        EXPECT_EQ(feet(), stood);
        EXPECT_EQ(round().score, before.score);
        EXPECT_EQ(static_cast<int>(world().query<Coin>().count()), before.coins_in_level - before.coins);
    }

    std::string read(const char* name) {
        std::ostringstream contents;
        contents << std::ifstream{folder.path(name), std::ios::binary}.rdbuf();
        return contents.str();
    }

    support::TempFolder folder;
};

TEST_F(Editing, SavingTheCoinsPictureShowsOnEveryCoin) {
    play_a_little();
    app->frame();
    const std::uint64_t uploads = app->renderer().stats().uploads;
    const Handle<Image> picture = app->assets().load<Image>("sprites/coin.png");
    constexpr Color blue{0, 0, 255};
    Image painted = *picture;
    std::ranges::fill(painted.pixels, blue);
    ASSERT_TRUE(save_png(painted, folder.text_path("sprites/coin.png")));

    expect_reload(picture);
    world().each([&](const Coin&, const Animation& animation) { EXPECT_EQ(animation.sheet->image->pixels[0], blue); });
    app->frame();
    EXPECT_EQ(app->renderer().stats().uploads, uploads + 1);
}

TEST_F(Editing, SavingTheCoinsSoundIsHeardOnTheNextCoin) {
    play_a_little();
    folder.write("sounds/coin.wav", read("sounds/hurt.wav"));
    expect_reload(app->assets().load<AudioClip>("sounds/coin.wav"));

    round().coins = 0;  // The first of a run is at the file's own pitch.
    run_to_coin(1);
    EXPECT_GT(correlation(listen(), "sounds/hurt.wav"), 0.95);
}

TEST_F(Editing, ACoinAddedToTheLevelAppearsAndACollectedOneStaysGone) {
    play_a_little();
    const int coins = round().coins_in_level;
    std::string map = read("levels/meadow.tmx");
    map.insert(map.find(R"(<object id="7")"), R"(<object id="9000" type="Coin" gid="241" x="900" y="16"/>)");
    folder.write("levels/meadow.tmx", map);
    app->step();
    const Entity added = find_live_object(world(), world().query<LiveObjects>().first(), 9000);
    ASSERT_TRUE(world().has<Coin>(added));
    EXPECT_EQ(world().get<Transform>(added).position, glm::vec2(900, 16));
    EXPECT_EQ(round().coins_in_level, coins + 1);
    EXPECT_EQ(static_cast<int>(world().query<Coin>().count()), coins + 1 - round().coins);
}

TEST_F(Editing, SavingTheLevelsTilesPutsAWallInTheWay) {
    play_a_little();
    constexpr int column = 12;
    constexpr int row = 16;
    std::string map = read("levels/meadow.tmx");
    std::size_t cell = map.find("<data", map.find("name=\"Ground\""));
    for (int commas = 0; commas < row * round().map->width + column; ++commas) cell = map.find(',', cell) + 1;
    map[cell] = '1';
    folder.write("levels/meadow.tmx", map);
    expect_reload(round().map);

    run(1);
    app->step(60);
    EXPECT_EQ(box_of(world(), round().player).right(), column * tile);
}

TEST_F(Editing, SavingTheCoinsPrefabChangesEveryCoinButForItsOverrides) {
    play_a_little();
    std::string prefab = read("prefabs/coin.scene.json");
    folder.write("prefabs/coin.scene.json", prefab.replace(prefab.find("\"points\": 10"), 12, "\"points\": 7"));
    expect_reload(app->assets().load<Scene>("prefabs/coin.scene.json"));

    std::map<int, int> coins_worth;
    world().each([&](const Coin& coin) { ++coins_worth[coin.points]; });
    EXPECT_EQ(coins_worth, (std::map<int, int>{{7, 209 - round().coins}, {100, 1}}));
}

TEST_F(Editing, WithAPictureMissingTheGameSaysSoAndPlaysOn) {
    std::filesystem::remove(folder.path("sprites/coin.png"));
    play_a_little();
    EXPECT_TRUE(app->frame());
    EXPECT_THAT(std::exchange(warnings, {}), Contains(HasSubstr("coin.png")));
}

TEST_F(Editing, WithALevelBrokenTheGameEndsAndNamesIt) {
    folder.write("levels/meadow.tmx", "<map");
    play();
    ASSERT_FALSE(app->result());
    EXPECT_THAT(app->result().error().message, HasSubstr("levels/meadow.tmx"));
    EXPECT_THAT(std::exchange(warnings, {}), testing::ElementsAre(HasSubstr("meadow.tmx")));
}

}  // namespace
}  // namespace platformer
