#include <bit>
#include <random>

#include "sheets/ase_files.hpp"

namespace kitloft::test::ase {
namespace {

struct AseSheet : testing::Test, Files {
    static std::string strip(const std::vector<std::string>& pictures) {
        std::vector<std::string> frames;
        frames.reserve(pictures.size());
        for (const std::string& letters : pictures) {
            frames.push_back(frames.empty() ? frame({layer(), tags({{"all", 0, static_cast<int>(pictures.size()) - 1}}),
                                                     cel({}, letters)})
                                            : frame({cel({}, letters)}));
        }
        return file({2, 1}, frames);
    }
};

TEST_F(AseSheet, FramesAreNamedAsAnExportNamesThemAndKeepTheirDurations) {
    const auto sheet = load<SpriteSheet>("s/hero.aseprite", file({3, 2}, {frame({}, 30), frame({}, 0)}));
    EXPECT_EQ(sheet->find_frame("hero 1.aseprite"), &sheet->frames[1]);
    EXPECT_EQ(sheet->frames[0].size, (glm::vec2{3, 2}));
    EXPECT_EQ(sheet->frames[1].duration_ms, 70);
    EXPECT_EQ(sheet->seconds(sheet->main_tag), 0.1);
    EXPECT_EQ(load<SpriteSheet>("coin.ase", file({}, {frame({})}))->frames[0].name, "coin.ase");
}

TEST_F(AseSheet, RepeatedFramesShareTheirPixelsAndEachFrameIsEdgedWithItsOwn) {
    const auto sheet = load<SpriteSheet>("a.aseprite", strip({"rg", "b.", "rg", "yw"}));
    EXPECT_EQ(sheet->frames[2].source, sheet->frames[0].source);
    EXPECT_EQ(text_of(*sheet->image), "rggbb. rggbb. yww... yww...");
}

TEST_F(AseSheet, FramesThatOutgrowOnePageAreTrimmedAndSpreadOverSeveral) {
    std::mt19937 random{1};
    std::vector<std::string> frames{frame({layer()})};
    std::vector<Rect> painted{{}};
    for (int at = 1; at < 24; ++at) {
        const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
        const glm::ivec2 corner{below(20), below(20)};
        const glm::ivec2 size = at < 4    ? glm::ivec2{1050, 1}
                                : at == 4 ? glm::ivec2{1, 2040}
                                          : glm::ivec2{1 + below(30), 5 + below(30)};
        frames.push_back(
            frame({cel({0, corner.x, corner.y}, size.x, size.y,
                       pixels_of(Image::filled(size.x, size.y, {static_cast<std::uint8_t>(at), 0, 0, 255})))}));
        const glm::vec4 rect{corner, size};
        painted.push_back({rect.x, rect.y, rect.z, rect.w});
    }
    const auto sheet = load<SpriteSheet>("a.aseprite", file({1100, 2100}, frames));
    ASSERT_TRUE(sheet.ready());
    EXPECT_TRUE(sheet->frames[0].source.empty());
    EXPECT_TRUE(std::ranges::any_of(sheet->frames, [](const SheetFrame& one) { return !one.image.empty(); }));
    for (std::size_t at = 1; at < frames.size(); ++at) {
        const SheetFrame& one = sheet->frames[at];
        const Image& page = one.image.empty() ? *sheet->image : *one.image;
        EXPECT_LE(std::max(page.width, page.height), 2048);
        EXPECT_EQ((Rect{one.offset.x, one.offset.y, one.source.width, one.source.height}), painted[at]);
        const glm::ivec2 first = glm::max(glm::ivec2{one.source.x, one.source.y} - 1, 0);
        const glm::ivec2 last =
            glm::min(glm::ivec2{one.source.right(), one.source.bottom()}, {page.width - 1, page.height - 1});
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) ASSERT_EQ(page.at(x, y).r, at);
        }
    }
}

