// Sheets in a running game.

#include <kitloft/ecs.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

#include "sheets/ase_files.hpp"

namespace kitloft::test::ase {
namespace {

struct SheetInWorld : testing::Test, Files {
    std::vector<std::string> errors;
    AssetHook listener = assets.subscribe([this](const AssetEvent& event) {
        if (event.kind == AssetEventKind::failed) errors.push_back(event.error->message);
    });

    static char shown(const Animation& animation) {
        return stored_letters(*animation.sheet, animation.frame()).front();
    }
};

TEST_F(SheetInWorld, AnAnimationPlaysOnWhenASaveAddsOrRemovesFrames) {
    const Animation whole{.sheet = load<SpriteSheet>("a.ase", runner_of("rgb")), .tag = "run", .seconds = 0.35};
    const Animation part{.sheet = assets.load_now<SpriteSheet>("a.ase#run"), .seconds = 0.35};
    for (const auto& [letters, fourth_step] : {std::pair{"rgb", 'b'}, {"rgbyw", 'w'}, {"rk", 'k'}, {"ybgr", 'b'}}) {
        save("a.ase", runner_of(letters));
        EXPECT_EQ(shown(whole), fourth_step) << letters;
        EXPECT_EQ(shown(part), fourth_step) << letters;
    }
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(errors, IsEmpty());

    save("a.ase", runner_of("w"));
    EXPECT_EQ(shown(whole), 'w');
    ASSERT_NE(part.sheet.error(), nullptr);
    EXPECT_THAT(part.sheet.error()->message, HasSubstr("run"));
    save("a.ase", runner_of("wy"));
    EXPECT_EQ(shown(part), 'y');
}

TEST_F(SheetInWorld, ASaveWithDamagedPixelsSetsTheSheetsErrorUntilTheNextGoodOne) {
    const Animation animation{.sheet = load<SpriteSheet>("a.ase", runner_of("r"))};
    const std::string next = runner_of("gby");
    save("a.ase", next.substr(0, next.size() - 8) + zeros(8));
    EXPECT_EQ(shown(animation), 'r');
    ASSERT_NE(animation.sheet.error(), nullptr);
    EXPECT_THAT(animation.sheet.error()->message, AllOf(StartsWith("a.ase: cannot be read"), HasSubstr("are damaged")));
    save("a.ase", next);
    EXPECT_EQ(shown(animation), 'g');
    EXPECT_EQ(animation.sheet.error(), nullptr);
}

TEST_F(SheetInWorld, ASavedGameKeepsThatAPageIsPremultiplied) {
    write("a.png", png_of(Image::filled(1, 1, {64, 0, 0, 128})));
    const auto sheet = load<SpriteSheet>("a.atlas", "a.png\npma: true\na\nbounds: 0, 0, 1, 1\n");
    const Schema schema;
    World world;
    const Entity entity = world.spawn(Sprite{.image = sheet->image});
    World loaded;
    ASSERT_TRUE(decode_world(loaded, schema, assets, *encode_world(world, schema)));
    EXPECT_EQ(loaded.get<Sprite>(entity).image, sheet->image);
    EXPECT_EQ(sheet->image->at(0, 0), (Color{128, 0, 0, 128}));
}

}  // namespace
}  // namespace kitloft::test::ase
