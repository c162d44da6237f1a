#include <string>
#include <utility>
#include <vector>

#include "formats/bmfont_files.hpp"
#include "sound/module_files.hpp"
#include "tools/run_command.hpp"

namespace kitloft::test {
namespace {

struct MediaKinds : testing::Test {
    MediaKinds() {
        folder.write("art/a.fnt", bitmap_fonts::text_font);
        folder.write("art/b.xml", R"(<font><common lineHeight="9"/><pages><page file="second.png"/></pages>
                                     <chars><char id="65" x="0" y="0" width="1" height="1" xadvance="2"/></chars></font>)");
        folder.write("art/first page.png", blank_png(4, 2));
        folder.write("art/second.png", blank_png(2, 1));
        folder.write("art/second.psd", "8BPS");
        folder.write("art/drawing.xml", "<svg/>");
        folder.write("art/hero", "BLENDER-v300");
        folder.write("art/song.mod", modules::mod_file(true));
        folder.write("art/go.mod", "module example.org/game\n");
        folder.write("art/solver.mod", std::string{"\x1F\x8B\x08\0\0", 5});
        folder.write("art/windows.fnt", std::string{"\0\3\x76\0\0\0", 6});
        folder.write("art/own.fnt", "font.png 8 8\n");
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& arguments) const {
        return support::run_kitloft(folder, arguments);
    }

    support::TempFolder folder;
};

TEST_F(MediaKinds, InspectDescribesBitmapFontsAndTrackerMusic) {
    EXPECT_THAT(run({"inspect", "art/a.fnt", "--json"}).out,
                HasSubstr(R"("glyphs":3,"units_per_em":8,"line_height":10,"pages":2,"kernings":1,"encoding":"text")"));
    EXPECT_THAT(run({"inspect", "art/b.xml", "--json"}).out, HasSubstr(R"("pages":1,"kernings":0,"encoding":"xml")"));
    EXPECT_THAT(run({"inspect", "art/song.mod", "--json"}).out, HasSubstr(R"("frames":34560,"seconds":0.72)"));
}

TEST_F(MediaKinds, TranslationsAreInspectedAndTheirPlaceholdersChecked) {
    folder.write("lang/he.po", R"(msgid "" msgstr "Language: he_IL\nX-Language-Name: עברית\n"
msgid "Hi {name}" msgstr "שלום {nom}"
msgid "Quit" msgstr "")");
    EXPECT_THAT(run({"inspect", "lang/he.po", "--json"}).out,
                HasSubstr(R"("language":"he-IL","language_name":"עברית","right_to_left":true,"plural_forms":2,)"
                          R"("messages":2,"translated":1)"));
    const support::Outcome checked = run({"check", "lang"});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.out, AllOf(HasSubstr("he.po:2"), HasSubstr("{nom}")));
}

TEST_F(MediaKinds, InspectSaysWhatToExportAFileAsByItsNameOrContents) {
    for (const auto& [file, advice] : {std::pair{"art/second.psd", "art/second.psd: this is a Photoshop document"},
                                       {"art/second.psd#Layer", "Export it as PNG"},
                                       {"art/drawing.xml", "SVG"},
                                       {"art/hero", "glTF"},
                                       {"art/go.mod", "this is not tracker music"},
                                       {"art/own.fnt", "this is not a BMFont"}}) {
        const support::Outcome outcome = run({"inspect", file});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(advice));
    }
}

TEST_F(MediaKinds, CheckPassesOverSourceFilesUnlessAnAssetNamesOne) {
    support::Outcome outcome = run({"check", "art"});
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.out, HasSubstr("5 loaded, 0 failed, 0 read by others, 7 of unknown kinds"));

    folder.write("art/a.fnt", replaced(bitmap_fonts::text_font, "second.png", "second.psd"));
    folder.write("art/song.mod", modules::mod_file(true).substr(0, 2000));
    folder.write("art/empty.fnt", "");
    folder.write("art/blank.it", modules::zeros(5000));
    outcome = run({"check", "art"});
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("Export it as PNG"), HasSubstr("cut short")));
    EXPECT_THAT(outcome.err, HasSubstr("4 broken"));
}

#if KITLOFT_HAS_SAVE
TEST_F(MediaKinds, CheckDoesNotTakeAWebAddressInASceneForMusic) {
    const std::string scene =
        R"({"kitloft_scene": 1, "components": {"Credits": {"a": "studio.it", "b": "hello.world"}}})";
    folder.write("art/a.scene.json", scene);
    EXPECT_EQ(run({"check", "art"}).status, 0);
    folder.write("art/a.scene.json", replaced(scene, "studio.it", "music/theme.it"));
    EXPECT_THAT(run({"check", "art"}).err, HasSubstr("1 missing"));
}
#endif

}  // namespace
}  // namespace kitloft::test
