// Tiled's .world files, their patterns, and searching a world.

#include <random>
#include <regex>

#include "formats/tiled/regex.hpp"
#include "maps/maps.hpp"

namespace kitloft::test {
namespace {

using testing::Field;
using testing::FieldsAre;

struct TiledWorld : Tiled {
    static std::string with_pattern(const std::string& regexp,
                                    const std::string& more = R"("multiplierX": 10, "multiplierY": 20)") {
        return R"({"type": "world", "patterns": [)"
               "\n"
               R"({"regexp": ")" +
               regexp + R"(", )" + more + "}]}";
    }

    /// "x,y" of the first two captures, "no match", or why it does not compile.
    static std::string search(std::string_view pattern, std::string_view text) {
        const Result<detail::Regex> regex = detail::Regex::compile(pattern);
        if (!regex) return regex.error().message;
        std::int64_t steps = 1 << 20;
        const auto found = regex->search(text, steps);
        EXPECT_GE(steps, 0);
        return found ? std::string{found->at(0)}.append(",").append(found->at(1)) : "no match";
    }
};

TEST_F(TiledWorld, ListedMapsArePlacedWithoutBeingReadUnlessTheirSizeIsLeftOut) {
    write("worlds/small.tmx", tmx(""));
    for (const std::string& text : as_people_save_it(R"({"maps": [
            {"fileName": "../maps/far.away.tmx", "x": -100, "y": 50, "width": 10, "height": 20},
            {"fileName": "small.tmx", "x": 0, "y": 0}],
            "properties": [{"name": "gravity", "type": "int", "value": 9}]})")) {
        const Handle<MapWorld> world = load<MapWorld>("worlds/w.world", text);
        EXPECT_THAT(world->maps(),
                    ElementsAre(FieldsAre("maps/far.away.tmx", "far.away", glm::ivec2(-100, 50), glm::ivec2(10, 20), 0),
                                FieldsAre("worlds/small.tmx", "small", glm::ivec2(0, 0), glm::ivec2(24, 16), 0)));
        EXPECT_EQ(world->bounds(), (Rect{-100, 0, 124, 70}));
        EXPECT_EQ(world->properties.integer("gravity"), 9);
        EXPECT_EQ(assets.stats().loaded, 1U);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(TiledWorld, APatternTakesTheMapsBesideItOnceEachAndFollowsTheFolder) {
    for (const char* name : {"m_1_-2.tmx", "m_0_0.tmx", "m_3_3.tmx.bak", "._m_4_4.tmx", "below/m_5_5.tmx", "other.tmx"})
        write(std::string{"w/"} + name, "never read");
    const Handle<MapWorld> world =
        load<MapWorld>("w/w.world", R"({"maps": [{"fileName": "m_0_0.tmx", "x": 7, "y": 7, "width": 1, "height": 1}],
        "patterns": [{"regexp": "m_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 10, "multiplierY": -20,
                      "offsetX": 1, "offsetY": 2, "mapWidth": 12}]})");
    EXPECT_THAT(world->maps(),
                ElementsAre(Field(&WorldMap::position, glm::ivec2(7, 7)),
                            FieldsAre("w/m_1_-2.tmx", "m_1_-2", glm::ivec2(11, 42), glm::ivec2(12, 20), 0)));
    const auto maps_after_reload = [&] {
        assets.reload_changed();
        assets.wait();
        return world->maps().size();
    };
    write("w/m_0_0.tmx", "an edit of one map");
    EXPECT_EQ(maps_after_reload(), 2U);
    EXPECT_EQ(world.version(), 1U);
    write("w/m_9_9.tmx", "");
    EXPECT_EQ(maps_after_reload(), 3U);
    const auto mod = std::make_shared<MemorySource>();
    mod->write("w/m_8_8.tmx", "");
    mod->write("w/m_9_9.tmx", "");
    assets.mount(std::shared_ptr<Source>{mod});
    EXPECT_EQ(maps_after_reload(), 4U);
    source->erase("w/m_1_-2.tmx");
    EXPECT_EQ(maps_after_reload(), 3U);
    EXPECT_NE(world->find("m_8_8"), nullptr);
}

TEST_F(TiledWorld, ErrorsSayWhereAndWhy) {
    write("9999999_1.tmx", "");
    const auto cause = [this](const std::string& text) { return error<MapWorld>("w.world", text).message; };
    EXPECT_THAT(cause("<sdf/>"), HasSubstr("this is not a Tiled world"));
    EXPECT_THAT(cause(R"({"maps": [{"x": 1}]})"), HasSubstr(R"("fileName" is missing)"));
    EXPECT_THAT(cause(with_pattern("(a)")), AllOf(StartsWith("w.world:2: "), HasSubstr("two captures")));
    EXPECT_THAT(cause(with_pattern("(a)(b")), HasSubstr("a bracket is not closed"));
    EXPECT_THAT(cause(with_pattern("(a)(b)", R"("multiplierX": 0, "mapWidth": 1)")), HasSubstr("multiplier is 0"));
    EXPECT_THAT(cause(with_pattern("([0-9]+)_(1)", R"("multiplierX": 1000)")), HasSubstr("2^31 pixels away"));
}

