#include "formats/files.hpp"

namespace kitloft::test {
namespace {

/// Twelve frames, 4 pixels wide, keyed "p 0" to "p 11"; each starts a line, from line 2.
std::string hero_json(bool as_array = false) {
    std::string frames;
    for (int i = 0; i < 12; ++i) {
        const std::string name = "\"p " + std::to_string(i) + "\"";
        frames += (i == 0 ? "\n" : ",\n") + (as_array ? "{\"filename\": " + name + ", " : name + ": {") +
                  R"("frame": {"x": )" + std::to_string(4 * i) + R"(, "y": 0, "w": 4, "h": 6}, "duration": 100})";
    }
    return R"({"frames": )" + (as_array ? "[" + frames + "]" : "{" + frames + "}") + R"(,
"meta": {"image": "art.png",
 "frameTags": [
  {"name": "run", "from": 3, "to": 7, "direction": "pingpong", "color": "#11223344", "data": "fast"},
  {"name": "idle", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2"}],
 "slices": [{"name": "hand", "data": "left", "keys": [
  {"frame": 9, "bounds": {"x": 2, "y": 2, "w": 1, "h": 1}},
  {"frame": 5, "bounds": {"x": 1, "y": 1, "w": 1, "h": 1}},
  {"frame": 0, "bounds": {"x": -1, "y": 0, "w": 3, "h": 4}, "center": {"x": 1, "y": 1, "w": 1, "h": 2},
   "pivot": {"x": 2, "y": 3}}]}]}}
)";
}

struct Aseprite : testing::Test, Files {
    Aseprite() { write("s/art.png", blank_png(48, 6)); }

    Error error_with(std::string_view from, std::string_view to) {
        return error<SpriteSheet>("s/hero.json", replaced(hero_json(), from, to));
    }
};

TEST_F(Aseprite, FramesKeepTheFilesOrderAndPingPongDoesNotRepeatItsEnds) {
    for (const bool as_array : {false, true}) {
        const Handle<SpriteSheet> sheet = load<SpriteSheet>("s/hero.json", hero_json(as_array));
        ASSERT_EQ(sheet->frames.size(), 12U);
        for (int i = 0; i < 12; ++i) {
            EXPECT_EQ(sheet->frames[i].name, "p " + std::to_string(i));
            EXPECT_EQ(sheet->frames[i].source, (Rect{static_cast<float>(4 * i), 0, 4, 6}));
        }
        std::vector<int> played(9);
        for (int step = 0; step < 9; ++step)
            played[step] = sheet->position_at(*sheet->find_tag("run"), step * 0.1).frame;
        EXPECT_THAT(played, ElementsAre(3, 4, 5, 6, 7, 6, 5, 4, 3));
        EXPECT_EQ(sheet->seconds(sheet->main_tag), 1.2);
    }
}

TEST_F(Aseprite, TagsAndSlicesKeepAllThatTheArtistSet) {
    const Handle<SpriteSheet> sheet = load<SpriteSheet>("s/hero.json", hero_json());
    EXPECT_EQ(sheet->tags[0].color, (Color{0x11, 0x22, 0x33, 0x44}));
    EXPECT_EQ(sheet->tags[0].data, "fast");
    EXPECT_EQ(sheet->tags[1].direction, PlayDirection::ping_pong_reverse);
    EXPECT_EQ(sheet->tags[1].repeats, 2);
    const SheetSlice& hand = *sheet->find_slice("hand");
    EXPECT_EQ(hand.data, "left");
    EXPECT_THAT(*hand.key_at(4), testing::FieldsAre(0, Rect{-1, 0, 3, 4}, Rect{1, 1, 1, 2}, glm::vec2{2, 3}));
    EXPECT_THAT(*hand.key_at(8), testing::FieldsAre(5, Rect{1, 1, 1, 1}, std::nullopt, std::nullopt));
}

TEST_F(Aseprite, ATrimmedAndRotatedFrameKnowsWhereItsPixelsLieAndGo) {
    const Handle<SpriteSheet> sheet = load<SpriteSheet>("s/art.json", R"({"frames": [{"filename": "a",
        "frame": {"x": 1, "y": 2, "w": 3, "h": 9}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 5, "y": 6, "w": 3, "h": 9}, "sourceSize": {"w": 16, "h": 20}}]})");
    EXPECT_THAT(*sheet->find_frame("a"),
                testing::FieldsAre("a", Rect{1, 2, 9, 3}, true, glm::vec2{5, 6}, glm::vec2{16, 20}, 100, std::nullopt,
                                   Handle<Image>{}, false));
}

