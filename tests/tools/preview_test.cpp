#include <filesystem>

#include "core/files.hpp"
#include "maps/maps.hpp"
#include "tools/run_command.hpp"
#include "tools/written_picture.hpp"

namespace kitloft::test {
namespace {

struct Preview : testing::Test {
    static constexpr Color left{200, 10, 20, 255};
    static constexpr Color right{10, 200, 20, 255};

    Preview() {
        folder.write("t.png", png_of({2, 1, {left, right}}));
        folder.write("maps/m.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
            <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2">
              <image source="../t.png" width="2" height="1"/></tileset>
            <layer name="l" width="3" height="1" parallaxx="0.1"><data encoding="csv">2,0,0</data></layer>
            <objectgroup name="o"><object id="1" gid="1" x="2" y="1" width="1" height="1"/></objectgroup></map>)");
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& arguments) const {
        return support::run_kitloft(folder, arguments);
    }

    [[nodiscard]] Image picture_from(const std::vector<std::string>& arguments) const {
        return picture_written_by(folder, arguments);
    }

    static std::ptrdiff_t count(const Image& image, Color color) { return std::ranges::count(image.pixels, color); }

    support::TempFolder folder;
};

TEST_F(Preview, AMapIsRenderedAtItsOwnSizeOnNothingWithOrWithoutObjects) {
    constexpr Color nothing{0, 0, 0, 0};
    EXPECT_EQ(picture_from({"render", "maps/m.tmx", "-o", "out.png"}), (Image{3, 1, {right, nothing, left}}));
    EXPECT_EQ(picture_from({"render", "maps/m.tmx", "-o", "out.png", "--no-objects"}),
              (Image{3, 1, {right, nothing, nothing}}));
}

TEST_F(Preview, ASheetsTagIsRenderedAsItsFirstFrame) {
    folder.write("t.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 70},
                                          {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 30}],
                               "meta": {"frameTags": [{"name": "run", "from": 1, "to": 1}]}})");
    EXPECT_EQ(picture_from({"render", "t.json#run", "-o", "out.png"}), (Image{1, 1, {right}}));
}

TEST_F(Preview, OnlyASheetHasFramesToChooseFrom) {
    EXPECT_EQ(run({"render", "t.png", "--frame", "0", "-o", "out.png"}).status, 2);
}