TEST_F(TiledWorld, NoPatternHangsOrOverflowsTheStack) {
    const std::string many(250, 'a');
    EXPECT_EQ(search("((a*)*)*b", many), "no match");
    EXPECT_EQ(search("(a|aa)+(a?){20}b", many), "no match");
    EXPECT_THAT(search(std::string(1000, '('), ""), HasSubstr("nest over 32 deep"));
    EXPECT_THAT(search("((a{999}){999}){99999999999}", ""), HasSubstr("too large"));
    EXPECT_THAT(search("(?:a{3000}){0}(?:a{3000}){0}", ""), HasSubstr("too large"));
    EXPECT_THAT(search(std::string(100'000, '|'), ""), HasSubstr("bytes long"));
    for (int file = 0; file < 40; ++file) write(many + std::to_string(file) + ".tmx", "");
    const Error slow = error<MapWorld>("w.world", with_pattern("(.?){500}(.?){500}!"));
    EXPECT_EQ(slow.code, ErrorCode::over_limit) << slow.message;
}

TEST_F(TiledWorld, PatternsHavePerlsSyntax) {
    EXPECT_EQ(search(R"(ow-p0*(\d+)-n0*(\d+)-o0000\.tmx)", "ow-p0012-n0000-o0000.tmx"), "12,0");
    EXPECT_EQ(search(R"((?i)^MAP(?:_|-)(?<x>[+-]?\d{1,3})\W(?P<y>[^]\D]+)\b)", "map-+12 34.tmx"), "+12,34");
    EXPECT_EQ(search("^(.)(x{,})", "\xC3\xA9x{,}"), "\xC3\xA9,x{,}");
    EXPECT_EQ(search("(a){0}(b|a)", "ab"), ",a");
    for (const char* pattern : {"(?=a)", "(?<!a)", R"((a)\1)", "a++", "[[:digit:]]", R"(\p{L})"})
        EXPECT_THAT(search(pattern, ""), HasSubstr("not supported")) << pattern;
    for (const char* pattern : {"*a", "a**", "[a", "a)", "[z-a]", "a{2,1}", "a\\", "(?<x"})
        EXPECT_FALSE(detail::Regex::compile(pattern)) << pattern;
}

TEST_F(TiledWorld, RandomPatternsCaptureWhatTheStandardLibrarysDo) {
    std::mt19937 random{3};
    const auto pick = [&](std::initializer_list<const char*> choices) {
        return choices.begin()[random() % choices.size()];
    };
    const auto piece = [&] {
        std::string text;
        for (auto count = random() % 3; count > 0; --count) {
            text += pick({"a", "b", ".", "\\d", "[a1]", "[^b]", "(?:a|ab|1)", "\\w"});
            text += pick({"", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{0,2}?"});
        }
        return text;
    };
    for (int round = 0; round < 500; ++round) {
        std::string pattern = pick({"", "", "^"});
        for (const char* joint : {"(", ")", "(", ")", pick({"", "", "$"})}) pattern.append(piece()).append(joint);
        std::string text;
        for (auto count = random() % 10; count > 0; --count) text += pick({"a", "b", "1", "-"});
        std::smatch match;
        const bool found = std::regex_search(text, match, std::regex{pattern});
        ASSERT_EQ(search(pattern, text), found ? match.str(1) + ',' + match.str(2) : "no match")
            << pattern << " in " << text;
    }
}

TEST(MapWorlds, SearchingFindsWhatLookingAtEveryMapDoes) {
    std::mt19937 random{5};
    const auto below = [&](int most) { return static_cast<int>(random() % static_cast<unsigned>(most)); };
    for (const int count : {0, 1, 2, 7, 500}) {
        std::vector<WorldMap> maps(count);
        for (WorldMap& map : maps)
            map = {.name = std::to_string(below(400)),
                   .position = {below(200) - 100, below(200) - 100},
                   .size = {1 + below(30), 1 + below(30)}};
        const MapWorld world{maps};
        for (int round = 0; round < 100; ++round) {
            const Rect area =
                WorldMap{.position = {below(200) - 100, below(200) - 100}, .size = {1 + below(90), 1 + below(90)}}
                    .rect();
            const std::string name = std::to_string(below(400));
            std::vector<const WorldMap*> expected;
            const WorldMap* named = nullptr;
            for (const WorldMap& map : world.maps()) {
                if (overlaps(map.rect(), area)) expected.push_back(&map);
                if (named == nullptr && map.name == name) named = &map;
                ASSERT_EQ(intersection(map.rect(), world.bounds()), map.rect());
            }
            ASSERT_EQ(world.maps_over(area), expected);
            ASSERT_EQ(world.find(name), named);
        }
    }
}

}  // namespace
}  // namespace kitloft::test
