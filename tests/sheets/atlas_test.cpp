#include <array>

#include "formats/files.hpp"

namespace kitloft::test {
namespace {

constexpr std::string_view legacy_atlas = R"(
one.png
size: 16,16
format: RGBA8888
filter: Nearest,Nearest
repeat: none
ui/big button
  rotate: false
  xy: 0, 8
  size: 10, 8
  split: 1, 2, 3, 4
  pad: 5, 6, -1, -1
  orig: 10, 8
  offset: 0, 0
  index: -1
walk
  rotate: true
  xy: 1, 2
  size: 3, 5
  orig: 10, 20
  offset: 4, 6
  index: 10

pages/two.png
format: RGBA8888
filter: Linear,Linear
repeat: x
walk
  rotate: false
  xy: 0, 0
  size: 2, 2
  orig: 2, 2
  offset: 0, 0
  index: 9
)";

constexpr std::string_view current_atlas = R"(version:1
one.png
size:16,16
ui/big button
bounds:0,8,10,8
split:1,2,3,4
pad:5,6,-1,-1
mine:a,b
walk
index:10
bounds:1,2,3,5
offsets:4,6,10,20
rotate:90

pages/two.png
	scale: 0.5
walk
	index: 9
	bounds: 0, 0, 2, 2
)";

struct GdxAtlas : testing::Test, Files {
    GdxAtlas() {
        write("s/one.png", blank_png(16, 16));
        write("s/pages/two.png", blank_png(2, 2));
    }

    Error error_with(std::string_view from, std::string_view to) {
        return error<SpriteSheet>("s/a.atlas", replaced(std::string{current_atlas}, from, to));
    }

    static void expect_frames(const SpriteSheet& sheet) {
        ASSERT_EQ(sheet.main_tag.last, 2);
        EXPECT_EQ(sheet.image.path(), "s/one.png");
        EXPECT_EQ(sheet.find_frame("ui/big button")->size, (glm::vec2{10, 8}));
        const SheetFrame& turned = *sheet.find_frame("walk_10");
        EXPECT_EQ(turned.source, (Rect{1, 2, 5, 3}));
        EXPECT_TRUE(turned.rotated && turned.upside_down && turned.image.empty());
        EXPECT_EQ(turned.offset, (glm::vec2{4, 9}));
        EXPECT_EQ(turned.size, (glm::vec2{10, 20}));
        EXPECT_EQ(sheet.find_frame("walk_9")->image.path(), "s/pages/two.png");
    }
};

TEST_F(GdxAtlas, BothLayoutsGiveTheSameFramesHoweverTheyAreSaved) {
    for (const std::string& text : {std::string{legacy_atlas}, std::string{current_atlas}}) {
        std::vector<std::string> forms = as_people_save_it(text);
        forms.insert(forms.end(), {text, replaced(text, "\n", "\r"), replaced(text, "\n", " \t\n"),
                                   replaced(text, "\nwalk", "\n\nwalk")});
        for (const std::string& form : forms) expect_frames(*load<SpriteSheet>("s/a.atlas", form));
    }
    expect_frames(*load<SpriteSheet>("s/a.atlas.txt", current_atlas));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GdxAtlas, RegionsOfOneNamePlayInTheOrderOfTheirIndices) {
    write("s/a.atlas", legacy_atlas);
    const auto walk = assets.load_now<SpriteSheet>("s/a.atlas#walk");
    ASSERT_EQ(walk->frames.size(), 2U);
    EXPECT_EQ(walk->frames[0].name, "walk_9");
    EXPECT_EQ(walk->frames[1].name, "walk_10");
    EXPECT_EQ(walk->seconds(walk->main_tag), 0.2);
}

TEST_F(GdxAtlas, ANinePatchIsASliceOfItsOwnFrame) {
    const auto sheet = load<SpriteSheet>("s/a.atlas", legacy_atlas);
    const SheetSlice& patch = *sheet->find_slice("ui/big button");
    EXPECT_THAT(*patch.key_at(0), testing::FieldsAre(0, Rect{0, 0, 10, 8}, Rect{1, 3, 7, 1}, std::nullopt));
    EXPECT_EQ(patch.key_at(1), nullptr);
    EXPECT_EQ(patch.properties.integer("pad_right"), 6);
    EXPECT_EQ(patch.properties.find("pad_top"), nullptr);
}

TEST_F(GdxAtlas, AnOriginBecomesAPivotFromTheTop) {
    const auto sheet = load<SpriteSheet>("s/a.atlas", "one.png\na\nbounds:0,0,1,1\noffsets:0,0,8,8\norigin:4,2\n");
    EXPECT_EQ(sheet->frames[0].pivot, (glm::vec2{0.5F, 0.75F}));
}

TEST_F(GdxAtlas, APremultipliedPageGetsStraightAlphaAndThePlainPictureStaysAsItIs) {
    const Image stored{3, 1, {{64, 32, 0, 128}, {9, 9, 9, 255}, {200, 0, 0, 100}}};
    const auto plain = load<Image>("p.png", png_of(stored));
    const auto sheet = load<SpriteSheet>("a.atlas", "p.png\npma: true\na\nbounds: 0, 0, 3, 1\n");
    EXPECT_THAT(sheet->image->pixels, ElementsAre(Color{128, 64, 0, 128}, Color{9, 9, 9, 255}, Color{255, 0, 0, 200}));
    EXPECT_EQ(*plain, stored);
}

