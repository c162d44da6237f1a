#include <array>

#include "sheets/ase_files.hpp"

namespace kitloft::test::ase {
namespace {

struct AsePixels : testing::Test, Files {
    Image image(const Canvas& canvas, const std::vector<std::string>& chunks) {
        const Handle<Image> loaded = load<Image>("a.aseprite", file(canvas, {frame(chunks)}));
        return loaded.ready() ? *loaded : Image::filled(1, 1);
    }

    std::string shown(const Canvas& canvas, const std::vector<std::string>& chunks) {
        return text_of(image(canvas, chunks));
    }

    Color blended(int mode, Color back, Color front) {
        return image({}, {layer(), layer({.blend = mode}), cel({0}, 1, 1, rgba(back)), cel({1}, 1, 1, rgba(front))})
            .at(0, 0);
    }
};

TEST_F(AsePixels, EachBlendModeGivesWhatAsepriteExports) {
    const auto expect_by_mode = [&](Color back, Color front, const std::vector<Color>& exported) {
        for (int mode = 0; mode <= 18; ++mode) EXPECT_EQ(blended(mode, back, front), exported.at(mode)) << mode;
    };
    // clang-format off
    expect_by_mode({11, 231, 222, 184}, {159, 54, 200, 196}, {
        {132, 86, 204, 239}, {24, 82, 186, 239}, {135, 217, 238, 239}, {28, 203, 233, 239}, {26, 86, 204, 239},
        {132, 213, 220, 239}, {38, 229, 243, 239}, {18, 150, 214, 239}, {69, 118, 233, 239}, {30, 204, 226, 239},
        {124, 174, 76, 239}, {129, 182, 114, 239}, {173, 133, 243, 239}, {62, 197, 206, 239}, {173, 133, 243, 239},
        {18, 153, 161, 239}, {140, 229, 243, 239}, {18, 174, 76, 239}, {30, 229, 243, 239}});
    expect_by_mode({86, 88, 35, 133}, {137, 116, 68, 223}, {
        {133, 114, 65, 240}, {71, 62, 25, 240}, {160, 147, 83, 240}, {102, 90, 32, 240}, {98, 95, 43, 240},
        {133, 114, 65, 240}, {166, 144, 52, 240}, {40, 35, 19, 240}, {107, 90, 32, 240}, {101, 92, 33, 240},
        {75, 54, 42, 240}, {129, 119, 77, 240}, {105, 90, 48, 240}, {98, 95, 33, 240}, {108, 90, 41, 240},
        {122, 118, 66, 240}, {192, 174, 89, 240}, {40, 35, 19, 240}, {149, 166, 109, 240}});
    // clang-format on
}

TEST_F(AsePixels, NoBlendModeChangesAColourOverNothingOrUnderNothing) {
    for (int mode = 0; mode <= 18; ++mode) {
        EXPECT_EQ(shown({3}, {layer(), layer({.blend = mode}), cel({0}, ".g."), cel({1}, "r..")}), "rg.") << mode;
    }
}

TEST_F(AsePixels, HueAndSaturationTreatEqualChannelsAlike) {
    constexpr int hue = 12;
    constexpr int saturation = 13;
    EXPECT_EQ(blended(saturation, {100, 100, 140, 255}, {0, 100, 50, 255}), (Color{93, 93, 193, 255}));
    EXPECT_EQ(blended(hue, color('r'), color('w')), (Color{76, 76, 76, 255}));
}

TEST_F(AsePixels, WithBothPalettesHueAndSaturationAreAsOldReleasesExportThem) {
    const auto old = [&](int mode, Color back, Color front) {
        return image({}, {palette(1, 0, {Color{}}), chunk(0x0004, u16(0)), layer(), layer({.blend = mode}),
                          cel({0}, 1, 1, rgba(back)), cel({1}, 1, 1, rgba(front))})
            .at(0, 0);
    };
    EXPECT_EQ(old(12, {195, 232, 83, 216}, {55, 55, 114, 205}), (Color{204, 193, 219, 247}));
    EXPECT_EQ(old(12, {46, 15, 190, 216}, {150, 78, 78, 226}), (Color{76, 34, 22, 251}));
    EXPECT_EQ(old(12, {254, 143, 90, 151}, {209, 182, 209, 206}), (Color{246, 128, 226, 235}));
    EXPECT_EQ(old(13, {249, 249, 250, 206}, {54, 226, 250, 156}), (Color{239, 246, 251, 236}));
    EXPECT_EQ(old(13, {131, 65, 65, 221}, {249, 11, 95, 191}), (Color{173, 53, 18, 246}));
    EXPECT_EQ(old(13, {226, 226, 195, 247}, {8, 66, 207, 187}), (Color{238, 238, 86, 253}));
}

TEST_F(AsePixels, TheOpacitiesOfCelAndLayerMultiplyIfTheHeaderAllows) {
    const std::vector chunks{layer({.opacity = 128}), cel({.opacity = 128}, "r")};
    EXPECT_EQ(image({}, chunks).at(0, 0), (Color{255, 0, 0, 64}));
    EXPECT_EQ(image({.flags = 0}, chunks).at(0, 0), (Color{255, 0, 0, 128}));
}

TEST_F(AsePixels, CelsAreClippedToTheCanvasWhetherRawOrCompressed) {
    const std::string raw = any_cel({1, 2, 1}, 0, u16(2) + u16(2) + pixels_of(picture("yw ww")));
    EXPECT_EQ(shown({3, 2}, {layer(), layer(), layer(), cel({0, -1, -1}, "www wrg"), raw, cel({2, 3, 0}, "w")}),
              "rg. ..y");
}

TEST_F(AsePixels, GreyHasItsOwnAlpha) {
    EXPECT_THAT(image({2, 1, 16}, {layer(), cel({}, 2, 1, "\x10\xFF\x20\x80")}).pixels,
                ElementsAre(Color{16, 16, 16, 255}, Color{32, 32, 32, 128}));
}

TEST_F(AsePixels, TheTransparentIndexIsAColourOnlyOnAVisibleBackground) {
    const auto with_bottom = [&](int flags) {
        return shown({4, 1, 8, 1, 2}, {palette(3, 0, {color('r'), color('g'), color('b')}), layer({.flags = flags}),
                                       layer(), cel({0}, 4, 1, {0, 2, 0, 0}), cel({1}, 4, 1, {2, 2, 1, 9})});
    };
    EXPECT_EQ(with_bottom(1), "r.gr");
    EXPECT_EQ(with_bottom(background), "rbgr");
    EXPECT_EQ(with_bottom(background & ~1), "..g.");
}

TEST_F(AsePixels, OldPalettesAreReadUnlessThereIsANewOne) {
    const auto old = [](int type, int full) {
        return chunk(type, u16(2) + u8(1) + u8(1) + u8(full) + zeros(2) + u8(1) + u8(1) + zeros(2) + u8(full));
    };
    const std::string pixels = cel({}, 3, 1, {1, 2, 3});
    EXPECT_EQ(shown({3, 1, 8}, {old(0x0004, 255), layer(), pixels}), "rkb");
    EXPECT_EQ(shown({3, 1, 8}, {old(0x0011, 63), layer(), pixels}), "rkb");
    EXPECT_EQ(shown({3, 1, 8}, {palette(3, 1, {color('g'), color('y')}), old(0x0004, 255), layer(), pixels}), "gy.");
}

TEST_F(AsePixels, APaletteHoldsFromItsFrameOnAlsoForLinkedCels) {
    const auto sheet = load<SpriteSheet>(
        "a.ase",
        file({2, 1, 8}, {frame({palette(3, 1, {color('r'), color('g')}), layer(), cel({}, 2, 1, {1, 2})}),
                         frame({palette(3, 2, {color('b')}), linked_cel({}, 0)}), frame({linked_cel({.x = 1}, 1)})}));
    EXPECT_EQ(stored_letters(*sheet, 0), "rg");
    EXPECT_EQ(stored_letters(*sheet, 1), "rb");
    EXPECT_EQ(stored_letters(*sheet, 2), ".r");
}

TEST_F(AsePixels, HiddenLayersThoseInHiddenGroupsAndReferencesAreLeftOut) {
    EXPECT_EQ(shown({5}, {layer({.flags = hidden}), layer({.flags = hidden, .type = group}),
                          layer({.type = group, .level = 1}), layer({.level = 2}), layer({.type = group}),
                          layer({.level = 1}), layer({.flags = reference}), layer(), cel({0, 0}, "r"), cel({3, 1}, "r"),
                          cel({5, 2}, "g"), cel({6, 3}, "r"), cel({7, 4}, "b")}),
              "..g.b");
}

TEST_F(AsePixels, AGroupIsCompositedAloneOnlyIfTheHeaderSaysSo) {
    const std::vector multiplied_inside{layer(), layer({.type = group}), layer({.level = 1, .blend = multiply}),
                                        cel({0}, "r"), cel({2}, "g")};
    EXPECT_EQ(shown({}, multiplied_inside), "k");
    EXPECT_EQ(shown({.flags = isolated_groups}, multiplied_inside), "g");

    const std::vector multiplied_group{layer(),
                                       layer({.type = group, .blend = multiply}),
                                       layer({.type = group, .level = 1}),
                                       layer({.level = 2}),
                                       cel({0}, "rr"),
                                       cel({3, 1}, "g")};
    EXPECT_EQ(shown({2}, multiplied_group), "rg");
    EXPECT_EQ(shown({2, 1, 32, isolated_groups}, multiplied_group), "rk");

    const std::vector faded{layer({.type = group, .opacity = 128}), layer({.level = 1}), layer({.level = 1}),
                            cel({1}, "r"), cel({2}, "g")};
    EXPECT_EQ(shown({}, faded), "g");
    EXPECT_EQ(image({.flags = isolated_groups}, faded).at(0, 0), (Color{0, 255, 0, 128}));
}

TEST_F(AsePixels, AZIndexMovesACelPastThatManyLayersButNotUnderTheBackground) {
    const auto top = [&](int flags, int red_z, int green_z) {
        return shown({.flags = flags},
                     {layer({.flags = background}), layer(), layer({.type = group}), layer({.level = 1}), layer(),
                      cel({0}, "w"), cel({.layer = 1, .z = red_z}, "r"), cel({.layer = 4, .z = green_z}, "g")});
    };
    EXPECT_EQ(top(1, 2, 0), "g");
    EXPECT_EQ(top(1, 3, 0), "r");
    EXPECT_EQ(top(1, 0, -3), "r");
    EXPECT_EQ(top(1, -9, -9), "g");
    EXPECT_EQ(top(isolated_groups, 1, 0), "g");
    EXPECT_EQ(top(isolated_groups, 2, 0), "r");
}

TEST_F(AsePixels, TilesAreFlippedDiagonallyFirstAndUnknownOnesAreEmpty) {
    const std::string tiles = tileset(picture(".. .. rg by"));
    const std::string map = layer({.type = tile_map});
    const std::string cells = u32s(
        {1, 1 | flip_x, 1 | flip_y, 0, 1 | flip_diagonal, 1 | flip_diagonal | flip_x, 1 | flip_diagonal | flip_y, 2});
    EXPECT_EQ(shown({8, 4}, {tiles, map, tiles_cel({}, 4, 2, cells)}), "rggrby.. byybrg.. rbbrgy.. gyygrb..");
    EXPECT_EQ(shown({4, 2}, {tiles, map, tiles_cel({0, -1, -1}, 4, 2, cells)}), "yybr bbrg");
}

TEST_F(AsePixels, InAnEarlyTilesetTileZeroIsATile) {
    EXPECT_EQ(shown({2}, {tileset(picture("r"), 2), layer({.type = tile_map}), tiles_cel({}, 2, 1, u32s({-1, 0}))}),
              ".r");
}

TEST_F(AsePixels, AnImageIsTheFirstFrameAndTakesSettings) {
    const std::string contents = file({2}, {frame({layer(), cel({}, "rg")}), frame({cel({}, "bb")})});
    EXPECT_EQ(text_of(*load<Image>("a.ASE", contents, {.settings = ImageSettings{color('r')}})), ".g");
    EXPECT_EQ(text_of(*load<Image>("misnamed.png", contents)), "rg");
}

TEST_F(AsePixels, AFolderOfImagesLeavesOutTheFilesThatTheyWereExportedFrom) {
    write("art/a.aseprite", file({}, {frame({})}));
    write("art/a.png", blank_png(1, 1));
    EXPECT_EQ(assets.load_folder<Image>("art").handles().size(), 1U);
}

}  // namespace
}  // namespace kitloft::test::ase
