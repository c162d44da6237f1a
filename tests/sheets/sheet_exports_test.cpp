// Sheets as Aseprite's and TexturePacker's export options write them.

#include <algorithm>
#include <array>
#include <climits>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "formats/files.hpp"

namespace kitloft::test {
namespace {

struct ExportedTag {
    std::string name;
    int from;
    int to;
};

/// Frames of one pixel in a row, so that a frame's x is its place in the file. Each tag starts a line, from line 2.
std::string exported(const std::vector<std::string>& names, const std::vector<ExportedTag>& tags,
                     const std::string& meta = R"("app": "https://www.aseprite.org/", "version": "1.3.7-x64")") {
    std::string text = R"({"frames": [)";
    for (std::size_t at = 0; at < names.size(); ++at) {
        text += (at == 0 ? R"({"filename": ")" : R"(, {"filename": ")") + names[at] + R"(", "frame": {"x": )" +
                std::to_string(at) + R"(, "y": 0, "w": 1, "h": 1}})";
    }
    text += R"(], "meta": {"image": "row.png", )" + meta + R"(, "frameTags": [)";
    for (const ExportedTag& tag : tags) {
        text += (&tag == tags.data() ? "\n" : ",\n") + (R"({"name": ")" + tag.name) + R"(", "from": )" +
                std::to_string(tag.from) + R"(, "to": )" + std::to_string(tag.to) + "}";
    }
    return text + "]}}";
}

struct SheetExports : testing::Test, Files {
    SheetExports() { write("row.png", blank_png(32, 32)); }

    /// Each tag with the places of its frames, as "run:34 hop:5", or the error.
    std::string played(const std::string& text) {
        const Handle<SpriteSheet> sheet = attempt<SpriteSheet>("a.json", text);
        if (!sheet.ready()) return sheet.error()->message;
        std::string all;
        for (const SheetTag& tag : sheet->tags) {
            all += (all.empty() ? "" : " ") + tag.name + ':';
            for (int at = tag.first; at <= tag.last; ++at) {
                all += std::to_string(static_cast<int>(sheet->frames.at(at).source.x));
            }
        }
        return all;
    }
};

TEST_F(SheetExports, SplitTagsPlayTheirOwnFramesWhenNestedOrAfterUntaggedOnes) {
    EXPECT_EQ(played(exported({"a #jump 0.ase", "a #jump 1.ase", "a #apex.ase", "a #run 0.ase", "a #run 1.ase"},
                              {{"jump", 0, 1}, {"apex", 1, 1}, {"run", 2, 3}})),
              "jump:01 apex:2 run:34");
    EXPECT_EQ(played(exported({"a #idle 0", "a #idle 1", "a #run 0", "a #run 1"}, {{"idle", 1, 2}, {"run", 3, 4}})),
              "idle:01 run:23");
    EXPECT_EQ(played(exported({"a #hit 0.ase", "a #hit 1.ase", "a #hit 2.ase", "a #hit3.ase"},
                              {{"hit", 1, 2}, {"hit 2", 3, 3}, {"hit3", 4, 4}})),
              "hit:01 hit 2:2 hit3:3");
}

TEST_F(SheetExports, SplitTagsAreFollowedUnderOtherNameFormats) {
    const std::vector<ExportedTag> tags{{"up", 1, 2}, {"look_up", 4, 6}};
    EXPECT_EQ(played(exported({"a_up_1", "a_up_2", "a_look_up_1", "a_look_up_2", "a_look_up_3"}, tags)),
              "up:01 look_up:234");
    EXPECT_EQ(played(exported({"up00", "up01", "look_up00", "look_up01", "look_up02"}, tags)), "up:01 look_up:234");
    EXPECT_EQ(played(exported({"0", "1", "0", "1", "2"}, tags)), "up:01 look_up:234");
    EXPECT_EQ(played(exported({"a #up 0", "a #up 1", "b #up 0", "b #up 1"}, {{"a-up", 0, 1}, {"b-up", 0, 1}})),
              "a-up:01 b-up:23");
}

TEST_F(SheetExports, AnExportOfOneTagHasOnlyItAndTheTagsInsideIt) {
    EXPECT_EQ(played(exported({"a #run 0.ase", "a #run 1.ase", "a #run 2.ase"},
                              {{"idle", 0, 1}, {"run", 2, 4}, {"step", 3, 4}, {"die", 5, 9}})),
              "run:012 step:12");
}

TEST_F(SheetExports, WithSplitLayersATagPlaysTheFirstLayer) {
    const std::vector<ExportedTag> tags{{"idle", 0, 1}, {"run", 2, 2}};
    EXPECT_EQ(played(exported({"a (x) 0", "a (x) 1", "a (x) 2", "a (y) 0", "a (y) 1", "a (y) 2"}, tags)),
              "idle:01 run:2");
    EXPECT_EQ(played(exported({"x 0", "x 1", "x 2", "y 0", "y 1", "y 2"}, tags,
                              R"("app": "aseprite", "layers": [{"name": "x"}, {"name": "y"}])")),
              "idle:01 run:2");
    EXPECT_EQ(
        played(exported(
            {"a (x) #idle 0", "a (x) #idle 1", "a (y) #idle 0", "a (y) #idle 1", "a (x) #run", "a (y) #run"}, tags)),
        "idle:01 run:4");
}

TEST_F(SheetExports, FramesThatIgnoreEmptyLeftOutDoNotShiftTheTags) {
    const std::vector<std::string> names{"a 0.ase", "a 2.ase", "a 3.ase", "a 5.ase", "a 6.ase"};
    EXPECT_EQ(played(exported(names, {{"blink", 0, 2}, {"run", 3, 5}, {"gone", 4, 4}, {"die", 6, 7}})),
              "blink:01 run:23 die:4");
    EXPECT_EQ(played(exported({"a 1.ase", "a 2.ase", "a 3.ase"}, {{"in", 0, 1}, {"out", 2, 3}})), "in:0 out:12");
    // Older versions shifted the tags themselves.
    for (const std::string version : {"1.2.25-x64", "1.3-beta7"}) {
        EXPECT_EQ(played(exported(names, {{"blink", 0, 1}, {"run", 2, 3}},
                                  R"("app": "http://www.aseprite.org/", "version": ")" + version + '"')),
                  "blink:01 run:23");
    }
}

TEST_F(SheetExports, EachOfSeveralSpritesKeepsItsOwnTags) {
    const std::vector<std::string> names{"hero 0", "hero 1", "hero 2", "slime 0", "slime 1", "slime 2"};
    EXPECT_EQ(played(exported(names, {{"hero-run", 0, 1}, {"slime-hop", 0, 1}})), "hero-run:01 slime-hop:34");
    EXPECT_EQ(played(exported(names, {{"hop_slime", 1, 2}})), "hop_slime:45");
    EXPECT_EQ(played(exported(names, {{"idle", 0, 0}, {"run", 1, 2}, {"hop", 0, 1}, {"die", 2, 2}})),
              "idle:0 run:12 hop:34 die:5");
    EXPECT_EQ(played(exported({"key.ase", "slime 0.ase", "slime 1.ase"}, {{"hop", 0, 1}})), "hop:12");
}

TEST_F(SheetExports, SpritesWhoseFramesAreNamedAfterTheirTagsKeepThem) {
    EXPECT_EQ(played(exported({"hero__0", "hero_run_0", "hero_run_1", "slime__0", "slime__1", "slime_hop_0"},
                              {{"run", 1, 2}, {"hop", 2, 2}})),
              "run:12 hop:5");
}

TEST_F(SheetExports, DigitsThatEndATitleOrATagAreNoFrameNumber) {
    EXPECT_EQ(played(exported({"key1.ase", "key2.ase", "slime 0.ase", "slime 1.ase"}, {{"hop", 0, 1}})), "hop:23");
    EXPECT_EQ(
        played(exported({"attack10", "attack11", "attack20", "attack21"}, {{"attack1", 1, 2}, {"attack2", 4, 5}})),
        "attack1:01 attack2:23");
}

/// Exports random sprites as Aseprite does, with names in one of three formats, and knows what each tag must play.
class RandomExport {
public:
    RandomExport(std::mt19937& random, int format) {
        for (auto sprites = 1 + random() % 3; sprites > 0; --sprites) {
            const auto size = static_cast<int>(2 + random() % 4);
            const std::size_t first_tag = tags.size();
            for (auto from = static_cast<int>(random() % 3); from < size && tags.size() < tag_names.size();) {
                const int to = from + static_cast<int>(random() % (size - from));
                tags.push_back({tag_names.at(tags.size()), from, to});
                from = to + 1 + static_cast<int>(random() % 2);
            }
            add_sprite(titles.at(sprites - 1), size, std::span{tags}.subspan(first_tag), format);
        }
    }

    std::vector<std::string> names;
    std::vector<ExportedTag> tags;
    std::string wanted;

private:
    static constexpr std::array titles{"hero", "slime", "bat"};
    static constexpr std::array tag_names{"idle", "run", "hop", "die", "aim", "fall"};

    void add_sprite(const std::string& title, int size, std::span<const ExportedTag> own, int format) {
        const bool split_tags = format == 0 && !own.empty();
        for (int frame = 0; frame < size; ++frame) {
            const auto tag = std::ranges::find_if(
                own, [&](const ExportedTag& each) { return each.from <= frame && frame <= each.to; });
            const bool tagged = tag != own.end();
            if (tagged && frame == tag->from) wanted += (wanted.empty() ? "" : " ") + tag->name + ':';
            if (tagged) wanted += std::to_string(names.size());
            if (split_tags && tagged) {
                const std::string number = tag->to > tag->from ? ' ' + std::to_string(frame - tag->from) : "";
                names.push_back((title + " #").append(tag->name).append(number).append(".ase"));
            } else if (format == 1) {
                names.push_back(title + '_' + (tagged ? tag->name : "") + '_' + std::to_string(frame));
            } else if (!split_tags) {
                names.push_back(title + ' ' + std::to_string(frame) + ".ase");
            }
        }
    }
};

TEST_F(SheetExports, RandomExportsPlayTheRightFramesOrFailIfTheNamesDoNotTell) {
    std::mt19937 random{7};
    for (int round = 0; round < 450; ++round) {
        const RandomExport sheet{random, round % 3};
        const std::string text = exported(sheet.names, sheet.tags);
        const std::string result = played(text);
        if (round % 3 == 2 && result.find("{title}-{tag}") != std::string::npos) continue;
        ASSERT_EQ(result, sheet.wanted) << text;
    }
}

TEST_F(SheetExports, ATagThatCouldBeEitherSpritesIsAnErrorThatSaysHowToExport) {
    EXPECT_THAT(played(exported({"hero 0", "hero 1", "slime 0", "slime 1"}, {{"run", 0, 1}, {"hop", 1, 1}})),
                AllOf(StartsWith("a.json:2: "), HasSubstr("\"run\""), HasSubstr("{title}-{tag}")));
}

TEST_F(SheetExports, TagsThatAlreadyCountTheSheetsFramesAreLeftAlone) {
    EXPECT_EQ(played(exported({"idle_0", "idle_1", "run_0", "run_1"}, {{"run", 2, 3}, {"idle", 0, 1}})),
              "run:23 idle:01");
    EXPECT_EQ(played(exported({"a #jump 0", "a #apex 1", "a #jump 2", "a # 3"}, {{"jump", 0, 2}, {"apex", 1, 1}})),
              "jump:012 apex:1");
    EXPECT_EQ(played(exported({"a 1.ase", "a 2.ase", "a 3.ase"}, {{"in", 0, 0}, {"out", 1, 2}})), "in:0 out:12");
    EXPECT_EQ(played(exported({"a 0", "a 1", "b 0", "b 1"}, {{"x", 0, 1}, {"y", 2, 3}})), "x:01 y:23");
    EXPECT_EQ(played(exported({"a 0.ase", "a 1.ase", "a 2.ase"}, {{"1", 0, 0}, {"2", 1, 1}})), "1:0 2:1");
    EXPECT_EQ(played(exported({"hit 0.ase", "hit 1.ase", "hit 2.ase"}, {{"aim", 0, 0}, {"hit", 1, 2}})),
              "aim:0 hit:12");
    EXPECT_EQ(played(exported({"a 0", "a 5", "b 0"}, {{"x", 0, 1}}, R"("app": "a script")")), "x:01");
}

TEST_F(SheetExports, SlicesFollowTheirFramesIntoASplitSheet) {
    const Handle<SpriteSheet> sheet =
        load<SpriteSheet>("a.json", exported({"a #all 0", "a #all 1", "a #all 2", "a #wind 0", "a #wind 1"},
                                             {{"all", 1, 3}, {"wind", 1, 2}}, R"("slices": [{"name": "hand", "keys": [
            {"frame": 2, "bounds": {"x": 2, "y": 0, "w": 1, "h": 1}},
            {"frame": 3, "bounds": {"x": 3, "y": 0, "w": 1, "h": 1}}]}])"));
    std::vector<float> places;
    for (int frame = 0; frame < 5; ++frame) {
        const SliceKey* key = sheet->slices.at(0).key_at(frame);
        places.push_back(key != nullptr ? key->bounds.x : -1);
    }
    EXPECT_THAT(places, ElementsAre(-1, 2, 3, -1, 2));
}

TEST_F(SheetExports, InnerPaddingIsNoPartOfAFrame) {
    const Handle<SpriteSheet> sheet = load<SpriteSheet>("row.json", R"({"frames": [{"filename": "a",
        "frame": {"x": 10, "y": 0, "w": 9, "h": 7}, "spriteSourceSize": {"x": 1, "y": 2, "w": 5, "h": 3},
        "sourceSize": {"w": 8, "h": 8}}]})");
    EXPECT_EQ(sheet->frames.at(0).source, (Rect{12, 2, 5, 3}));
    EXPECT_EQ(sheet->frames.at(0).offset, glm::vec2(1, 2));
}

TEST_F(SheetExports, ACellOfASplitGridIsAFrameOfItsOwn) {
    const Handle<SpriteSheet> sheet = load<SpriteSheet>("row.json", R"({"frames": [{"filename": "a.ase",
        "frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "spriteSourceSize": {"x": 16, "y": 0, "w": 8, "h": 8},
        "sourceSize": {"w": 8, "h": 8}}], "meta": {"app": "https://www.aseprite.org/"}})");
    EXPECT_EQ(sheet->frames.at(0).offset, glm::vec2(0, 0));
}

