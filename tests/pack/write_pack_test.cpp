#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <filesystem>

#ifndef _WIN32
#include <csignal>

#include <sys/resource.h>
#endif

#include <kitloft/pack/write_pack.hpp>

#include "pack/zips.hpp"
#include "support/scoped_variable.hpp"

namespace kitloft::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::StartsWith;
using testing::UnorderedElementsAre;

class WritePack : public testing::Test {
protected:
    Result<PackReport> attempt(const PackOptions& options = {}, std::string_view archive = "game.zip") const {
        return write_pack(folder.text_path("in"), folder.text_path(archive), options);
    }

    PackReport pack(const PackOptions& options = {}, std::string_view archive = "game.zip") const {
        return *attempt(options, archive);
    }

    [[nodiscard]] std::string bytes(std::string_view archive = "game.zip") const {
        return contents_of(folder.text_path(archive));
    }

    [[nodiscard]] std::string fresh_bytes(const PackOptions& options = {}) const {
        fs::remove(folder.path("fresh.zip"));
        pack(options, "fresh.zip");
        return bytes("fresh.zip");
    }

    [[nodiscard]] std::vector<std::string> names() const { return names_in(folder.text_path("game.zip")); }

    void write_mixed_files() const {
        folder.write("in/text/long.txt", noise(300'000, 1, 60));
        folder.write("in/text/short.txt", noise(900, 2, 4));
        folder.write("in/dense.bin", noise(300'000, 3));
        folder.write("in/\xC3\xA9t\xC3\xA9 #1/empty", "");
    }

    /// It cooks a text by reversing it.
    PackOptions reversing(unsigned revision = 1) {
        const auto cook = [this](LoadContext& in) -> Result<std::vector<std::byte>> {
            ++cooks;
            if (in.text() == "bad") return Error{"it is bad"};
            EXPECT_FALSE(in.exists("other.dat"));
            return std::vector<std::byte>{in.bytes().rbegin(), in.bytes().rend()};
        };
        return {.cookers = {{"reversed", {"TXT"}, revision, cook}}};
    }

    support::TempFolder folder;
    std::atomic<int> cooks{0};
};

TEST_F(WritePack, HoldsTheOriginalsInOrderAndDeflatesOnlyWhatShrinks) {
    write_mixed_files();
    const PackReport report = pack();
    EXPECT_EQ(report.files, 4U);
    EXPECT_EQ(report.size_bytes, bytes().size());
    EXPECT_THAT(names(), ElementsAre("dense.bin", "text/long.txt", "text/short.txt", "\xC3\xA9t\xC3\xA9 #1/empty"));
    for (const RawEntry& entry : entries_of(folder.text_path("game.zip"))) {
        EXPECT_TRUE(entry.contents == bytes("in/" + entry.name)) << entry.name;
        EXPECT_EQ(entry.method, entry.name.ends_with(".txt") ? deflated : 0) << entry.name;
    }
}

TEST_F(WritePack, AnEntryLargerThanWhatIsKeptInMemoryHasItsChecksumInBothHeaders) {
    const std::string large = noise(1'200'000, 1);
    folder.write("in/a", large);
    folder.write("in/b", "after");
    pack();
    const std::string zip = bytes();
    EXPECT_EQ(zip.substr(14, 12), zip.substr(zip.rfind("PK\1\2", zip.rfind("PK\1\2") - 1) + 16, 12));
    EXPECT_TRUE(entries_of(folder.text_path("game.zip")).at(0).contents == large);
}

TEST_F(WritePack, AnEmptyFolderGivesAnEmptyArchive) {
    fs::create_directories(folder.path("in/nothing"));
    EXPECT_EQ(pack().files, 0U);
    Game game;
    game.mount(folder.text_path("game.zip"));
    EXPECT_TRUE(game.assets.files()->empty());
}

TEST_F(WritePack, TheBytesDoNotDependOnTimesOrderPermissionsOrThreads) {
    for (int i = 0; i < 30; ++i) folder.write("in/" + std::to_string(i) + ".txt", noise(2000, i, 9));
    const std::string first = fresh_bytes({.cookers = reversing().cookers, .workers = 0});
    fs::remove_all(folder.path("in"));
    for (int i = 29; i >= 0; --i) folder.write("in/" + std::to_string(i) + ".txt", noise(2000, i, 9));
    fs::last_write_time(folder.path("in/3.txt"), fs::file_time_type::clock::now() - std::chrono::hours{9000});
    fs::permissions(folder.path("in/4.txt"), fs::perms::owner_all);
    EXPECT_TRUE(fresh_bytes({.cookers = reversing().cookers, .workers = 4}) == first);
}

TEST_F(WritePack, RepackingRedoesOnlyWhatChangedAndGivesTheBytesOfAFreshPack) {
    write_mixed_files();
    EXPECT_EQ(pack(reversing()).redone, 4U);
    const std::string first = bytes();
    EXPECT_EQ(pack(reversing()).redone, 0U);
    EXPECT_EQ(cooks, 2);
    EXPECT_TRUE(bytes() == first);

    // The same size and the same time: only the contents tell.
    const fs::file_time_type time = fs::last_write_time(folder.path("in/text/short.txt"));
    folder.write("in/text/short.txt", noise(900, 7, 4));
    fs::last_write_time(folder.path("in/text/short.txt"), time);
    folder.write("in/added.dat", "new");
    fs::remove(folder.path("in/dense.bin"));
    const PackReport report = pack(reversing());
    EXPECT_EQ(report.redone, 2U);
    EXPECT_EQ(report.cooked_copies, 2U);
    EXPECT_EQ(cooks, 3);
    EXPECT_TRUE(bytes() == fresh_bytes(reversing()));
}

TEST_F(WritePack, CookedFilesFollowTheCookersOfThisRun) {
    folder.write("in/a.txt", "abc");
    pack(reversing());
    EXPECT_THAT(names(), ElementsAre("a.txt", ".cooked/a.txt.352441c2-3.reversed"));
    EXPECT_EQ(pack(reversing(2)).redone, 1U);
    EXPECT_EQ(pack().redone, 0U);
    EXPECT_EQ(bytes(), fresh_bytes());
}

TEST_F(WritePack, NothingIsTakenFromAnEarlierPackThatIsDamagedOrWasRewritten) {
    folder.write("in/a.txt", noise(3000, 1, 4));
    pack(reversing());
    const std::string good = bytes();
    const std::string comment = good.substr(good.rfind("Kitloft"));
    std::vector<std::string> earlier{zip_of(entries_of(folder.text_path("game.zip")), false, comment), "not a ZIP"};
    for (std::size_t at = 0; at < good.size(); at += at > 100 && at < good.size() - 250 ? 400 : 3) {
        earlier.push_back(good);
        earlier.back()[at] ^= 0x10;
    }
    for (std::size_t i = 0; i < earlier.size(); ++i) {
        folder.write("game.zip", earlier[i]);
        pack({.cookers = reversing().cookers, .workers = 0});
        EXPECT_TRUE(bytes() == good) << i;
    }
}

TEST_F(WritePack, ALoaderIsGivenTheCookedFileOfItsKindAndOthersTheOriginal) {
    folder.write("in/a.txt", "abc");
    folder.write("in/b.txt", "bad");
    folder.write("in/other.dat", "");
    EXPECT_THAT(pack(reversing()).warnings,
                ElementsAre(Field(&Error::message, "b.txt: it is bad. It is packed uncooked.")));
    struct Cooked {
        std::string text;
    };
    Game game;
    game.mount(folder.text_path("game.zip"));
    game.assets.add_loader<Cooked>(
        [](LoadContext& in) { return Cooked{text_of(in.cooked()) + '|' + text_of(in.bytes())}; },
        {.cooked = "reversed"});
    EXPECT_EQ(game.assets.load_now<Cooked>("A.txt")->text, "cba|");
    EXPECT_EQ(game.assets.load_now<Cooked>("b.txt")->text, "|bad");
    EXPECT_EQ(game.text("a.txt"), "abc");
    EXPECT_THAT(*game.assets.files(), ElementsAre("a.txt", "b.txt", "other.dat"));
}

TEST_F(WritePack, HiddenAndEditorsFilesAreLeftOutUnlessAskedFor) {
    for (const char* name : {".git/config", "a/.DS_Store", "a/Thumbs.db", "a/map.tmx~", "#notes#", "tree.blend1",
                             "a/map.tmx", "C#.wav", ".cooked/old"}) {
        folder.write(std::string{"in/"} + name, "x");
    }
    EXPECT_THAT(pack().left_out,
                ElementsAre("#notes#", ".cooked/", ".git/", "a/.DS_Store", "a/Thumbs.db", "a/map.tmx~", "tree.blend1"));
    EXPECT_THAT(names(), ElementsAre("C#.wav", "a/map.tmx"));
    EXPECT_THAT(pack({.all_files = true}).left_out, ElementsAre(".cooked/"));
    EXPECT_EQ(names().size(), 8U);
}

TEST_F(WritePack, AnArchiveInsideTheFolderDoesNotPackItself) {
    folder.write("in/game.zip", "another file of that name");
    pack({}, "in/out/game.zip");
    const std::string first = bytes("in/out/game.zip");
    folder.write("in/out/game.zip.writing", "left by a kill");
    pack({}, "in/out/../out/game.zip");
    EXPECT_EQ(bytes("in/out/game.zip"), first);
    EXPECT_THAT(names_in(folder.text_path("in/out/game.zip")), ElementsAre("game.zip"));
}

TEST_F(WritePack, AWrongPathIsRefusedAndLosesNothing) {
    EXPECT_EQ(attempt().error().code, ErrorCode::not_found);
    folder.write("in/hero.png", "a picture");
    EXPECT_THAT(attempt({}, "in/hero.png").error().message, HasSubstr("not an archive"));
    EXPECT_EQ(bytes("in/hero.png"), "a picture");
    EXPECT_THAT(attempt({}, "in").error().message, HasSubstr("folder"));
    pack({}, "game.pak");
    EXPECT_EQ(pack({}, "game.pak").redone, 0U);
}

TEST_F(WritePack, ProgressRisesToOneAndUntilThenTheOldPackIsWhole) {
    folder.write("in/first", "1");
    pack();
    const std::string old = bytes();
    write_mixed_files();
    std::vector<double> fractions;
    pack({.workers = 3, .progress = [&](const PackProgress& progress) {
              fractions.push_back(progress.fraction);
              EXPECT_EQ(bytes() == old, progress.fraction < 1);
          }});
    EXPECT_GT(fractions.size(), 5U);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_EQ(fractions.back(), 1);
}

TEST_F(WritePack, AFileThatChangesMeanwhileIsAnErrorAndLeavesTheOldPackAlone) {
    folder.write("in/larger", "12345");
    pack();
    const std::string old = bytes();
    folder.write("in/z", "1");
    const Result<PackReport> failed =
        attempt({.workers = 0, .progress = [&](const PackProgress&) { folder.write("in/z", "grown"); }});
    EXPECT_THAT(failed.error().message, StartsWith("z: it changed"));
    EXPECT_EQ(bytes(), old);
    EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator{folder.path()}, {}),
                UnorderedElementsAre(folder.path("in"), folder.path("game.zip")));
}

#ifdef __linux__

TEST_F(WritePack, TheBytesDoNotDependOnTheTimeZone) {
    folder.write("in/a.txt", "a");
    const std::string first = fresh_bytes();
    for (const char* zone : {"AAA-14", "BBB+11:30", "CCC-10DDD,M10.1.0,M4.1.0/3"}) {
        const support::ScopedVariable time_zone{"TZ", zone};
        tzset();
        EXPECT_EQ(fresh_bytes(), first) << zone;
    }
    tzset();
}

TEST_F(WritePack, AFullDiskLeavesTheOldPackAlone) {
    folder.write("in/first", "1");
    pack();
    const std::string old = bytes();
    folder.write("in/large", noise(10'000, 1));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
    // Too little for the entries, and then enough for those but not for their headers.
    for (const rlim_t room : {5'000, 10'010}) {
        const rlimit small{room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const Result<PackReport> failed = attempt();
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_THAT(failed.error().message, HasSubstr("cannot write"));
        EXPECT_EQ(bytes(), old);
    }
    std::signal(SIGXFSZ, usual_handler);
}

TEST_F(WritePack, LinksAreFollowedAsAMountFollowsThem) {
    folder.write("shared/a.txt", "shared");
    folder.write("in/own.txt", "own");
    fs::create_symlink("../shared/a.txt", folder.path("in/file"));
    fs::create_directory_symlink("../shared", folder.path("in/folder"));
    fs::create_directory_symlink(".", folder.path("in/loop"));
    fs::create_symlink("nothing", folder.path("in/broken"));
    EXPECT_THAT(pack().warnings, ElementsAre(Field(&Error::file, "broken"), Field(&Error::file, "loop")));
    EXPECT_THAT(names(), ElementsAre("file", "folder/a.txt", "own.txt"));
    EXPECT_EQ(entries_of(folder.text_path("game.zip")).at(0).contents, "shared");
}

TEST_F(WritePack, NamesThatDifferOnlyInCaseAreBothPackedWithAWarning) {
    folder.write("in/Art/a.png", "1");
    folder.write("in/art/A.png", "2");
    EXPECT_THAT(pack().warnings,
                ElementsAre(Field(&Error::message, AllOf(HasSubstr("Art/a.png"), HasSubstr("art/A.png")))));
    EXPECT_EQ(names().size(), 2U);
}

TEST_F(WritePack, ANameThatAnArchiveCannotHoldIsAnError) {
    for (const std::string name : {"a\\..\\..\\up.txt", "latin\xE9.txt"}) {
        folder.write("in/" + name, "x");
        const Result<PackReport> failed = attempt();
        EXPECT_EQ(failed.error().code, ErrorCode::bad_path);
        EXPECT_EQ(failed.error().file, name);
        fs::remove_all(folder.path("in"));
    }
}

#endif

}  // namespace
}  // namespace kitloft::test
