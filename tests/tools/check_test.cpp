#include <nlohmann/json.hpp>

#include "formats/files.hpp"
#include "tools/run_command.hpp"

namespace kitloft::test::checking {
namespace {

using Json = nlohmann::json;

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 0.1 0\nusemtl paint\nf 1 2 3\n";

struct Check : testing::Test {
    void write(const std::string& name, std::string_view contents) const { folder.write("assets/" + name, contents); }

    [[nodiscard]] Json report(int status) const {
        const support::Outcome outcome = support::run_kitloft(folder, {"check", "assets", "--json"});
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return Json::parse(outcome.out);
    }

    /// Each as "kind file:line reference".
    [[nodiscard]] std::vector<std::string> problems(int status = 1) const {
        std::vector<std::string> lines;
        const Json whole = report(status);
        for (const Json& problem : whole.at("problems")) {
            lines.push_back(problem.value("kind", "") + ' ' + problem.value("file", "") + ':' +
                            std::to_string(problem.value("line", 0)) + ' ' + problem.value("reference", ""));
        }
        return lines;
    }

    support::TempFolder folder;
};

TEST_F(Check, CountsUnknownFilesAndListsIdenticalAndLargeOnes) {
    write("car.obj", "mtllib car.mtl\n" + triangle);
    write("car.mtl", "newmtl paint\nmap_Kd small.png\n");
    write("small.png", blank_png(2, 2));
    write("old/copy.PNG", blank_png(2, 2));
    write("big.png", blank_png(100, 100));
    write("settings.json", R"({"volume": 1})");
    write("same size.txt", R"({"volume": 2})");
    write("._big.png", "what macOS leaves");

    const Json found = report(0);
    EXPECT_EQ(found["files"], 8);
    EXPECT_EQ(found["loaded"], 4);
    EXPECT_EQ(found["side_files"], 1);
    EXPECT_EQ(found["unknown"], 3);
    EXPECT_EQ(found["problems"], Json::array());
    ASSERT_EQ(found["identical"].size(), 1);
    EXPECT_EQ(found["identical"][0]["files"], Json::array({"old/copy.PNG", "small.png"}));
    EXPECT_EQ(found["largest"][0], (Json{{"file", "big.png"}, {"bytes", 40'000}}));
}

TEST_F(Check, NamesTheFileAndLineThatMakeAMissingOrMiscasedReference) {
    write("a.obj", "mtllib shared/all.mtl\n" + triangle);
    write("b.obj", "mtllib Shared/All.mtl gone.mtl\n" + triangle);
    write("shared/all.mtl", "newmtl paint\nmap_Kd ../Paint.png\nbump bumps.png\n");
    write("paint.png", blank_png(1, 1));
    write("level.tmx",
          "<map width='1' height='1' tilewidth='8' tileheight='8'>\n"
          "<tileset firstgid='1' source='../outside.tsx'/></map>");
    EXPECT_THAT(problems(), ElementsAre("missing b.obj:1 gone.mtl", "miscased b.obj:1 Shared/All.mtl",
                                        "missing level.tmx:2 ../outside.tsx", "miscased shared/all.mtl:2 Paint.png",
                                        "missing shared/all.mtl:3 shared/bumps.png"));
}

TEST_F(Check, NamesEachBrokenFileOnceHoweverManyUseIt) {
    for (const char* name : {"a.obj", "b.obj"}) write(name, "mtllib all.mtl\n" + triangle);
    write("all.mtl", "newmtl paint\nmap_Kd cut.png\n");
    write("cut.png", blank_png(8, 8).substr(0, 40));
    write("sheet.json", "{\"frames\": [\n{");
    write("twin.png", blank_png(1, 1));
    write("Twin.png", blank_png(1, 1));
    EXPECT_THAT(problems(), ElementsAre("broken Twin.png:0 ", "broken cut.png:0 ", "broken sheet.json:2 "));
}

TEST_F(Check, WarningsAloneDoNotFailIt) {
    write("a.obj", "v 0 0 0\nf 1\n");
    EXPECT_THAT(problems(0), ElementsAre("warning a.obj:2 "));
}

TEST_F(Check, GoesOnPastABrokenFileThroughSeveralBatches) {
    write("0\x1b[2J.obj", "v 1\n");
    for (int i = 0; i < 300; ++i) write(std::to_string(i) + ".obj", "v 0 0 " + std::to_string(i) + "\nf 1 1 1\n");
    const support::Outcome outcome = support::run_kitloft(folder, {"check", "assets"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("broken  0\\x1b[2J.obj:1: a number is missing"),
                                   HasSubstr("301 files: 300 loaded, 1 failed")));
    EXPECT_EQ(outcome.err, "assets: 1 broken, 0 missing, 0 miscased.\n");
}

TEST_F(Check, AnEmptyFolderPassesAMissingOneIsBadDataAndNoneIsBadUsage) {
    EXPECT_EQ(support::run_kitloft(folder, {"check", "."}).status, 0);
    const support::Outcome missing = support::run_kitloft(folder, {"check", "nowhere"});
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, HasSubstr("nowhere"));
    EXPECT_EQ(support::run_kitloft(folder, {"check"}).status, 2);
}

#if KITLOFT_HAS_SAVE
TEST_F(Check, FollowsTheFallbacksOfAScenesFontsFromTheRoot) {
    for (const char* path : {"fonts/a.fnt", "fonts/b.fnt", "p/beside.fnt"}) {
        write(path, "info size=8\ncommon lineHeight=10 base=7\nchar id=32 x=0 y=0 width=0 height=0 xadvance=4\n");
    }
    write("p/a.scene.json", R"({"kitloft_scene": 1, "components": {"Text": {"font": {"path": "../fonts/a.fnt",
        "settings": {"fallbacks": [{"path": "fonts/a.fnt"}, {"path": ""}, {"path": "system-fonts/ja.ttf"},
                                   {"path": "fonts/B.fnt"},
                                   {"path": "beside.fnt"}]}}}}})");
    EXPECT_THAT(problems(),
                ElementsAre("miscased p/a.scene.json:3 fonts/B.fnt", "missing p/a.scene.json:4 beside.fnt"));
}

TEST_F(Check, FindsWhatScenesLackAndSkipsAGamesOwnComponents) {
    write("a.png", blank_png(1, 1));
    write("p/a.scene.json", R"({"kitloft_scene": 1, "components": {
        "Sprite": {"image": "../A.png"},
        "Animation": {"sheet": "gone.json"},
        "Coin": {"sounds": ["clink.wav"], "from root": "a.png", "beside": "../a.png", "words": "Well. Done"},
        "Lever": {"pulled": true},
        "Transfrom": {"scale": [1, 1]}}})");
    write("b.scene.json", "{\"kitloft_scene\": 1,\n\"prefab\": \"lost.scene.json\"}");
    write("c.scene.json", "{\"kitloft_scene\": 1,\n\"components\": {\"Sprite\": {\"layer\": true}}}");
    write("d.scene.json", R"({"kitloft_scene": 1, "prefab": "c.scene.json"})");
    EXPECT_THAT(problems(), ElementsAre("missing b.scene.json:2 lost.scene.json", "broken c.scene.json:2 ",
                                        "miscased p/a.scene.json:2 A.png", "missing p/a.scene.json:3 p/gone.json",
                                        "missing p/a.scene.json:4 p/clink.wav", "warning p/a.scene.json:6 "));
}