TEST_F(AseSheet, TagsSlicesLayersCelsAndTheSpriteEachGetTheirOwnUserData) {
    const std::string slice = chunk(0x2022, u32s({2, 3, 0}) + text("hand") + u32s({1, 5, 6, 0, 0, 0, 0, 0, 0, 0, 0}) +
                                                u32s({0, -1, 2, 3, 4, 1, 1, 1, 2, 7, 8}));
    const auto sheet = load<SpriteSheet>(
        "a.aseprite",
        file({}, {frame({palette(1, 0, {Color{}}), user_text("sprite"), tileset(picture(".")), user_text("tileset"),
                         user_text("tile"),
                         tags({{"run", 0, 1, PlayDirection::ping_pong_reverse, 3, color('r')}, {"hit", 1, 1}}),
                         user_text("fast"), chunk(0x2020, u32(2) + rgba({1, 2, 3, 4})), user_text("stray"),
                         layer({.name = "boxes", .flags = hidden, .type = group}), layer({.name = "hurt", .level = 1}),
                         user_text("layer"), slice, user_text("slice"), cel({1, -2, 3}, "rr"), chunk(0x2006, zeros(36)),
                         user_text("cel")}),
                  frame({linked_cel({1, 4, 5}, 0)}), frame({})}));
    EXPECT_EQ(sheet->data, "sprite");
    const SheetTag& run = sheet->tags.at(0);
    EXPECT_EQ(std::tie(run.name, run.last, run.direction, run.repeats, run.color, run.data),
              std::tuple("run", 1, PlayDirection::ping_pong_reverse, 3, color('r'), "fast"));
    EXPECT_EQ(sheet->tags.at(1).color, (Color{1, 2, 3, 4}));
    EXPECT_EQ(sheet->tags.at(1).data, "");

    const SheetSlice& hand = *sheet->find_slice("hand");
    EXPECT_EQ(hand.data, "slice");
    EXPECT_THAT(*hand.key_at(0), testing::FieldsAre(0, Rect{-1, 2, 3, 4}, Rect{1, 1, 1, 2}, glm::vec2{7, 8}));
    EXPECT_EQ(hand.key_at(1), nullptr);

    const SheetLayer& hurt = *sheet->find_layer("hurt");
    EXPECT_EQ(std::tie(hurt.parent, hurt.visible, hurt.data), std::tuple(0, false, "layer"));
    EXPECT_EQ(hurt.cel_at(0)->bounds, (Rect{-2, 3, 2, 1}));
    EXPECT_EQ(hurt.cel_at(1)->data, "cel");
    EXPECT_EQ(hurt.cel_at(2), nullptr);

    const auto hit = assets.load_now<SpriteSheet>("a.aseprite#hit");
    ASSERT_EQ(hit->frames.size(), 1U);
    EXPECT_EQ(hit->image, sheet->image);
    EXPECT_EQ(hit->data, "sprite");
    ASSERT_EQ(hit->find_layer("hurt")->cels.size(), 1U);
    EXPECT_EQ(hit->find_layer("hurt")->cel_at(0)->bounds, (Rect{4, 5, 2, 1}));
}

TEST_F(AseSheet, ATilesetGetsTheFirstUserDataAfterItAndItsTilesTheRestInOrder) {
    const std::string none = chunk(0x2020, u32(0));
    const auto sheet = load<SpriteSheet>(
        "a.aseprite",
        file({}, {frame({tileset(picture(". r")), tileset(picture(". r g b y")), user_text("ground"), none,
                         user_text("grass"), none, user_properties({property("solid", 1, u8(1))}),
                         chunk(0x2020, u32(2) + rgba({1, 2, 3, 4})), user_text("stray"), tags({{"all", 0, 0}}), layer(),
                         layer({.type = tile_map}), user_text("layer")})}));
    ASSERT_EQ(sheet->tilesets.size(), 2U);
    EXPECT_EQ(sheet->find_tileset("tiles"), &sheet->tilesets.front());
    EXPECT_EQ(sheet->tilesets[0].data, "");
    EXPECT_THAT(sheet->tilesets[0].tiles, IsEmpty());
    EXPECT_EQ(sheet->layers.at(0).tileset, -1);
    EXPECT_EQ(sheet->layers.at(1).tileset, 1);
    EXPECT_EQ(sheet->layers.at(1).data, "layer");

    const SheetTileset& ground = sheet->tilesets[1];
    EXPECT_EQ(ground.data, "ground");
    ASSERT_EQ(ground.tiles.size(), 3U);
    EXPECT_EQ(ground.tile_at(1)->data, "grass");
    EXPECT_TRUE(ground.tile_at(3)->properties.boolean("solid"));
    EXPECT_EQ(ground.tile_at(4)->color, (Color{1, 2, 3, 4}));
    for (const int index : {-1, 0, 2, 5}) EXPECT_EQ(ground.tile_at(index), nullptr) << index;
    EXPECT_EQ(assets.load_now<SpriteSheet>("a.aseprite#all")->tilesets.at(1).tiles.size(), 3U);
}