TEST_F(Preview, AModelIsFramedWhateverItsUnits) {
    folder.write("small.obj", "v 0 0 0\nv 0.001 0 0\nv 0 0.001 0\nf 1 2 3\n");
    folder.write("large.obj", "v 5000 0 0\nv 6000 0 0\nv 5000 1000 0\nf 1 2 3\n");
    const auto covered = [&](const char* file) {
        const Image image = picture_from({"render", file, "-o", "out.png"});
        return std::ranges::count(image.pixels, 255, &Color::a);
    };
    const auto pixels = covered("small.obj");
    EXPECT_GT(pixels, 50'000);
    EXPECT_LT(std::abs(covered("large.obj") - pixels), 100);
}

TEST_F(Preview, AMissingTilesetPictureIsNamedAndDrawnAsAPlaceholder) {
    std::filesystem::remove(folder.path("t.png"));
    EXPECT_THAT(run({"render", "maps/m.tmx", "-o", "out.png"}).err, HasSubstr("t.png"));
    EXPECT_EQ(picture_from({"render", "maps/m.tmx", "-o", "out.png"}).at(0, 0).a, 255);
}

TEST_F(Preview, RenderingWhatIsBrokenOrTooLargeWritesNothing) {
    folder.write("cut.png", png_of({2, 1, {left, right}}).substr(0, 40));
    folder.write("wide.tmx",
                 R"(<map orientation="orthogonal" width="2000" height="1" tilewidth="16" tileheight="16"/>)");
    for (const auto& [file, cause] : {std::pair{"cut.png", "cut.png"}, {"wide.tmx", "32000 by 16 pixels"}}) {
        const support::Outcome outcome = run({"render", file, "-o", "out.png"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path("out.png")));
    EXPECT_EQ(run({"render", "t.png"}).status, 2);
    EXPECT_EQ(run({"render", "t.png", "-o", "no/such/folder.png"}).status, 1);
}

TEST_F(Preview, APictureNeverReplacesAFileThatIsDrawnOrOneOfAnotherKind) {
    folder.write("notes.txt", "mine");
    std::filesystem::create_symlink("t.png", folder.path("link.png"));
    std::filesystem::create_hard_link(folder.path("t.png"), folder.path("hard.png"));
    const auto originals = [&] {
        std::string all;
        for (const char* name : {"t.png", "maps/m.tmx", "notes.txt"})
            all += *detail::read_whole_file(folder.text_path(name), 1 << 20);
        return all;
    };
    const std::string before = originals();
    for (const char* output : {"t.png", "link.png", "hard.png", "maps/m.tmx", "notes.txt"}) {
        EXPECT_THAT(run({"render", "maps/m.tmx", "-o", output}), testing::FieldsAre(1, "", HasSubstr("left as it is")));
    }
    EXPECT_EQ(run({"render", "maps/m.tmx", "--root", ".", "-o", "t.png"}).status, 1);
    EXPECT_EQ(run({"view", "t.png", "--frames", "1", "--screenshot", "t.png"}).status, 1);
    EXPECT_TRUE(originals() == before);

    folder.write("earlier.img", blank_png(1, 1));
    EXPECT_EQ(run({"render", "t.png", "-o", "earlier.img"}).status, 0);
}

TEST_F(Preview, AFullDiskLeavesTheEarlierPictureWhole) {
    folder.write("out.png", "earlier");
    const std::string no_room = "trap '' XFSZ && ulimit -f 0 && MESA_SHADER_CACHE_DISABLE=true";
    EXPECT_EQ(support::run_kitloft(folder, {"render", "t.png", "-o", "out.png"}, no_room).status, 1);
    EXPECT_EQ(*detail::read_whole_file(folder.text_path("out.png"), 100), "earlier");
}

TEST_F(Preview, TheViewerEnlargesAPictureToFitItsWindow) {
    const Image shown = picture_from({"view", "t.png", "--frames", "2", "--screenshot", "out.png"});
    EXPECT_GT(count(shown, left), 100'000);
    EXPECT_EQ(count(shown, left), count(shown, right));
}

TEST_F(Preview, TheViewerWaitsForAFileThatIsMissingAndThenSaysSo) {
    const support::Outcome outcome = run({"view", "tt.png", "--frames", "2", "--screenshot", "out.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(StartsWith("tt.png:"), HasSubstr(" t.png")));
    EXPECT_TRUE(std::filesystem::exists(folder.path("out.png")));

    EXPECT_EQ(run({"view", "notes.txt", "--frames", "2", "--screenshot", "none.png"}).status, 1);
    EXPECT_FALSE(std::filesystem::exists(folder.path("none.png")));
}

#if KITLOFT_HAS_SAVE
TEST_F(Preview, ASceneIsRenderedWholeAndNotThroughItsCameras) {
    folder.write("p/dot.scene.json", R"({"kitloft_scene": 1, "components": {"Mine": {"a": 1},
                                         "Sprite": {"image": "../t.png", "origin": [0, 0]}}})");
    folder.write("a.scene.json", R"({"kitloft_scene": 1, "children": [
        {"prefab": "p/dot.scene.json", "components": {"Transform": {"position": [-50, 7]}}},
        {"prefab": "p/dot.scene.json", "components": {"Transform": {"position": [-47, 7]}, "Sprite": {"layer": 1000000}}},
        {"components": {"Camera": {"zoom": 9, "background": "#ffffff"}}}]})");
    EXPECT_EQ(picture_from({"render", "a.scene.json", "-o", "out.png"}),
              (Image{5, 1, {left, right, {0, 0, 0, 0}, left, right}}));
    EXPECT_GT(count(picture_from({"view", "a.scene.json", "--frames", "2", "--screenshot", "out.png"}), left), 10'000);
}

TEST_F(Preview, ASceneOfModelsIsFramedAsAModelIs) {
    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("a.scene.json", R"({"kitloft_scene": 1, "components": {"ModelInstance": {"model": "m.obj"},
                                     "Transform3d": {"position": [500, 0, 0], "scale": [30, 30, 30]}}})");
    const auto covered = [&](const char* file) {
        return std::ranges::count(picture_from({"render", file, "-o", "out.png"}).pixels, 255, &Color::a);
    };
    EXPECT_LT(std::abs(covered("a.scene.json") - covered("m.obj")), 100);
}
#endif

}  // namespace
}  // namespace kitloft::test