TEST_F(Aseprite, LabelsShareOneParseAndAWrongOneListsTheRest) {
    const Handle<SpriteSheet> whole = load<SpriteSheet>("s/hero.json", hero_json());
    const Handle<SpriteSheet> run = assets.load_now<SpriteSheet>("s/hero.json#run");
    const Handle<SpriteSheet> idle = assets.load_now<SpriteSheet>("s/hero.json#idle");
    ASSERT_TRUE(run.ready() && idle.ready());
    EXPECT_EQ(source->reads("s/hero.json"), 1U);
    EXPECT_EQ(run->image, whole->image);
    EXPECT_EQ(idle->frames.size(), 2U);
    EXPECT_EQ(run->frames[run->position_at(run->main_tag, 0.55).frame].name, "p 6");
    EXPECT_EQ(run->slices[0].key_at(1)->bounds, whole->slices[0].key_at(4)->bounds);
    EXPECT_EQ(run->slices[0].key_at(2)->bounds, whole->slices[0].key_at(5)->bounds);

    const Handle<SpriteSheet> wrong = assets.load_now<SpriteSheet>("s/hero.json#rnu");
    ASSERT_TRUE(wrong.failed());
    EXPECT_THAT(wrong.error()->message, AllOf(HasSubstr("rnu"), HasSubstr("run"), HasSubstr("idle")));
}

TEST_F(Aseprite, APictureNamedByTheArtistsPathOrNotAtAllIsFoundBesideTheSheet) {
    write("s/hero.png", blank_png(48, 6));
    write("other/art.png", blank_png(48, 6));
    const auto picture = [&](std::string_view field, std::string_view sheet = "s/hero.json") {
        const std::string text = replaced(hero_json(), R"("image": "art.png",)", field);
        return std::string{load<SpriteSheet>(sheet, text)->image.path()};
    };
    EXPECT_EQ(picture(R"("image": "../other/art.png",)"), "other/art.png");
    EXPECT_EQ(picture(R"("image": "C:\\Users\\me\\art.png",)"), "s/art.png");
    EXPECT_EQ(picture(R"("image": "/home/me/art.png",)"), "s/art.png");
    EXPECT_EQ(picture(R"("image": "../../../exports/art.png",)"), "s/art.png");
    EXPECT_EQ(picture(R"("image": "renamed.png",)"), "s/hero.png");
    EXPECT_EQ(picture(""), "s/hero.png");
    EXPECT_EQ(picture("", "s/hero.aseprite.json"), "s/hero.png");
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Aseprite, ASheetWithNoPictureAnywhereNamesTheOneItWants) {
    EXPECT_THAT(error_with("art.png", "D:/gone.png").message, HasSubstr("s/gone.png"));
}

TEST_F(Aseprite, AFileAsPeopleSaveItGivesTheSameSheet) {
    for (const std::string& text : as_people_save_it(hero_json())) {
        EXPECT_EQ(load<SpriteSheet>("s/HERO.JSON", text)->frames.back().source, (Rect{44, 0, 4, 6}));
    }
}

TEST_F(Aseprite, AnErrorGivesTheLineAndTheCause) {
    EXPECT_THAT(error_with(R"("x": 44)", R"("x": 45)").message,
                StartsWith("s/hero.json:13: frame \"p 11\" ends at x=49, but art.png is 48 wide."));
    EXPECT_THAT(error_with(R"("to": 7)", R"("to": 12)").message,
                StartsWith("s/hero.json:16: tag \"run\" plays frames 3 to 12, but the sheet has frames 0 to 11."));
    EXPECT_THAT(error_with(R"("x": 8,)", R"("x": -8,)").message, StartsWith("s/hero.json:4: \"x\" is -8, but must be"));
    EXPECT_THAT(error_with(R"("x": 8,)", "").message, StartsWith("s/hero.json:4: \"x\" is missing"));
    EXPECT_THAT(error_with("pingpong_reverse", "sideways").message, AllOf(HasSubstr(":17:"), HasSubstr("pingpong")));
    EXPECT_EQ(error_with(R"("x": 8,)", R"("x": 8,,)").line, 4);
    EXPECT_THAT(error<SpriteSheet>("a.json", "\n// The hero.\n" + hero_json()).message,
                AllOf(StartsWith("a.json:2:"), HasSubstr("comment")));
    EXPECT_THAT(error<SpriteSheet>("a.json", R"({"frames": []})").message, HasSubstr("no frames"));
    EXPECT_THAT(error<SpriteSheet>("a.json", R"({"name": "x"})").message, HasSubstr("not a sprite sheet"));
}

TEST_F(Aseprite, AFileCutAnywhereIsRefused) {
    const std::string whole = hero_json();
    for (std::size_t kept = 0; kept + 1 < whole.size(); kept += 3) {
        EXPECT_EQ(error<SpriteSheet>("s/hero.json", whole.substr(0, kept)).code, ErrorCode::bad_data);
    }
}

}  // namespace
}  // namespace kitloft::test
