#include <filesystem>
#include <random>

#include "assets/files/mounts.hpp"
#include "assets/paths.hpp"
#include "assets/platform.hpp"
#include "assets/rig.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {
namespace {

namespace fs = std::filesystem;

/// Runs each test on files in memory and on a real folder.
class AnySource : public testing::TestWithParam<bool> {
protected:
    AnySource() {
        if (GetParam()) rig.assets.mount(folder.text_path("root"));
    }

    void write(const std::string& path, std::string_view contents) {
        GetParam() ? folder.write("root/" + path, contents) : rig.files->write(path, contents);
    }

    support::TempFolder folder;
    bool made_root = fs::create_directory(folder.path("root"));
    Rig rig;
};

INSTANTIATE_TEST_SUITE_P(Paths, AnySource, testing::Bool(),
                         [](const auto& on_disk) { return on_disk.param ? "Folder" : "Memory"; });

TEST_P(AnySource, EverySpellingOfAPathIsOneAsset) {
    write("s/a.png", "x");
    const auto first = rig.assets.load_now<Note>("s/a.png");
    ASSERT_TRUE(first.ready());
    for (const char* spelling : {"./s//a.png", "s/../s/a.png", "s\\a.png", "s/./a.png"}) {
        EXPECT_EQ(rig.assets.load_now<Note>(spelling), first) << spelling;
    }
    EXPECT_THAT(rig.warnings, IsEmpty());
    for (const char* spelling : {"S/A.PNG", "S/A.PNG", "s/A.png"}) {
        EXPECT_EQ(rig.assets.load_now<Note>(spelling), first) << spelling;
    }
    EXPECT_THAT(rig.warnings, ElementsAre(AllOf(HasSubstr("S/A.PNG"), HasSubstr("s/a.png"))));
    EXPECT_EQ(rig.assets.stats().misses, 1U);
    EXPECT_EQ(first.path(), "s/a.png");
}

TEST_P(AnySource, APathThatLeavesTheMountsIsRefused) {
    folder.write("a.png", "outside");
    write("a.png", "inside");
    for (const std::string& path : Strings{"../a.png",
                                           "s/../../a.png",
                                           "..\\root\\a.png",
                                           "..",
                                           "/a.png",
                                           "C:\\a.png",
                                           folder.text_path("a.png"),
                                           {"a.png\0.txt", 10}}) {
        EXPECT_EQ(code_of(rig.assets.load_now<Note>(path)), ErrorCode::bad_path) << path;
    }
    write("reads", "read ../a.png");
    write("needs", "need ../a.png");
    EXPECT_THAT(message_of(rig.assets.load_now<Note>("reads")), HasSubstr("../a.png: the path leaves the mounts"));
    EXPECT_THAT(message_of(rig.assets.load_now<Note>("needs")), HasSubstr("../a.png: the path leaves the mounts"));
    EXPECT_FALSE(rig.assets.files(".."));
}

TEST_P(AnySource, AMiscasedPathLoadsWithOneWarningAndDoesNotTaintItsReferences) {
    write("Art/Hero.json", "need Hero.png");
    write("Art/Hero.png", "x");
    EXPECT_TRUE(rig.assets.load_now<Note>("art/hero.JSON").ready());
    EXPECT_THAT(rig.warnings, ElementsAre(HasSubstr("art/hero.JSON differs in letter case")));
}

TEST_P(AnySource, TwoFilesThatDifferOnlyInCaseAreAnErrorNamingBoth) {
    write("s/a.png", "1");
    write("s/A.png", "2");
    write("S/b.png", "3");
    if (GetParam() && fs::equivalent(folder.path("root/s"), folder.path("root/S"))) {
        GTEST_SKIP() << "This file system ignores letter case.";
    }
    const auto conflicting = rig.assets.load_now<Note>("s/a.png");
    EXPECT_EQ(code_of(conflicting), ErrorCode::bad_path);
    EXPECT_THAT(message_of(conflicting), AllOf(HasSubstr("s/a.png"), HasSubstr("s/A.png")));
    EXPECT_EQ(rig.assets.load_now<Note>("S/b.png")->text, "3");

    GetParam() ? fs::remove(folder.path("root/s/A.png")) : rig.files->erase("s/A.png");
    rig.reload_and_wait();
    EXPECT_EQ(conflicting->text, "1");
}

TEST_P(AnySource, NamesMayHoldAnyLetterOrAHash) {
    for (const char* name : {"C#4.wav", "C#/a b.txt", "größe/鍵.txt", "100%s.txt"}) {
        write(name, name);
        EXPECT_EQ(rig.assets.load_now<Note>(name)->text, name);
    }
}

TEST_P(AnySource, AMissingFileListsThePlacesTriedAndANearName) {
    write("sprites/coin.png", "x");
    write("sprites/hero.png", "x");
    const auto message = [&](const char* path) { return message_of(rig.assets.load_now<Note>(path)); };
    EXPECT_THAT(message("sprites/con.png"),
                AllOf(HasSubstr("sprites/con.png: no such file"), HasSubstr("Did you mean sprites/coin.png?"),
                      HasSubstr(GetParam() ? folder.path().filename().string() + "/root, memory" : "memory")));
    EXPECT_THAT(message("sprite/hero.png"), HasSubstr("Did you mean sprites/hero.png?"));
    EXPECT_THAT(message("sprites/hero.webp"), HasSubstr("Did you mean sprites/hero.png?"));
    EXPECT_THAT(message("sprites/her.png#run"), HasSubstr("Did you mean sprites/hero.png?"));
    EXPECT_THAT(message("sprites/dragon.png"), testing::Not(HasSubstr("Did you mean")));
    EXPECT_THAT(message("sprites"), HasSubstr("this is a folder"));
    EXPECT_THAT(message(""), HasSubstr("the path is empty"));
}

TEST_P(AnySource, ALaterMountOverridesAnEarlierOneFileByFile) {
    write("s/a", "base a");
    write("s/b", "base b");
    const auto mod = std::make_shared<MemorySource>();
    mod->write("S/A", "mod a");
    mod->write("s/c", "mod c");
    rig.assets.mount(mod);
    EXPECT_EQ(rig.assets.load_now<Note>("s/a")->text, "mod a");
    EXPECT_EQ(rig.assets.load_now<Note>("s/b")->text, "base b");
    EXPECT_THAT(*rig.assets.files(), ElementsAre("S/A", "s/b", "s/c"));
    EXPECT_EQ(rig.assets.files("t").error().code, ErrorCode::not_found);
}

TEST_P(AnySource, AFileMadeJustAfterItsFolderWasListedIsFound) {
    for (int i = 0; i < 20; ++i) {
        write("new/File" + std::to_string(i), "x");
        EXPECT_TRUE(rig.assets.load_now<Note>("new/file" + std::to_string(i)).ready()) << i;
    }
}

TEST(Paths, NormalisingAgreesWithTheStandardLibrary) {
    std::mt19937 random{1};
    const Strings parts{"a", "bb", ".", "..", "...", "", ".a"};
    for (int round = 0; round < 2000; ++round) {
        std::string path = "x";
        for (auto left = random() % 7; left > 0; --left) path.append("/").append(parts[random() % parts.size()]);
        std::string expected = fs::path{path}.lexically_normal().generic_string();
        if (expected.ends_with('/')) expected.pop_back();
        EXPECT_EQ(detail::normalise(path), expected == "." ? "" : expected) << path;
    }
    EXPECT_EQ(detail::normalise("\\..\\a"), "/a");
    EXPECT_EQ(detail::normalise("c:\\a\\.."), "c:/");
}

TEST(Mount, OfAMissingFolderSaysWhereItLooked) {
    Assets assets({.workers = 0, .log = {.level = LogLevel::off}});
    const Result<void> mounted = assets.mount("no-such-assets");
    ASSERT_FALSE(mounted);
    EXPECT_EQ(mounted.error().code, ErrorCode::not_found);
    EXPECT_THAT(mounted.error().message,
                AllOf(HasSubstr((detail::executable_folder() / "no-such-assets").generic_string()),
                      HasSubstr((fs::current_path() / "no-such-assets").generic_string())));
    assets.add_loader<int>([](LoadContext&) { return 1; });
    EXPECT_THAT(message_of(assets.load_now<int>("a")), HasSubstr("Nothing is mounted"));
}

TEST(Mount, IsLookedForBesideTheExecutableAndThenInTheWorkingDirectory) {
    const support::TempFolder elsewhere;
    const std::string name = elsewhere.path().filename().string();
    elsewhere.write(name + "/a", "working directory");
    const fs::path beside = detail::executable_folder() / name;
    const fs::path started_in = fs::current_path();
    fs::current_path(elsewhere.path());

    Rig before;
    EXPECT_TRUE(before.assets.mount(name));
    fs::create_directory(beside);
    std::ofstream{beside / "a"} << "beside the executable";
    Rig after;
    EXPECT_TRUE(after.assets.mount(name));
    fs::current_path(started_in);

    EXPECT_EQ(before.assets.load_now<Note>("a")->text, "working directory");
    EXPECT_EQ(after.assets.load_now<Note>("a")->text, "beside the executable");
    fs::remove_all(beside);
}

/// Passes calls on to files in memory, but notes what is listed and cannot list a folder named "locked".
class LockedSource final : public Source {
public:
    [[nodiscard]] std::string name() const override { return "locked source"; }
    std::optional<SourceInfo> info(std::string_view path) override { return files.info(path); }
    Result<SharedBytes> read(std::string_view path, std::uint64_t limit) override { return files.read(path, limit); }
    Result<std::vector<SourceEntry>> list(std::string_view folder) override {
        listed.emplace_back(folder);
        if (folder == "locked") return Error{"permission denied", ErrorCode::io};
        return files.list(folder);
    }

