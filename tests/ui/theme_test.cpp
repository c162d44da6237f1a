#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

struct Themes : Driver {
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
    FontSettings font_settings;
    int loads = 0;

    Themes() {
        EXPECT_TRUE(assets.mount(std::shared_ptr<Source>{files}));
        add_theme_loader(assets);
        assets.add_loader<Image>([](LoadContext&) -> Result<Image> { return Image::filled(12, 12); });
        assets.add_loader<Font>([this](LoadContext& in) -> Result<Font> {
            font_settings = in.settings<FontSettings>();
            return Font{};
        });
        files->write("ui/frame.png", "");
        files->write("ui/main.ttf", "");
    }

    Handle<Theme> load(const std::string& text) {
        const std::string path = "ui/" + std::to_string(++loads) + ".theme.json";
        files->write(path, text);
        return assets.load_now<Theme>(path);
    }
};

TEST_F(Themes, ChangeOnlyWhatTheyNameHoweverTheyAreSaved) {
    const Handle<Theme> theme = load(
        "\xEF\xBB\xBF// Mine.\r\n"
        R"({"kitloft_theme": 1, "gap": 7,
            "font": {"file": "main.ttf", "size": 20, "fallbacks": ["../ja.otf", {"file": "ar.ttc", "face": 2}]},
            "styles": {"button": {"fill": "#10203040", "padding": 9, "focused": {"fill": "#FFaa00"}},
                       "danger": {"like": "button", "text": "#ff0000"},}})");
    ASSERT_TRUE(theme.ready()) << theme.error()->message;
    EXPECT_EQ(theme->gap, 7);
    EXPECT_EQ(theme->scale, 1);
    EXPECT_EQ(font_settings, (FontSettings{.size = 20, .fallbacks = {{"ja.otf", 0, 20}, {"ui/ar.ttc", 2, 20}}}));
    const WidgetStyle& danger = theme->styles.at("danger");
    EXPECT_EQ(danger.disabled.fill, (Color{16, 32, 48, 64}));
    EXPECT_EQ(danger.focused.fill, (Color{255, 170, 0}));
    EXPECT_EQ(danger.pressed.text, (Color{255, 0, 0}));
    EXPECT_EQ(danger.focused.border, Theme{}.styles.at("button").focused.border);
    EXPECT_EQ(danger.padding, glm::vec2(9, 9));
}

TEST_F(Themes, MistakesAreNamedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"("gaps": 1)", R"("gaps" means nothing here. The keys are: kitloft_theme, font)"},
        {R"("gap": -1)", "a number from 0 to 4096"},
        {R"("dim": "#12345g")", "#rrggbb"},
        {R"("font": {"size": 9})", R"(has no "file")"},
        {R"("styles": [])", "a member for each style"},
        {R"("styles": {"a": {"like": "b"}})", R"(style "a": "like")"},
        {R"("styles": {"a": {"padding": [1, 2, 3]}})", "[x, y]"},
        {R"("styles": {"a": {"picture": {"file": "frame.png", "edges": 6}}})", "leave no middle in its 12 x 12"},
        {R"("styles": {"a": {"picture": {"file": "frame.png", "source": [8, 0, 8, 8]}}})", "not inside"},
    };
    for (const auto& [member, said] : mistakes) {
        const Handle<Theme> theme = load("{\"kitloft_theme\": 1,\n" + member + "}");
        ASSERT_TRUE(theme.failed()) << member;
        EXPECT_THAT(theme.error()->message, testing::HasSubstr(said));
        EXPECT_EQ(theme.error()->line, 2) << member;
    }
}

TEST_F(Themes, HaveAFormatAndLimits) {
    EXPECT_EQ(load("{}").error()->code, ErrorCode::bad_data);
    EXPECT_TRUE(load(R"({"kitloft_theme": 1.0})").ready());
    EXPECT_EQ(load(R"({"kitloft_theme": 2})").error()->code, ErrorCode::unsupported);
    EXPECT_EQ(load(std::string(300'000, ' ') + "{}").error()->code, ErrorCode::over_limit);
    std::string utf16 = "\xFF\xFE";  // Its text is half the size of the file.
    for (int space = 0; space < 150'000; ++space) utf16 += {' ', '\0'};
    EXPECT_EQ(load(utf16).error()->code, ErrorCode::over_limit);
    std::string many = R"({"kitloft_theme": 1, "styles": {"a": {})";
    for (int style = 0; style < 256; ++style) many += ",\"" + std::to_string(style) + "\": {}";
    EXPECT_EQ(load(many + "}}").error()->code, ErrorCode::over_limit);
}

TEST_F(Themes, ReloadIntoARunningMenuEvenBetweenAStepAndItsDrawing) {
    const Handle<Theme> theme = load(
        R"({"kitloft_theme": 1, "styles": {"button": {"padding": 1, "picture": {"file": "frame.png", "edges": 4}}}})");
    menu.set_theme(theme);
    show([&] { menu.button("", {.id = "a", .width = 50}); });
    EXPECT_EQ(area("a").height, 12);

    files->write(theme.path(), R"({"kitloft_theme": 1, "styles": {"button": {"padding": 5}}})");
    assets.reload_changed();
    assets.wait();
    DrawList list;
    menu.draw(list);
    Renderer renderer = make_null_renderer();
    ASSERT_TRUE(renderer.capture(list, {320, 180}));
    EXPECT_EQ(renderer.stats().quads, 9U);
    step();
    EXPECT_EQ(area("a").height, 20);
}

TEST_F(Themes, OneThatFailsLeavesTheDefaultLook) {
    menu.set_theme(load("{"));
    show([&] { buttons({"a"}); });
    EXPECT_EQ(area("a").height, 16);
}

}  // namespace
}  // namespace ui_test