TEST_F(SheetExports, UserDataMayHaveTheLineBreaksThatAsepriteDoesNotEscape) {
    for (const std::string line_end : {"\n", "\r\n"}) {
        const std::string text = replaced(exported({"a 0"}, {{"hit", 0, 0}, {"idle", 0, 0}}), R"("hit")",
                                          R"("hit", "data": "say \"ow\")" + line_end + "\tC:\\\\\"");
        warnings.clear();
        EXPECT_EQ(load<SpriteSheet>("a.json", text)->tags.at(0).data, "say \"ow\"\n\tC:\\");
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("line break")));
        EXPECT_EQ(error<SpriteSheet>("a.json", replaced(text, R"("idle")", "7")).line, 4);
        EXPECT_EQ(error<SpriteSheet>("a.json", text.substr(0, text.size() - 2)).code, ErrorCode::bad_data);
    }
}

TEST_F(SheetExports, AnAtlasMayListItsFramesUnderTextures) {
    const Handle<SpriteSheet> sheet = load<SpriteSheet>("a.json", R"({"textures": [{"image": "row.png", "frames": [
        {"filename": "a", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}},
        {"filename": "b", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}}]}], "meta": {}})");
    EXPECT_EQ(sheet->image.path(), "row.png");
    EXPECT_EQ(sheet->find_frame("b")->source.x, 4);
}

