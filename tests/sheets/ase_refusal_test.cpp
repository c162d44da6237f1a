#include "sheets/ase_files.hpp"

namespace kitloft::test::ase {
namespace {

std::string sheet_refusal(const std::string& contents, ErrorCode code, const FormatLimits& limits = {}) {
    const Error error = Files{limits}.error<SpriteSheet>("a.ase", contents);
    EXPECT_EQ(error.code, code) << error.message;
    EXPECT_THAT(error.message, StartsWith("a.ase: "));
    return error.message;
}

std::string one_frame(const std::vector<std::string>& chunks) {
    return file({}, {frame(chunks)});
}

TEST(AseRefusal, AFileCutShortOrFilledUpWithZerosIsRefused) {
    const std::string whole =
        file({2}, {frame({layer(), tags({{"all", 0, 1}}), cel({}, "rg")}), frame({cel({}, "by")})});
    Files files;
    for (std::size_t kept = 0; kept < whole.size(); ++kept) {
        const std::string cut = whole.substr(0, kept);
        EXPECT_EQ(files.error<Image>("a.ase", cut).code, ErrorCode::bad_data) << kept;
        EXPECT_THAT(files.error<SpriteSheet>("a.ase", cut + zeros(whole.size() - kept)).message, StartsWith("a.ase: "));
    }
}

TEST(AseRefusal, OtherFormatsWithTheSameExtensionAreNamed) {
    EXPECT_THAT(sheet_refusal("ASEF" + zeros(8), ErrorCode::bad_data), HasSubstr("Adobe Swatch Exchange"));
    EXPECT_THAT(Files{}.error<Image>("a.ase", "ASEF" + zeros(8)).message, HasSubstr("Adobe Swatch Exchange"));
    EXPECT_THAT(sheet_refusal("*3DSMAX_ASCIIEXPORT\t200\n", ErrorCode::bad_data), HasSubstr("Export it as glTF"));
    EXPECT_THAT(sheet_refusal("version https://git-lfs.github.com/spec/v1", ErrorCode::bad_data),
                HasSubstr("git lfs pull"));
}

TEST(AseRefusal, ContradictionsAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {file({}, {}), "no frames"},
        {file({0, 1}, {frame({})}), "0 x 1 pixels"},
        {one_frame({cel({}, "r")}), "frame 0 has a cel for a layer that is missing"},
        {one_frame({layer({.type = group}), cel({}, "r")}), "or a group"},
        {one_frame({layer({.name = "a\nb"}), cel({}, "r"), cel({}, "g")}), R"(two cels in layer "a\nb")"},
        {one_frame({layer({.type = tile_map})}), "has no tileset"},
        {one_frame({layer(), tiles_cel({}, 1, 1, u32(0))}), "another kind than its layer"},
        {one_frame({layer(), cel({}, 16000, 16000, rgba({}))}), "the compressed pixels"},
        {one_frame({chunk(0x2022, u32s({-1, 0, 0}) + text("endless"))}), "too short for its contents"},
        {one_frame({chunk(0x2019, u32s({1, 0, -1, 0, 0}))}), "too short for its contents"},
        {one_frame({user_properties({property("endless", 17, u32(-1) + u16(3))})}), "list of properties is cut short"}};
    for (const auto& [contents, cause] : cases)
        EXPECT_THAT(sheet_refusal(contents, ErrorCode::bad_data), HasSubstr(cause));
}

TEST(AseRefusal, TooFewOrTooManyPixelsInACelAreRefused) {
    for (const int count : {1, 3}) {
        const std::string contents = one_frame({layer(), cel({}, 2, 1, pixels_of(Image::filled(count, 1)))});
        EXPECT_THAT(Files{}.error<SpriteSheet>("a.ase", contents).message,
                    AllOf(StartsWith("a.ase: cannot be read"), HasSubstr("pixels of layer \"layer\" are damaged")));
    }
}

TEST(AseRefusal, WhatWouldBeDrawnWronglyIsRefusedButUnknownChunksAreSkipped) {
    constexpr auto unsupported = ErrorCode::unsupported;
    EXPECT_THAT(sheet_refusal(one_frame({layer({.blend = 19})}), unsupported), HasSubstr("blend mode 19"));
    EXPECT_THAT(sheet_refusal(one_frame({layer({.type = 3})}), unsupported), HasSubstr("layer of type 3"));
    EXPECT_THAT(sheet_refusal(one_frame({layer(), any_cel({}, 4, "")}), unsupported), HasSubstr("cel of type 4"));
    EXPECT_THAT(
        sheet_refusal(one_frame({tileset(picture("r"), 1), layer({.type = tile_map}), tiles_cel({}, 1, 1, u32(0))}),
                      unsupported),
        HasSubstr("is in another file"));
    Files files;
    EXPECT_EQ(text_of(*files.load<Image>("a.ase", one_frame({layer(), chunk(0x7777, "new"), cel({}, "r")}))), "r");
}

TEST(AseRefusal, WhatASmallFileCanMultiplyIsLimited) {
    const FormatLimits tight{.image_side_pixels = 16, .nesting_levels = 4, .map_expansion_bytes = 4096};
    const auto refusal = [&](const std::string& contents) {
        return sheet_refusal(contents, ErrorCode::over_limit, tight);
    };
    const auto whole_cel = [](int in_layer) { return cel({in_layer}, 16, 16, pixels_of(Image::filled(16, 16))); };
    EXPECT_THAT(refusal(file({17, 1}, {frame({})})), HasSubstr("17 x 1 pixels"));
    EXPECT_THAT(refusal(one_frame({layer(), cel({}, 17, 16, pixels_of(Image::filled(17, 16)))})),
                HasSubstr("a cel or tileset"));
    EXPECT_THAT(refusal(file({16, 16}, {frame({layer(), whole_cel(0)}), frame({linked_cel({.opacity = 9}, 0)})})),
                HasSubstr("the frames have too many pixels"));

    std::vector<std::string> layers;
    std::vector<std::string> groups;
    std::string nested = u32(0);
    for (int at = 0; at < 10; ++at) {
        layers.insert(layers.end(), {layer(), whole_cel(at)});
        groups.push_back(layer({.type = group, .level = at}));
        nested = u32(1).append(property("in", 18, nested));
    }
    EXPECT_THAT(refusal(file({16, 16}, {frame(layers)})), HasSubstr("the layers of all frames"));
    EXPECT_THAT(refusal(one_frame(groups)), HasSubstr("nesting_levels"));
    EXPECT_THAT(refusal(one_frame({user_properties({property("top", 18, nested)})})), HasSubstr("nesting_levels"));
    EXPECT_THAT(refusal(file({16, 16, 32, isolated_groups},
                             {frame({groups[0], groups[1], layer({.level = 2}), whole_cel(2)})})),
                HasSubstr("the nested groups"));

    EXPECT_THAT(refusal(one_frame({user_properties({property("list", 17, u32(100) + u16(3) + zeros(100))})})),
                HasSubstr("user data"));
    std::vector<std::string> links(6, frame({linked_cel({}, 0)}));
    links[0] = frame({layer(), cel({}, "r"), user_text(std::string(1000, 'x'))});
    EXPECT_THAT(refusal(file({}, links)), HasSubstr("user data"));
    std::vector<std::string> tiles(200, user_text("x"));
    tiles[0] = tileset(Image::filled(1, 200));
    EXPECT_THAT(refusal(one_frame(tiles)), HasSubstr("user data"));
}

}  // namespace
}  // namespace kitloft::test::ase
