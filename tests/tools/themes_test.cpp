#include <string>
#include <vector>

#include "tools/run_command.hpp"
#include "tools/written_picture.hpp"

namespace kitloft::test {
namespace {

struct ThemeFiles : testing::Test {
    ThemeFiles() {
        folder.write("art/frame.png", blank_png(8, 8));
        folder.write("art/a.theme.json", R"({"kitloft_theme": 1, "scale": 1, // A comment.
            "styles": {"panel": {"fill": "#ff0000"}, "card": {"picture": {"file": "frame.png", "edges": 2}}}})");
        folder.write("art/own.theme.json", R"({"colours": ["a game's own file"]})");
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& arguments) const {
        return support::run_kitloft(folder, arguments);
    }

    support::TempFolder folder;
};

TEST_F(ThemeFiles, AreInspectedAndChecked) {
    EXPECT_THAT(run({"inspect", "art/a.theme.json", "--json"}).out,
                HasSubstr(R"("fonts":0,"pictures":1,"styles":13,"style_names":["button","card",)"));
    EXPECT_EQ(run({"check", "art"}).status, 0);
    folder.write("art/b.theme.json", R"({"kitloft_theme": 1, "font": {"file": "a.ttf", "fallbacks": ["b.ttf"]}})");
    EXPECT_THAT(run({"check", "art"}).out, testing::AllOf(HasSubstr("a.ttf"), HasSubstr("b.ttf")));
    EXPECT_THAT(run({"inspect", "art/own.theme.json"}).err, HasSubstr("kitloft_theme"));
}

TEST_F(ThemeFiles, RenderAsASampleOfTheWidgets) {
    EXPECT_THAT(picture_written_by(folder, {"render", "art/a.theme.json", "-o", "out.png"}).pixels,
                testing::Contains(Color{255, 0, 0}));
}

}  // namespace
}  // namespace kitloft::test
