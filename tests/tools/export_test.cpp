// On a project that builds no Kitloft, and so takes a second. The installed package's test exports a real game.

#include <filesystem>

#include "core/files.hpp"
#include "formats/files.hpp"
#include "run_command.hpp"

namespace kitloft::test {
namespace {

namespace fs = std::filesystem;

struct Export : testing::Test {
    Export() {
        write_project("");
        folder.write("my game/main.c", "int main(void) { return 7; }\n");
        folder.write("my game/assets/a.png", blank_png(8, 8));
    }

    void write_project(const std::string& more) const {
        folder.write("my game/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
            project(game VERSION 1.2 LANGUAGES C)
            add_library(kitloft::pack INTERFACE IMPORTED)
            include([[)" KITLOFT_SOURCE_DIR R"(/cmake/KitloftGameAssets.cmake]])
            add_executable(game main.c)
            kitloft_add_assets(game assets)
            )" + more);
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& more = {},
                                       const std::string& output = "out") const {
        std::vector<std::string> words{"export", "my game", "--for", "linux", "-o", output};
        words.insert(words.end(), more.begin(), more.end());
        return support::run_kitloft(folder, words);
    }

    [[nodiscard]] std::string contents(const std::string& name) const {
        const Result<std::string> read = detail::read_whole_file(folder.text_path(name), 1 << 20);
        return read ? *read : "";
    }

    support::TempFolder folder;
};

#if KITLOFT_HAS_SAVE
TEST_F(Export, TakesAlongThePrefabsThatOnlyAMapsClassesName) {
    folder.write("my game/assets/m.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup><object id="1" type="Coin"/></objectgroup></map>)");
    folder.write("my game/assets/w.world", R"({"maps": [{"fileName": "m.tmx", "width": 8, "height": 8}]})");
    folder.write("my game/assets/prefabs/coin.scene.json", R"({"kitloft_scene": 1, "components": {"Coin": {}}})");
    const support::Outcome exported = run();
    ASSERT_EQ(exported.status, 0) << exported.err;
    EXPECT_THAT(support::run_kitloft(folder, {"inspect", "prefabs/coin.scene.json", "--root", "out/assets.zip"}).out,
                HasSubstr("Coin"));
}
#endif

TEST_F(Export, WritesTheGameItsPackAndLicencesAndLaterReplacesOnlyThose) {
    folder.write("my game/FONT.txt", "Free for all.");
    write_project("kitloft_describe_game(game TITLE [[A \"${b}\"; $<c>\\]] LICENCES FONT.txt)");
    const support::Outcome first = run();
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.err, testing::ContainsRegex("glibc 2\\.[0-9]+"));
    EXPECT_EQ(support::run_kitloft(folder, {"check", "out/assets.zip"}).status, 0);
    EXPECT_THAT(contents("out/licences/Kitloft.txt"), HasSubstr("MIT"));
    EXPECT_THAT(contents("out/licences/README.txt"), AllOf(StartsWith("A \"${b}\"; $<c>\\ is"), HasSubstr("FONT.txt")));
    EXPECT_NE(fs::status(folder.path("out/game")).permissions() & fs::perms::others_exec, fs::perms::none);

    folder.write("out/steam/appid.txt", "480");
    fs::create_directories(folder.path("out/.git/refs"));
    write_project("");
    ASSERT_EQ(run({}, "out/").status, 0);
    EXPECT_EQ(contents("out/steam/appid.txt"), "480");
    EXPECT_TRUE(fs::is_directory(folder.path("out/.git/refs")));
    EXPECT_FALSE(fs::exists(folder.path("out/licences/FONT.txt")));
}

TEST_F(Export, OneThatFailsLeavesTheLastWholeAndABrokenAssetFailsItUnlessExcused) {
    ASSERT_EQ(run().status, 0);
    const std::string pack = contents("out/assets.zip");
    folder.write("my game/assets/b.png", blank_png(8, 8).substr(0, 45));
    const support::Outcome broken = run();
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, AllOf(HasSubstr("b.png: "), HasSubstr("--allow-broken")));

    folder.write("my game/main.c", "not C");
    EXPECT_THAT(run({"--allow-broken"}).err, HasSubstr("could not be built"));
    folder.write("my game/main.c", "int main(void) { return 8; }\n");
    folder.write("my game/assets/b.txt", "new");
    folder.write("out/licences/FONT.txt", "mine");
    folder.write("my game/FONT.txt", "theirs");
    write_project("kitloft_describe_game(game LICENCES FONT.txt)");
    EXPECT_THAT(run({"--allow-broken"}).err, HasSubstr("this file of yours"));
    EXPECT_EQ(contents("out/assets.zip"), pack);
    EXPECT_FALSE(fs::exists(folder.path("out.exporting")));

    write_project("");
    EXPECT_EQ(run({"--ignore", "b.*"}).status, 0);
    EXPECT_NE(contents("out/assets.zip"), pack);
}

