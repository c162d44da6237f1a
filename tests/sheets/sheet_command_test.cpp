#include "sheets/ase_files.hpp"
#include "tools/run_command.hpp"
#include "tools/written_picture.hpp"

namespace kitloft::test::ase {
namespace {

struct SheetCommand : testing::Test {
    static constexpr Color faint{201, 77, 13, 3};

    SheetCommand() {
        folder.write("hero.aseprite",
                     file({3, 2}, {frame({layer({.name = "body"}), tags({{"hit", 1, 1}}), cel({0, 1, 1}, "rg")}),
                                   frame({cel({}, 1, 1, rgba(faint))}, 30)}));
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& arguments) const {
        return support::run_kitloft(folder, arguments);
    }

    /// `frame` may be empty, which leaves the drawing to the renderer.
    [[nodiscard]] Image rendered(const std::string& sheet, const std::string& frame,
                                 const std::string& root = ".") const {
        std::vector<std::string> arguments{"render", sheet, "--root", root, "-o", "out.png"};
        if (!frame.empty()) arguments.insert(arguments.end(), {"--frame", frame});
        return picture_written_by(folder, arguments);
    }

    support::TempFolder folder;
};

TEST_F(SheetCommand, InspectTellsTheCanvasOfAnAsepriteFile) {
    const std::string facts = run({"inspect", "hero.aseprite", "--json"}).out;
    for (const char* fact :
         {R"("frames":2,)", R"("duration_ms":130,)", R"("width":3,)", R"("height":2,)", R"(["body"])"}) {
        EXPECT_THAT(facts, HasSubstr(fact));
    }
}

TEST_F(SheetCommand, InspectCountsTheTilesThatHaveUserData) {
    folder.write("a.ase",
                 file({}, {frame({tileset(picture(". r g")), user_text("set"), user_text(""), user_text("r")})}));
    EXPECT_THAT(run({"inspect", "a.ase", "--json"}).out,
                AllOf(HasSubstr(R"("tileset_names":["tiles"])"), HasSubstr(R"("tiles_with_user_data":1)")));
}

TEST_F(SheetCommand, APageOpensByThePathThatInspectGivesUnlessATagHasItsName) {
    folder.write("a.ase", file({2}, {frame({layer(), cel({}, "rg")})}));
    EXPECT_THAT(run({"inspect", "a.ase", "--json"}).out, HasSubstr(R"("image":"a.ase#page0")"));
    const support::Outcome page = run({"inspect", "a.ase#page0", "--json"});
    EXPECT_THAT(page.out, HasSubstr(R"("kind":"image")"));
    EXPECT_EQ(page.err, "");
    EXPECT_EQ(text_of(rendered("a.ase#page0", "")), "rg");
    EXPECT_THAT(run({"inspect", "hero.aseprite#page1"}).err, HasSubstr("there is no label \"page1\""));
    folder.write("a.ase", file({}, {frame({tags({{"page0", 0, 0}})})}));
    EXPECT_THAT(run({"inspect", "a.ase#page0", "--json"}).out, HasSubstr(R"("kind":"sprite_sheet")"));
}

TEST_F(SheetCommand, AFrameIsRenderedWithItsExactPixels) {
    EXPECT_EQ(text_of(rendered("hero.aseprite", "0")), "... .rg");
    EXPECT_EQ(rendered("hero.aseprite", "1").at(0, 0), faint);
    EXPECT_EQ(rendered("hero.aseprite#hit", "0").at(0, 0), faint);
}

TEST_F(SheetCommand, AFrameOutOfRangeIsAnError) {
    for (const std::string frame : {"2", "-1"}) {
        const support::Outcome outcome = run({"render", "hero.aseprite", "-o", "out.png", "--frame=" + frame});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err,
                    HasSubstr("hero.aseprite: there is no frame " + frame + ". Give --frame a number from 0 to 1."));
    }
}

TEST_F(SheetCommand, ATrimmedFrameIsUprightWhicheverWayItIsStoredAndWhoeverDrawsIt) {
    const std::vector<std::pair<std::string, std::string>> stored{
        {"0", "rgb kyw"}, {"90", "bw gy rk"}, {"180", "wyk bgr"}, {"270", "kr yg wb"}};
    const std::string upright = ".... .... .rgb .kyw ....";
    for (const auto& [degrees, letters] : stored) {
        folder.write("a.png", png_of(picture(letters)));
        folder.write("a.atlas", "a.png\na\nbounds: 0, 0, 3, 2\noffsets: 1, 1, 4, 5\nrotate: " + degrees);
        EXPECT_EQ(text_of(rendered("a.atlas", "0")), upright) << degrees;
        EXPECT_EQ(text_of(rendered("a.atlas", "")), upright) << degrees;
    }
    folder.write("a.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 9, "h": 9}},
        {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 4, "h": 5}}]})");
    EXPECT_EQ(text_of(rendered("a.json", "1")), upright);
}

TEST_F(SheetCommand, CheckPassesOverOtherFormatsWithTheSameExtensionsButNotABrokenSprite) {
    folder.write("colours.ase", "ASEF" + zeros(8));
    folder.write("defold.atlas", "images {\n  image: \"/a.png\"\n}\n");
    folder.write("wide.ase", file({1024, 512}, {frame({})}));
    folder.write("spine.atlas.txt", "hero.aseprite\na\nbounds: 0, 0, 1, 1\n");
    const support::Outcome checked = run({"check", "."});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.out, AllOf(HasSubstr("3 loaded, 0 failed"), HasSubstr("2.0 MiB  wide.ase")));
    EXPECT_THAT(run({"inspect", "colours.ase"}).err, HasSubstr("colours.ase: this is an Adobe Swatch Exchange file"));
    folder.write("colours.ase", zeros(200));
    EXPECT_EQ(run({"check", "."}).status, 1);
}

TEST_F(SheetCommand, CheckPassesOverAGamesOwnAtlasButNotADamagedOne) {
    folder.write("list.atlas", "hero 0 0 16 16\n");
    folder.write("data.atlas", R"({"size": 2, "sprites": []})");
    const support::Outcome checked = run({"check", "."});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.out, HasSubstr("2 of unknown kinds"));
    EXPECT_THAT(run({"inspect", "list.atlas"}).err, HasSubstr("list.atlas: this is not a libGDX"));
    for (const char* damaged : {"", "a.png\nsize: 1", "a.png\na\nbounds: 0,", "a.png\na\nxy: 0,", R"({"frames": [)"}) {
        folder.write("list.atlas", damaged);
        EXPECT_THAT(run({"check", "."}).err, HasSubstr("1 broken")) << damaged;
    }
}

TEST_F(SheetCommand, SheetsAndTheirPicturesLoadFromACookedPack) {
    folder.write("game/tiles.ase", file({2}, {frame({layer(), cel({}, "rg")})}));
    folder.write("game/a.atlas", "tiles.ase\na\nbounds: 1, 0, 1, 1\n");
    const support::Outcome packed = run({"pack", "game", "-o", "game.zip", "--cook"});
    ASSERT_EQ(packed.status, 0) << packed.err;
    EXPECT_THAT((std::ostringstream{} << std::ifstream{folder.path("game.zip")}.rdbuf()).str(),
                HasSubstr(".cooked/tiles.ase."));
    EXPECT_EQ(text_of(rendered("tiles.ase", "0", "game.zip")), "rg");
    EXPECT_EQ(text_of(rendered("a.atlas", "0", "game.zip")), "g");
}

}  // namespace
}  // namespace kitloft::test::ase