TEST_F(SheetExports, TheAnimationsOfAnAtlasAreTagsWhateverTheOrderOfItsFrames) {
    const std::string text = replaced(exported({"w1", "w10", "w2"}, {}), R"("meta")",
                                      R"("animations": {"walk": ["w1", "w2", "w10"], "end": ["w10", "w2"],
                                                        "lost": ["w1", "w3"]}, "meta")");
    EXPECT_EQ(played(text), "walk:021 end:12");
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("\"lost\""), HasSubstr("\"w3\""))));
    EXPECT_EQ(assets.load_now<SpriteSheet>("a.json")->main_tag.last, 2);
    EXPECT_EQ(assets.load_now<SpriteSheet>("a.json#walk")->frames.size(), 3U);
}

TEST_F(SheetExports, AFrameKeepsItsPivotOrAnchor) {
    for (const std::string key : {"pivot", "anchor"}) {
        const std::string text =
            replaced(exported({"a", "b"}, {}), R"("a",)", R"("a", ")" + key + R"(": {"x": 0.25, "y": 1},)");
        const Handle<SpriteSheet> sheet = load<SpriteSheet>("a.json", text);
        EXPECT_EQ(sheet->frames.at(0).pivot, glm::vec2(0.25F, 1));
        EXPECT_EQ(sheet->frames.at(1).pivot, std::nullopt);
    }
}