TEST_F(AseSheet, PropertiesOfEveryTypeAreRead) {
    const std::string extensions = chunk(0x2008, u32(1) + zeros(8) + u32(5) + u8(2) + zeros(7) + text("me/tool"));
    const auto sheet = load<SpriteSheet>(
        "a.aseprite",
        file({},
             {frame({extensions,
                     user_properties({property("on", 1, u8(2)),
                                      property("i8", 2, u8(-1)),
                                      property("u8", 3, u8(255)),
                                      property("i16", 4, u16(-2)),
                                      property("u16", 5, u16(65535)),
                                      property("i32", 6, u32(-3)),
                                      property("u32", 7, u32(-1)),
                                      property("i64", 8, u32s({-4, -1})),
                                      property("u64", 9, u32s({0, 1})),
                                      property("fixed", 10, u32(-0x18000)),
                                      property("float", 11, u32(std::bit_cast<std::uint32_t>(0.25F))),
                                      property("double", 12, little_endian(std::bit_cast<std::uint64_t>(0.1), 8)),
                                      property("text", 13, text("hi")),
                                      property("point", 14, u32s({1, -2})),
                                      property("size", 15, u32s({3, 4})),
                                      property("rect", 16, u32s({5, 6, 7, 8})),
                                      property("same", 17, u32(2) + u16(3) + u8(1) + u8(2)),
                                      property("mixed", 17, u32(2) + u16(0) + u16(3) + u8(1) + u16(13) + text("two")),
                                      property("map", 18, u32(1) + property("deep", 3, u8(9))),
                                      property("id", 19, "0123456789abcdef")}),
                     layer(), user_properties({property("hp", 3, u8(6))}, 5)})}));
    const Properties& all = sheet->properties;
    ASSERT_EQ(all.items.size(), 20U);
    std::vector<double> numbers(12);
    for (std::size_t at = 0; at < numbers.size(); ++at) numbers[at] = all.items[at].number;
    EXPECT_THAT(numbers, ElementsAre(1, -1, 255, -2, 65535, -3, 4294967295.0, -4, 4294967296.0, -1.5, 0.25, 0.1));
    EXPECT_TRUE(all.boolean("on"));
    EXPECT_EQ(all.integer("i64"), -4);
    EXPECT_EQ(all.find("fixed")->type, PropertyType::number);
    EXPECT_EQ(all.text("text"), "hi");
    EXPECT_EQ(all.find("point")->members.integer("y"), -2);
    EXPECT_EQ(all.find("size")->members.integer("height"), 4);
    EXPECT_EQ(all.find("rect")->members.integer("width"), 7);
    EXPECT_EQ(all.find("same")->members.items.at(1).number, 2);
    EXPECT_EQ(all.find("mixed")->members.items.at(1).text, "two");
    EXPECT_EQ(all.find("map")->members.integer("deep"), 9);
    EXPECT_EQ(all.text("id"), "30313233-3435-3637-3839-616263646566");
    EXPECT_EQ(sheet->layers[0].properties.find("me/tool")->members.integer("hp"), 6);
}