    MemorySource files;
    Strings listed;
};

TEST(Mount, ListsOnlyTheFoldersOnTheWayAndSurvivesThoseItCannot) {
    Rig rig({.workers = 0});
    const auto source = std::make_shared<LockedSource>();
    for (const char* path : {"a/b/1", "a/b/2", "a/c/3", "locked/d/4"}) source->files.write(path, "x");
    rig.assets.mount(source);
    EXPECT_THAT(source->listed, IsEmpty());
    EXPECT_TRUE(rig.assets.load_now<Note>("a/b/1").ready() && rig.assets.load_now<Note>("a/b/2").ready());
    EXPECT_THAT(source->listed, ElementsAre("", "a", "a/b"));

    EXPECT_THAT(*rig.assets.files(), ElementsAre("a/b/1", "a/b/2", "a/c/3"));
    EXPECT_TRUE(rig.assets.load_now<Note>("locked/d/4").ready());
    EXPECT_THAT(rig.warnings, ElementsAre("locked/: permission denied"));
    EXPECT_THAT(message_of(rig.assets.load_now<Note>("locked/5")), HasSubstr("permission denied"));
}

#if !defined(_WIN32)
TEST(Mount, OfTheRootLetsReferencesLeadAnywhere) {
    const support::TempFolder folder;
    folder.write("maps/level", "need ../art/tiles;need " + folder.text_path("art/tiles"));
    folder.write("art/tiles", "grass");
    Rig rig;
    ASSERT_TRUE(rig.assets.mount("/"));
    const auto level = rig.assets.load_now<Note>(folder.text_path("maps/level"));
    EXPECT_EQ(level->links[0]->text, "grass");
    EXPECT_EQ(level->links[0], level->links[1]);
}

TEST(Mount, AFolderNamedLikeADriveIsNotLookedForInTheWorkingDirectory) {
    const support::TempFolder folder;
    folder.write("c:/inner/a", "x");
    Rig rig;
    rig.assets.mount(folder.text_path());
    EXPECT_THAT(*rig.assets.files(), ElementsAre("c:/inner/a"));
}

TEST(Mount, FollowsLinksButDoesNotListCycles) {
    const support::TempFolder folder;
    folder.write("root/a/1", "x");
    folder.write("shared/2", "x");
    fs::create_directory_symlink("../../shared", folder.path("root/a/out"));
    fs::create_directory_symlink("../root/a", folder.path("shared/back"));
    fs::create_symlink("nowhere", folder.path("root/dangling"));
    Rig rig;
    rig.assets.mount(folder.text_path("root"));
    EXPECT_THAT(*rig.assets.files(), ElementsAre("a/1", "a/out/2"));
    EXPECT_TRUE(rig.assets.load_now<Note>("a/out/back/1").ready());
}
#endif

TEST(FolderSource, MayItselfHaveAnyLetterInItsName) {
    const support::TempFolder folder;
    folder.write("Jeux d'été/遊び/😀.txt", "one");
    Rig rig;
    ASSERT_TRUE(rig.assets.mount(folder.text_path("Jeux d'été")));
    EXPECT_THAT(*rig.assets.files(), ElementsAre("遊び/😀.txt"));
    const auto note = rig.assets.load_now<Note>("遊び/😀.txt");
    folder.write("Jeux d'été/遊び/😀.txt", "and two");
    rig.reload_and_wait();
    EXPECT_EQ(note->text, "and two");
}

TEST(FolderSource, SaysWhyItCannotRead) {
    const support::TempFolder folder;
    folder.write("three", "abc");
    const std::shared_ptr<Source> source = *folder_source(folder.text_path());
    EXPECT_EQ(source->read("three", 3)->size(), 3U);
    EXPECT_EQ(source->read("three", 2).error().code, ErrorCode::over_limit);
    EXPECT_THAT(source->read("gone", 3).error().message, HasSubstr("No such file"));
    EXPECT_EQ(source->list("gone").error().code, ErrorCode::io);
}

TEST(MemorySource, ServesEmbeddedBytesWithoutACopyAndForgetsEmptiedFolders) {
    static constexpr std::array embedded{std::byte{1}, std::byte{2}};
    Rig rig;
    rig.assets.add_loader<SharedBytes>([](LoadContext& in) { return in.share_bytes(); });
    rig.files->write("a/b/c", SharedBytes{embedded, nullptr});
    EXPECT_EQ(rig.assets.load_now<SharedBytes>("a/b/c")->data(), embedded.data());
    EXPECT_TRUE(rig.files->erase("a/b/c"));
    EXPECT_FALSE(rig.files->erase("a/b/c"));
    EXPECT_FALSE(rig.assets.files("a"));
}

TEST(Mount, KeepsNoListingOfADeletedFolder) {
    const auto files = std::make_shared<MemorySource>();
    for (const char* path : {"a/gone/deep/x", "a/gone-not/x"}) files->write(path, "");
    detail::Mount mount{1, files};
    const auto watch = [&](const char* folder) { return std::weak_ptr{mount.listing(folder)}; };
    const std::array listings{watch("a"), watch("a/gone"), watch("a/gone/deep"), watch("a/gone-not")};
    files->erase("a/gone/deep/x");
    EXPECT_EQ(mount.listing("a")->entries.size(), 1U);
    EXPECT_TRUE(listings[1].expired());
    EXPECT_TRUE(listings[2].expired());
    EXPECT_FALSE(listings[3].expired());
}

TEST(Mount, TakesAFilesystemPath) {
    const support::TempFolder folder;
    folder.write("d\xC3\xA9j\xC3\xA0/a", "x");
    Rig rig;
    ASSERT_TRUE(rig.assets.mount(folder.path("d\xC3\xA9j\xC3\xA0")));
    EXPECT_TRUE(rig.assets.load_now<Note>("a").ready());
}

}  // namespace
}  // namespace kitloft::test