TEST(GdxAtlasLimit, TooManyLinesAreRefusedWhateverEndsThem) {
    Files files{{.map_expansion_bytes = std::size_t{3} * 256}};
    files.write("p.png", blank_png(1, 1));
    for (const std::string_view end : {"\n", "\r\n", "\r"}) {
        const std::string three_lines = replaced("p.png|a|bounds: 0, 0, 1, 1|", "|", end);
        EXPECT_EQ(files.load<SpriteSheet>("a.atlas", three_lines)->frames.size(), 1U);
        const Error error = files.error<SpriteSheet>("a.atlas", three_lines + replaced("index: 1|", "|", end));
        EXPECT_EQ(error.code, ErrorCode::over_limit);
        EXPECT_THAT(error.message, AllOf(StartsWith("a.atlas: its 4 lines"), HasSubstr("map_expansion_bytes")));
    }
}

TEST_F(GdxAtlas, AFaultIsToldWithItsLine) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {"0,8,10,8", "0,8,10", R"(s/a.atlas:5: "bounds" is "0,8,10", but must be 4 whole numbers from 0)"},
        {"0,8,10,8", "0,8,10,8,1", "s/a.atlas:5: "},
        {"0,8,10,8", "0,8,-1,8", "s/a.atlas:5: "},
        {"0,8,10,8", "0,8,1.5,8", "s/a.atlas:5: "},
        {"0,8,10,8", "0,8,10,9", R"(s/a.atlas:4: frame "ui/big button" ends at y=17, but one.png is 16 high)"},
        {"4,6,10,20", "4,6,-10,20", "s/a.atlas:12: "},
        {"rotate:90", "rotate:45", "s/a.atlas:13: \"rotate\" is \"45\", but must be true, false, 0, 90, 180 or 270"},
        {"90\n\n", "90\n", "s/a.atlas:14: region \"pages/two.png\" has no \"bounds\""},
        {"one.png\nsize:16,16\n", "", "s/a.atlas:2: region \"ui/big button\" comes before any page"},
        {"pages/two.png", "gone.png", "s/gone.png"}};
    for (const auto& [from, to, message] : cases) EXPECT_THAT(error_with(from, to).message, HasSubstr(message));
}

TEST_F(GdxAtlas, ANameWithAColonDoesNotMoveTheRegionBeforeIt) {
    EXPECT_THAT(
        error<SpriteSheet>("s/a.atlas", "one.png\na\nbounds:0,0,4,4\nicon:sword\nbounds:4,0,4,4\n").message,
        AllOf(StartsWith(R"(s/a.atlas:5: region "a" is given a second, different "bounds")"), HasSubstr("colon")));
    EXPECT_THAT(error<SpriteSheet>("s/a.atlas", replaced(std::string{legacy_atlas}, "walk", "hero:walk")).message,
                StartsWith(R"(s/a.atlas:18: region "ui/big button" is given a second, different "xy")"));
    const auto in_both_layouts = load<SpriteSheet>("s/a.atlas", "one.png\na\nbounds:1,2,3,4\nxy:1,2\nsize:3,4\n");
    EXPECT_EQ(in_both_layouts->frames.at(0).source, (Rect{1, 2, 3, 4}));
}

TEST_F(GdxAtlas, ASaveThatStopsInsideARegionOrAfterAPagesNameIsRefused) {
    const std::string text{current_atlas};
    for (const std::string_view last :
         {"one.p", "size:16,16\n", "ui/big", "bounds:0,8,10,", "index:10\n", "scale: 0.5\n"}) {
        EXPECT_EQ(error<SpriteSheet>("s/a.atlas", text.substr(0, text.find(last) + last.size())).code,
                  ErrorCode::bad_data);
    }
    EXPECT_THAT(error<SpriteSheet>("s/a.atlas", text + std::string(9, '\0')).message, HasSubstr("zero bytes"));
    EXPECT_THAT(error<SpriteSheet>("s/a.atlas", "").message, HasSubstr("empty"));
}

TEST_F(GdxAtlas, DefoldsAtlasIsNamedButAPageMayStartLikeAnyOtherFormat) {
    EXPECT_THAT(error<SpriteSheet>("a.atlas", "images {\n  image: \"/a.png\"\n}\n").message,
                HasSubstr("a Defold atlas"));
    write("solid ground.png", blank_png(1, 1));
    EXPECT_EQ(load<SpriteSheet>("a.atlas", "solid ground.png\na\nbounds: 0, 0, 1, 1\n")->frames.size(), 1U);
}

TEST_F(GdxAtlas, JsonWithThatExtensionIsReadAsJson) {
    const auto sheet =
        load<SpriteSheet>("s/one.atlas", R"( {"frames": {"a": {"frame": {"x": 1, "y": 2, "w": 3, "h": 4}}}})");
    EXPECT_EQ(sheet->frames[0].source, (Rect{1, 2, 3, 4}));
}

}  // namespace
}  // namespace kitloft::test