TEST_F(Check, FindsWhatTheRelationsOfAGameLack) {
    write("a.scene.json", R"({"kitloft_scene": 2, "children": [{"id": "b.png", "enabled": false}],
        "relations": {"Sees": "b.png", "Owes": {"b.png": {"deed": "gone.png"}}}})");
    write("b.scene.json", "{\"kitloft_scene\": 2,\n\"relations\": {\"Sees\": [\".\", \"nobody\"]}}");
    EXPECT_THAT(problems(), ElementsAre("missing a.scene.json:2 gone.png", "broken b.scene.json:2 "));
    EXPECT_THAT(support::run_kitloft(folder, {"inspect", "assets/a.scene.json", "--json"}).out,
                HasSubstr(R"("relations":["Owes","Sees"],"disabled":1})"));
}

TEST(Examples, HaveNothingForCheckToFind) {
    const support::TempFolder folder;
    for (const std::string name : {"forest", "prefabs"}) {
        const auto outcome =
            support::run_kitloft(folder, {"check", KITLOFT_SOURCE_DIR "/examples/" + name + "/assets"});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, testing::Not(HasSubstr("Problems")));
    }
}

TEST(InspectScene, CountsNestedEntitiesAndNamesWhatItUses) {
    const support::TempFolder folder;
    EXPECT_EQ(
        support::run_kitloft(folder,
                             {"inspect", KITLOFT_SOURCE_DIR "/examples/forest/assets/forest.scene.json", "--json"})
            .out,
        R"({"kind":"scene","entities":7,"placed":1,"prefabs":["oak.scene.json"],)"
        R"("components":["Camera3d","JointAttachment","ModelAnimator","ModelInstance","Text","Transform","Transform3d"],)"
        R"("game_components":["Orbit","Walker"],"assets":["ground.obj","lantern.obj","ranger.glb"]})"
        "\n");
}
#endif

#if KITLOFT_HAS_PACK
TEST_F(Check, AZipIsCheckedAndInspectedAsItsFolderIs) {
    write("cars/car.obj", "mtllib gone.mtl\n" + triangle);
    write("a.png", blank_png(3, 2));
    write("notes.txt", "0123456789");
    const auto run = [&](const std::vector<std::string>& words) { return support::run_kitloft(folder, words); };
    ASSERT_EQ(run({"pack", "assets", "-o", "a.zip", "--cook"}).status, 0);

    const Json packed = Json::parse(run({"check", "a.zip", "--json"}).out);
    EXPECT_EQ(packed["loaded"], 2);
    ASSERT_EQ(packed["problems"].size(), 1);
    EXPECT_EQ(packed["problems"][0]["reference"], "cars/gone.mtl");
    EXPECT_EQ(run({"inspect", "a.png", "--root", "a.zip"}).out, run({"inspect", "assets/a.png"}).out);
    EXPECT_EQ(run({"inspect", "b.png", "--root", "a.zip"}).status, 1);
    EXPECT_THAT(run({"check", "assets/notes.txt"}), testing::FieldsAre(1, "", HasSubstr("notes.txt")));

    std::string archive = (std::ostringstream{} << std::ifstream{folder.path("a.zip"), std::ios::binary}.rdbuf()).str();
    archive.at(archive.find("0123456789")) = 'x';
    folder.write("a.zip", archive);
    EXPECT_THAT(run({"check", "a.zip"}).out, HasSubstr("broken  notes.txt"));
}
#endif

TEST(InspectModel, PrintsTrianglesBoundsAndNotes) {
    const support::TempFolder folder;
    folder.write("car.obj", "o body\n" + triangle + "l 1 2\n");
    const Json facts = Json::parse(support::run_kitloft(folder, {"inspect", "car.obj", "--json"}).out);
    EXPECT_EQ(facts["triangles"], 1);
    EXPECT_EQ(facts["max"], Json::array({1, 0.1, 0}));
    EXPECT_EQ(facts["mesh_names"], Json::array({"body"}));
    EXPECT_EQ(facts["notes"], Json::array({"Points and lines are left out."}));
}

}  // namespace
}  // namespace kitloft::test::checking