TEST_F(AseSheet, ATagPastTheLastFrameIsShortenedOrLeftOutWithOneWarning) {
    const auto sheet =
        load<SpriteSheet>("a.ase", file({}, {frame({tags({{"long", 1, 5}, {"gone", 2, 3}})}), frame({})}));
    ASSERT_EQ(sheet->tags.size(), 1U);
    EXPECT_EQ(sheet->tags[0].last, 1);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("tag \"long\" plays frames 1 to 5")));
}

TEST_F(AseSheet, SavingChangesTheSheetItsTagsAndItsPageUnderTheSameHandles) {
    const auto sheet = load<SpriteSheet>("a.aseprite", strip({"rg"}));
    const auto tag = assets.load_now<SpriteSheet>("a.aseprite#all");
    const Handle<Image> page = sheet->image;
    save("a.aseprite", strip({"bb", "yw"}));
    EXPECT_EQ(sheet->image, page);
    EXPECT_EQ(stored_letters(*sheet, 0), "bb");
    EXPECT_EQ(stored_letters(*tag, 1), "yw");
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(AseSheet, ASaveWhoseLastPixelsAreMissingLeavesFramesAndPageAsTheyWere) {
    const auto sheet = load<SpriteSheet>("a.aseprite", strip({"rg"}));
    const std::string next = strip({"bb", "yw"});
    save("a.aseprite", next.substr(0, next.size() - 8) + zeros(8));
    ASSERT_EQ(sheet->frames.size(), 1U);
    EXPECT_EQ(text_of(*sheet->image), "rg");
    save("a.aseprite", next);
    EXPECT_EQ(stored_letters(*sheet, 1), "yw");
}

TEST_F(AseSheet, APageLoadsByItsPathAlone) {
    const std::string path{load<SpriteSheet>("a.aseprite", strip({"rg"}))->image.path()};
    assets.free_unused();
    EXPECT_EQ(path, "a.aseprite#page0");
    EXPECT_EQ(text_of(*assets.load_now<Image>(path)), "rg");
    assets.free_unused();
    EXPECT_EQ(assets.stats().resident_bytes, 0U);
}

// With sides limited to 16, each frame needs a page.
TEST(AsePages, ASaveMayChangeTheirNumber) {
    Files files{{.image_side_pixels = 16}};
    const auto sheet = files.load<SpriteSheet>("a.ase", runner_of("r"));
    for (const std::string letters : {"gby", "wk", "b", "rg"}) {
        files.save("a.ase", runner_of(letters));
        std::string shown;
        for (std::size_t at = 0; at < sheet->frames.size(); ++at) shown += stored_letters(*sheet, at).front();
        EXPECT_EQ(shown, letters);
        EXPECT_EQ(sheet.error(), nullptr);
    }
    EXPECT_THAT(files.logged_errors, IsEmpty());
    EXPECT_EQ(*files.assets.load_now<Image>("a.ase#page2"), Image::filled(1, 1));
    EXPECT_EQ(files.assets.load_now<Image>("a.ase#page3").error()->code, ErrorCode::not_found);
}

TEST(AsePages, OneThatWasFreedWhileAnotherWasHeldIsDrawnAgain) {
    Files files{{.image_side_pixels = 16}};
    const Handle<Image> first = files.load<SpriteSheet>("a.ase", runner_of("rg"))->image;
    files.assets.free_unused();
    EXPECT_EQ(*files.assets.load_now<Image>("a.ase#page1"), Image::filled(9, 9, color('g')));
}

TEST_F(AseSheet, TheBudgetCountsAPageOnce) {
    const auto sheet = load<SpriteSheet>("a.aseprite", file({256, 256}, {frame({})}));
    constexpr std::size_t page_bytes = sizeof(Color) * 256 * 256;
    EXPECT_THAT(assets.stats().resident_bytes, AllOf(testing::Gt(page_bytes), testing::Lt(page_bytes + 4096)));
}

}  // namespace
}  // namespace kitloft::test::ase
