#include <array>
#include <string>
#include <vector>

#include <kitloft/assets.hpp>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

using Layout = Driver;

const std::string paragraph = "A whip that strikes every enemy in a line, and a little further with each level gained.";

TEST_F(Layout, AnchorsKeepTheirMarginFromTheAreasEdges) {
    screen = {100, 50, 320, 180};
    show([&] {
        menu.anchor(Anchor::top_start, {}, [&] { menu.space({.id = "a", .width = 10, .height = 10}); });
        menu.anchor(Anchor::bottom_end, {.padding = 0}, [&] { menu.space({.id = "b", .width = 10, .height = 10}); });
        menu.anchor(Anchor::fill, {}, [&] { menu.space({.id = "c", .grow = 1}); });
        menu.anchor(Anchor::top, {.width = 100}, [&] { menu.space({.id = "d", .height = 10}); });
    });
    EXPECT_EQ(area("a"), (Rect{108, 58, 10, 10}));
    EXPECT_EQ(area("b"), (Rect{410, 220, 10, 10}));
    EXPECT_EQ(area("c"), (Rect{108, 58, 304, 164}));
    EXPECT_EQ(area("d"), (Rect{210, 58, 100, 10}));
}

TEST_F(Layout, ALabelWrapsBeforeTheButtonBesideItDoes) {
    show([&] {
        menu.row({.id = "row", .align = Align::start}, [&] {
            menu.label(paragraph, {.id = "text"});
            buttons({"Take it now"});
        });
    });
    EXPECT_EQ(area("row").width, 304);
    EXPECT_GE(area("text").height, 20);
    EXPECT_EQ(area("Take it now").height, 16);
    EXPECT_EQ(area("Take it now").right(), area("row").right());
}

TEST_F(Layout, CardsThatGrowAreTheSameSize) {
    for (const std::string& text : {paragraph, std::string{"Short words"}}) {
        show([&] {
            menu.row({.gap = 2}, [&] {
                menu.button({.id = 0, .grow = 1}, [&] { menu.label(text); });
                menu.button({.id = 1, .grow = 1}, [&] { menu.label("Axe"); });
            });
        });
        EXPECT_EQ(area(0).width, area(1).width) << text;
        EXPECT_EQ(area(0).height, area(1).height);
    }
}

TEST_F(Layout, AMirroredMenuIsTheReflectionOfThePlainOne) {
    show([&] {
        menu.anchor(Anchor::bottom_start, {.align = Align::end}, [&] {
            menu.row({.width = 201, .justify = Align::stretch}, [&] { buttons({"a", "bb", "ccc"}); });
            menu.scroll({.height = 20}, [&] { buttons({"d", "e"}); });
        });
    });
    std::vector<Rect> plain;
    const std::array names{"a", "bb", "ccc", "d", "e"};
    plain.reserve(names.size());
    for (const char* name : names) plain.push_back(area(name));
    menu.set_right_to_left(true);
    step();
    for (std::size_t at = 0; at < names.size(); ++at) {
        plain[at].x = screen.width - plain[at].right();
        EXPECT_EQ(area(names[at]), plain[at]) << names[at];
    }
}

TEST_F(Layout, TheDefaultLookGrowsWithTheAreaAndAReplacedFontKeepsItsOwnSize) {
    Assets assets{{.workers = 0}};
    screen = {0, 0, 1280, 720};
    show([&] {
        menu.label("Text", {.id = "text"});
        menu.label("Title", {.id = "title", .style = "title"});
    });
    EXPECT_EQ(area("text").height, 30);
    menu.set_font(assets.insert("small", Font{}));
    step();
    EXPECT_EQ(area("text").height, 10);
    EXPECT_EQ(area("title").height, 20);
}

TEST_F(Layout, PicturesKeepTheirProportionsAndIconsTakeRoomInText) {
    Assets assets{{.workers = 0}};
    const Handle<Image> image = assets.insert("wide", Image::filled(40, 10));
    const std::array<StyledSpan, 1> icon{{{.begin = 0, .end = 1, .icon = image}}};
    show([&] {
        menu.column({.align = Align::start}, [&] {
            menu.picture(image, {}, {.id = "picture", .width = 80});
            menu.label("x", {.id = "icon", .spans = icon});
        });
    });
    EXPECT_EQ(area("picture").height, 20);
    EXPECT_EQ(area("icon").width, 40);
}

}  // namespace
}  // namespace ui_test