TEST_F(SheetExports, FramesOnLaterPagesHaveTheirOwnPicture) {
    write("more.png", blank_png(40, 1));
    const std::string first = R"("frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}])";
    const std::string second = R"("frames": [{"filename": "b", "frame": {"x": 39, "y": 0, "w": 1, "h": 1}}])";
    write("more.json", "{" + second + R"(, "meta": {"image": "more.png"}})");
    const std::string pages =
        R"({"textures": [{"image": "row.png", )" + first + R"(}, {"image": "more.png", )" + second + "}]}";
    const std::string related = "{" + first + R"(, "animations": {"go": ["a", "b"]},
        "meta": {"image": "row.png", "related_multi_packs": ["more.json"]}})";
    for (const std::string& text : {pages, related}) {
        const Handle<SpriteSheet> sheet = load<SpriteSheet>("a.json", text);
        EXPECT_TRUE(sheet->frames.at(0).image.empty());
        EXPECT_EQ(sheet->frames.at(1).image.path(), "more.png");
    }
    write("more.png", blank_png(39, 1));
    EXPECT_THAT(error<SpriteSheet>("a.json", pages).message, HasSubstr("more.png is 39 wide"));
}

TEST_F(SheetExports, AnyNamesAndTagsGiveAnErrorOrTagsInsideTheSheet) {
    std::mt19937 random{5};
    const auto any = [&](const std::vector<std::string>& words) { return words[random() % words.size()]; };
    for (int round = 0; round < 300; ++round) {
        std::vector<std::string> names;
        for (auto runs = 1 + random() % 3; runs > 0; --runs) {
            const std::string stem = any({"a", "b", "up"}) + any({"", "", " (x)"}) + any({"", "", " #up", " #go"});
            for (auto number = random() % 2; number < 4; number += 1 + random() % 2) {
                names.push_back(stem + ' ' + std::to_string(number) + (round % 2 == 0 ? ".ase" : ""));
            }
        }
        std::vector<ExportedTag> tags(random() % 4);
        for (ExportedTag& tag : tags) {
            const auto from = static_cast<int>(random() % 4);
            tag = {any({"up", "go", "a-up", "b-go"}), from,
                   random() % 9 == 0 ? INT_MAX : from + static_cast<int>(random() % 4)};
        }
        const Handle<SpriteSheet> sheet = attempt<SpriteSheet>("a.json", exported(names, tags));
        if (!sheet.ready()) continue;
        for (const SheetTag& tag : sheet->tags) {
            ASSERT_TRUE(0 <= tag.first && tag.first <= tag.last && tag.last < std::ssize(names))
                << exported(names, tags);
        }
    }
}

TEST_F(SheetExports, ASheetAndItsPartsCountTheirTextAgainstTheBudget) {
    const std::string name(100'000, 'n');
    const Handle<SpriteSheet> whole = load<SpriteSheet>("a.json", exported({name}, {{"idle", 0, 0}}));
    const Handle<SpriteSheet> part = assets.load_now<SpriteSheet>("a.json#idle");
    for (const AssetInfo& asset : assets.list()) {
        if (asset.path == "row.png") continue;
        EXPECT_GT(asset.size_bytes, name.size()) << asset.path;
    }
}

}  // namespace
}  // namespace kitloft::test