TEST_F(Export, GoesOnFromOneThatWasKilledBetweenItsTwoRenames) {
    ASSERT_EQ(run().status, 0);
    folder.write("out/mine.txt", "mine");
    fs::copy(folder.path("out"), folder.path("out.exporting"));
    fs::rename(folder.path("out"), folder.path("out.replaced"));
    fs::create_directory(folder.path("out"));
    ASSERT_EQ(run().status, 0);
    EXPECT_EQ(contents("out/mine.txt"), "mine");
    EXPECT_FALSE(fs::exists(folder.path("out.replaced")));
}

TEST_F(Export, RefusesAFolderThatHoldsSomethingElse) {
    folder.write("used/notes.txt", "mine");
    for (const char* output : {"used", "used/notes.txt", ".", "my game", "my game/assets/out", "my game/build", ""}) {
        EXPECT_NE(run({}, output).status, 0) << output;
    }
    EXPECT_EQ(contents("used/notes.txt"), "mine");
    EXPECT_FALSE(fs::exists(folder.path("my game/assets/out")));
}

TEST_F(Export, AsksWhichOfSeveralGamesAndRefusesStaticLgplCode) {
    write_project("add_executable(editor main.c)\nkitloft_add_assets(editor assets NAME tools NO_INSTALL)");
    EXPECT_THAT(run().err, HasSubstr("--target: editor, game."));
    ASSERT_EQ(run({"--target", "editor"}).status, 0);
    EXPECT_TRUE(fs::exists(folder.path("out/editor")) && fs::exists(folder.path("out/tools.zip")));

    write_project("target_link_libraries(game PRIVATE $<$<CONFIG:Release>:/opt/lib/libsndfile.a>)");
    EXPECT_THAT(run().err, HasSubstr("LGPL"));
}

TEST_F(Export, SeesWhatTheProjectDeclaresAfterTheGamesFolder) {
    folder.write("my game/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
        project(game LANGUAGES C)
        add_library(kitloft::pack INTERFACE IMPORTED)
        include([[)" KITLOFT_SOURCE_DIR R"(/cmake/KitloftGameAssets.cmake]])
        add_subdirectory(code)
        add_subdirectory(physics)
        kitloft_describe_game(game TITLE Late LICENCES README.txt))");
    folder.write("my game/code/CMakeLists.txt", R"(add_executable(game ../main.c)
        target_link_libraries(game PRIVATE ${LIBRARY})
        kitloft_add_assets(game ../assets))");
    folder.write("my game/physics/CMakeLists.txt", "project(physics C)\nadd_library(${LIBRARY} STATIC step.c)");
    folder.write("my game/physics/step.c", "int step(void) { return 1; }\n");
    folder.write("my game/physics/LICENSE", "Fall freely.");
    folder.write("my game/README.txt", "The music is ours.");
    const support::Outcome exported = run({"-DLIBRARY=physics", "-DCMAKE_BUILD_TYPE=MinSizeRel"});
    ASSERT_EQ(exported.status, 0) << exported.err;
    EXPECT_THAT(contents("out/licences/physics.txt"), HasSubstr("Fall freely."));
    EXPECT_THAT(contents("out/licences/README.txt"), StartsWith("Late is"));
    EXPECT_EQ(contents("out/licences/2-README.txt"), "The music is ours.");
    EXPECT_THAT(run({"-DLIBRARY=OpenAL"}).err, HasSubstr("OpenAL is under the LGPL"));
}

TEST_F(Export, ChecksAnAssetThatTheBuildMakes) {
    write_project(R"(add_custom_command(TARGET game POST_BUILD WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                     COMMAND ${CMAKE_COMMAND} -E copy main.c assets/made.png))");
    EXPECT_THAT(run().err, AllOf(HasSubstr("made.png: "), HasSubstr("--allow-broken")));
}

TEST_F(Export, RefusesFilesOnDemandExceptForTheWeb) {
    EXPECT_THAT(run({"--on-demand", "*"}).err, HasSubstr("only for an export for the web"));
    EXPECT_FALSE(fs::exists(folder.path("out")));
}

TEST_F(Export, SaysWhatToInstall) {
    folder.write("tools/cmake", "");
    const auto missing = [&](const std::string& system) {
        return support::run_kitloft(folder, {"export", "my game", "--for", system, "-o", "out"}, "EMSDK= PATH=tools")
            .err;
    };
    EXPECT_THAT(missing("linux"), HasSubstr("apt install patchelf"));
    EXPECT_THAT(missing("windows"), HasSubstr("apt install g++-mingw-w64-x86-64-posix"));
    EXPECT_THAT(missing("web"), HasSubstr("Install emsdk"));
    EXPECT_THAT(missing("mac"), HasSubstr("linux, windows or web"));
    EXPECT_FALSE(fs::exists(folder.path("out")));
}

}  // namespace
}  // namespace kitloft::test
