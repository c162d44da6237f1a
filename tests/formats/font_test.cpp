#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include <glm/vec4.hpp>

#include "formats/files.hpp"
#include "support/memory_cap.hpp"

namespace kitloft::test {
namespace {

/// data/make_fonts.py says what is in them.
std::string font_file(const std::string& name) {
    const std::ifstream file{KITLOFT_SOURCE_DIR "/tests/formats/data/" + name, std::ios::binary};
    return (std::ostringstream{} << file.rdbuf()).str();
}

LoadOptions sized(float size, bool smooth = true) {
    return {.settings = FontSettings{size, smooth}};
}

float kerning(const Font& font, char32_t left, char32_t right) {
    return font.kerning(font.glyph(left), font.glyph(right));
}

TEST(Font, TrueTypeAndOpenTypeGiveTheirMetricsAndShapesAtTheSizeAskedFor) {
    Files files;
    for (const char* name : {"blocks.ttf", "blocks.otf"}) {
        SCOPED_TRACE(name);
        const Font font = *files.load<Font>(name, font_file(name), sized(20));
        EXPECT_THAT(font.metrics(), testing::FieldsAre(20, 16, 4, 22, 9, 1000, false));
        EXPECT_EQ(font.advance(font.glyph(U'\u00E9')), 12);
        EXPECT_NE(font.glyph(U'\u00E9'), 0U);
        EXPECT_EQ(font.glyph('z'), 0U);

        const GlyphBitmap block = font.bitmap(font.glyph('A'));
        EXPECT_EQ(block.image, Image::filled(10, 14, Color{}));
        EXPECT_EQ(block.left, 1);
        EXPECT_EQ(block.top, -14);
        EXPECT_THAT(font.bitmap(font.glyph(' ')).image.pixels, IsEmpty());
        EXPECT_THAT(font.bitmap(5000).image.pixels, IsEmpty());
    }
}

TEST(Font, AGlyphsBoundsHoldItsBitmapClosely) {
    Files files;
    for (const float size : {1.F, 7.3F, 25.F, 300.F}) {
        for (const bool smooth : {true, false}) {
            const Font font = *files.load<Font>("a.otf", font_file("blocks.otf"), sized(size, smooth));
            const auto [image, left, top] = font.bitmap(font.glyph('A'));
            const glm::vec4 box{left, top, image.width, image.height};
            const Rect exact{box.x, box.y, box.z, box.w};
            const Rect bounds = font.bitmap_bounds(font.glyph('A'));
            EXPECT_EQ(intersection(bounds, exact), exact) << size;
            EXPECT_LE(bounds.width + bounds.height, exact.width + exact.height + 10) << size;
            EXPECT_TRUE(font.bitmap_bounds(font.glyph(' ')).empty());
        }
    }
}

TEST(Font, AnAnimatedSizeStaysWithinTheBudget) {
    const auto source = std::make_shared<MemorySource>();
    source->write("a.ttf", font_file("blocks.ttf"));
    Assets assets{{.budget_bytes = 2 << 20, .workers = 0}};
    add_format_loaders(assets);
    ASSERT_TRUE(assets.mount(std::shared_ptr<Source>{source}));
    const support::MemoryCap cap{12};
    for (int frame = 0; frame < 1000; ++frame) {
        const Handle<Font> font = assets.load_now<Font>("a.ttf", sized(10 + static_cast<float>(frame) / 100));
        ASSERT_TRUE(font.ready());
        ASSERT_FALSE(font->bitmap(font->glyph('A')).image.pixels.empty());
        assets.update();
    }
    EXPECT_LT(assets.list().size(), 40U);
}

TEST(Font, KeepsNoBitmapThatItHasRasterised) {
    Files files;
    std::vector<Handle<Font>> fonts;
    const support::MemoryCap cap{8};
    for (int size = 1000; size < 1030; ++size) {
        fonts.push_back(files.load<Font>("a.ttf", font_file("blocks.ttf"), sized(static_cast<float>(size))));
        ASSERT_GT(fonts.back()->bitmap(fonts.back()->glyph('A')).image.width, 490);
    }
}

TEST(Font, EachSizeIsOneAsset) {
    Files files;
    const Handle<Font> small = files.load<Font>("a.ttf", font_file("blocks.ttf"), sized(16));
    EXPECT_NE(files.assets.load_now<Font>("a.ttf", sized(32)), small);
    EXPECT_EQ(files.assets.load_now<Font>("a.ttf"), small);
}

TEST(Font, WithoutSmoothingPixelsAreFullyOnOrOff) {
    Files files;
    const auto has_soft_edges = [&](bool smooth) {
        const Font font = *files.load<Font>("a.ttf", font_file("blocks.ttf"), sized(25, smooth));
        EXPECT_NE(font.metrics().pixel_art, smooth);
        const Image image = font.bitmap(font.glyph('A')).image;
        EXPECT_EQ(image.at(9, 9), Color{});
        return std::ranges::any_of(image.pixels, [](Color pixel) { return pixel.a % 255 != 0; });
    };
    EXPECT_TRUE(has_soft_edges(true));
    EXPECT_FALSE(has_soft_edges(false));
}

TEST(Font, KerningComesFromTheOldTableOrTheNew) {
    Files files;
    const Font old_font = *files.load<Font>("a.ttf", font_file("blocks.ttf"), sized(100));
    EXPECT_EQ(measure_text(old_font, "AVA").x, 170);

    const Font font = *files.load<Font>("a.otf", font_file("blocks.otf"), sized(100));
    EXPECT_EQ(kerning(font, 'A', 'V'), -15) << "two lookups add up";
    EXPECT_EQ(kerning(font, 'V', 'A'), -15) << "an extension lookup, with a placement before the advance";
    EXPECT_EQ(kerning(font, 'Y', U'\u00E9'), -20) << "classes";
    EXPECT_EQ(kerning(font, 'T', 'e'), -5) << "an exception to the classes";
    EXPECT_EQ(kerning(font, 'A', 'T'), 0) << "another feature's pair";
    EXPECT_EQ(kerning(font, 'o', 'T'), 0);
}

TEST(Font, ACopyOutlivesTheAssetsAndServesSeveralThreads) {
    const Font font = *Files{}.load<Font>("a.ttf", font_file("blocks.ttf"), sized(20));
    const auto work = [&] {
        for (int round = 0; round < 200; ++round) {
            ASSERT_EQ(font.bitmap(font.glyph('V')).image.width, 10);
            ASSERT_EQ(measure_text(font, "AV").x, 22);
        }
    };
    const std::jthread other{work};
    work();
}

TEST(Font, ABadFileOrSizeIsRefused) {
    Files files;
    for (const char* name : {"blocks.ttf", "blocks.otf"}) {
        const std::string whole = font_file(name);
        for (std::size_t kept = 0; kept + 8 < whole.size(); kept += 5) {
            EXPECT_EQ(files.error<Font>(name, whole.substr(0, kept)).file, name);
        }
    }
    EXPECT_THAT(files.error<Font>("a.ttf", "hello").message, HasSubstr("not a TrueType or OpenType font"));
    const std::string whole = font_file("blocks.ttf");
    EXPECT_THAT(files.error<Font>("a.ttf", whole, sized(0)).message, HasSubstr("at least 1"));
    EXPECT_EQ(files.error<Font>("a.ttf", whole, sized(16385)).code, ErrorCode::over_limit);
}

TEST(Font, ADamagedFileEitherFailsOrLaysOutEveryCharacter) {
    Files files;
    std::mt19937 random{5};
    const std::string whole = font_file("blocks.otf");
    for (int round = 0; round < 300; ++round) {
        std::string damaged = whole;
        for (int i = 0; i < 4; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
        const Handle<Font> font = files.attempt<Font>("a.otf", damaged);
        if (font.failed()) continue;
        const TextLayout layout = layout_text(*font, "AVATeYo");
        EXPECT_EQ(layout.glyphs.size(), 7U);
        EXPECT_TRUE(std::isfinite(layout.size.x));
    }
}

TEST(Font, AScaledBitmapIsThatOfTheLargerFontAndLeavesTheNextAsItWas) {
    Files files;
    const Font font = *files.load<Font>("a.ttf", font_file("blocks.ttf"), sized(20));
    const GlyphId a = font.glyph('A');
    EXPECT_THAT(font.scaled_bitmap(a, 3), testing::FieldsAre(Image::filled(30, 42, Color{}), 3, -42));
    EXPECT_EQ(font.bitmap(a).image, Image::filled(10, 14, Color{}));
    EXPECT_NEAR(font.scaled_bitmap(a, 1, 0.25F).image.at(10, 5).a, 64, 2);
    for (const float scale : {0.F, -1.F, 1e9F, std::nanf("")})
        EXPECT_THAT(font.scaled_bitmap(a, scale).image.pixels, IsEmpty());

    const Font pixels = *files.assets.load_now<Font>("a.ttf", sized(20, false));
    EXPECT_TRUE(font.is_scalable());
    EXPECT_FALSE(pixels.is_scalable());
    EXPECT_EQ(pixels.scaled_bitmap(a, 3).image, pixels.bitmap(a).image);
}

TEST(Font, OneWithNoUnicodeTableIsLaidOutByTheNamesOfItsGlyphs) {
    Files files;
    const Font font = *files.load<Font>("a.otf", replaced(font_file("blocks.otf"), "cmap", "cmaq"), sized(20));
    ASSERT_NE(font.glyph('A'), 0U);
    EXPECT_EQ(layout_text(font, "A").glyphs.at(0).glyph, font.glyph('A'));
}

/// A .ttc of those fonts.
std::string font_collection(const std::vector<std::string>& fonts) {
    const auto big_endian = [](std::size_t value) {
        std::string bytes = little_endian(value, 4);
        std::ranges::reverse(bytes);
        return bytes;
    };
    std::string header = "ttcf" + big_endian(0x10000) + big_endian(fonts.size());
    std::string body;
    for (std::string font : fonts) {
        const std::size_t start = 12 + 4 * fonts.size() + body.size();
        header += big_endian(start);
        for (std::size_t table = 0; table < static_cast<std::size_t>(font[5]); ++table) {
            const std::size_t at = 20 + 16 * table;
            const std::size_t offset =
                static_cast<unsigned char>(font[at + 2]) * 256U + static_cast<unsigned char>(font[at + 3]);
            font.replace(at, 4, big_endian(start + offset));
        }
        body += font;
    }
    return header + body;
}

TEST(Font, AnyFaceOfACollectionCanBeChosen) {
    Files files;
    const std::string both = font_collection({font_file("blocks.ttf"), font_file("blocks.otf")});
    const auto face = [](int index) { return LoadOptions{.settings = FontSettings{.size = 100, .face = index}}; };
    EXPECT_EQ(measure_text(*files.load<Font>("a.ttc", both, face(0)), "AV").x, 110);
    EXPECT_EQ(measure_text(*files.load<Font>("a.ttc", both, face(1)), "AV").x, 105);
    EXPECT_THAT(files.error<Font>("a.ttc", both, face(2)).message, HasSubstr("the last in this file is 1"));
    EXPECT_THAT(files.error<Font>("a.ttc", both, face(-1)).message, HasSubstr("FontSettings::face is -1"));
}

TEST(Font, FallbacksOfEveryKindComeFromTheRootAndReloadTheChain) {
    Files files;
    const auto bitmap_font = [](int advance) {
        return "info size=8\ncommon lineHeight=10 base=7\nchar id=122 x=0 y=0 width=0 height=0 xadvance=" +
               std::to_string(advance) + "\n";
    };
    files.write("other/z.fnt", bitmap_font(33));
    files.write("other/b.otf", font_file("blocks.otf"));
    const FontSettings settings{.size = 20, .fallbacks = {{"other/z.fnt"}, {"other/later.fnt"}, {}}};
    const Handle<Font> font = files.load<Font>("ui/fonts/a.ttf", font_file("blocks.ttf"), {.settings = settings});
    EXPECT_THAT(files.warnings, ElementsAre(HasSubstr("other/later.fnt")));
    EXPECT_EQ(measure_text(*font, "Az1").x, 12 + 33 + 6);

    files.assets.free_unused();
    files.save("other/z.fnt", bitmap_font(44));
    EXPECT_EQ(measure_text(*font, "Az1").x, 12 + 44 + 6);
    files.save("other/later.fnt", replaced(bitmap_font(100), "122", "49"));
    EXPECT_EQ(measure_text(*font, "Az1").x, 12 + 44 + 100);

    const FontSettings outlines{.size = 20, .fallbacks = {{.path = "other/b.otf", .size = 50}}};
    EXPECT_EQ(measure_text(*files.assets.load_now<Font>("other/z.fnt", {.settings = outlines}), "zA").x, 44 + 30);
}

TEST(Font, TheBuiltInFontCanLeadAChainAndAChainHasALimit) {
    Files files;
    const Font font =
        *files.load<Font>("a.ttf", font_file("blocks.ttf"), {.settings = FontSettings{.built_in_first = true}});
    EXPECT_EQ(measure_text(font, "AVé"), measure_text(Font{}, "AVé"));
    const FontSettings endless{.fallbacks = std::vector<FallbackFont>(65)};
    EXPECT_EQ(files.error<Font>("a.ttf", font_file("blocks.ttf"), {.settings = endless}).code, ErrorCode::over_limit);
}

TEST(Font, EachSizeCountsForItsOwnFaceAsWellAsItsFile) {
    Files files;
    const std::string file = font_file("blocks.ttf");
    const Handle<Font> font = files.load<Font>("a.ttf", file, sized(1000));
    EXPECT_GT(files.assets.stats().resident_bytes, file.size() + 20'000);
    EXPECT_EQ(font->bitmap(font->glyph('A')).image.width, 500);
}

}  // namespace
}  // namespace kitloft::test
