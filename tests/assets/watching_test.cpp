#include <filesystem>
#include <thread>

#ifdef __linux__
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "assets/files/folder_watcher.hpp"
#include "assets/rig.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {
namespace {

namespace fs = std::filesystem;

/// What the tests may do to the system's notifications.
struct Interference {
    std::function<bool(std::string_view)> refuses = [](std::string_view) { return false; };
    bool silent = false;
    bool overflows = false;
    int opened = 0;
};

class DisturbedNotifier final : public detail::FolderNotifier {
public:
    DisturbedNotifier(std::unique_ptr<FolderNotifier> real, Interference& with)
        : real_(std::move(real)), with_(&with) {}

    std::optional<std::uint64_t> watch(std::string_view folder) override {
        return with_->refuses(folder) ? std::nullopt : real_->watch(folder);
    }
    void unwatch_all() override { real_->unwatch_all(); }
    bool is_linked(std::string_view path) override { return real_->is_linked(path); }
    bool take_changes(Paths& changed) override {
        Paths dropped;
        const bool complete = real_->take_changes(with_->silent || with_->overflows ? dropped : changed);
        return complete && !std::exchange(with_->overflows, false);
    }

private:
    std::unique_ptr<FolderNotifier> real_;
    Interference* with_;
};

/// By default the watcher looks at no path in turn, so that whatever it finds, it was told of.
class Watching : public testing::Test {
protected:
    void SetUp() override {
        const auto notifier = detail::open_folder_notifier(root());
        if (!notifier || !notifier->watch("")) GTEST_SKIP() << "no notifications for the temporary folder";
        folder.write("game/art/deep/a", "1");
        folder.write("game/art/b", "1");
        start();
    }

    [[nodiscard]] fs::path::string_type root() const {
        fs::create_directories(folder.path("game"));
        return (folder.path("game") / "").native();
    }

    void start(std::size_t paths_in_turn = 0, std::size_t most_uncovered = 100) {
        const auto open = [this](const fs::path::string_type& top) {
            ++interference.opened;
            return std::make_unique<DisturbedNotifier>(detail::open_folder_notifier(top), interference);
        };
        interference.opened = 0;
        watcher.emplace(root(), detail::FolderWatcherOptions{paths_in_turn, most_uncovered, open});
        settle();
    }

    /// Does as the poller does, until the files are old enough to be trusted.
    void settle() {
        for (int calm = 0; calm < 2; std::this_thread::yield()) {
            const std::optional<std::uint64_t> before = std::exchange(settled, watcher->stamp());
            for (const std::string& path : paths) static_cast<void>(watcher->info(path));
            calm = settled == before ? calm + 1 : 0;
        }
    }

    /// Windows sends its notices some time after the change. If none comes, the test runner's timeout fails it.
    void expect_noticed() {
#ifdef _WIN32
        while (watcher->stamp() == settled) std::this_thread::yield();
#endif
        EXPECT_NE(watcher->stamp(), settled);
        settle();
    }

    void expect_edit_noticed(std::string_view path) {
        folder.write(path, std::string(++size, 'x'));
        expect_noticed();
    }

    support::TempFolder folder;
    Strings paths{"", "art", "art/deep", "art/deep/a", "art/b"};
    Interference interference;
    std::optional<detail::FolderWatcher> watcher;
    std::optional<std::uint64_t> settled;
    std::size_t size = 1;
};

TEST_F(Watching, TheStampHoldsUntilAFileThatWasAskedAboutChanges) {
    folder.write("game/art/log", "1");
    settle();
    ASSERT_TRUE(settled);
    folder.write("game/art/log", "another line");
    EXPECT_EQ(watcher->stamp(), settled);
    expect_edit_noticed("game/art/deep/a");
}

TEST_F(Watching, WithoutANoticeNoFileIsLookedAt) {
    interference.silent = true;
    folder.write("game/art/b", "longer");
    EXPECT_EQ(watcher->stamp(), settled);
}

TEST_F(Watching, SeesAFileRenamedIntoPlaceDeletedAndMadeAgain) {
    folder.write("elsewhere", "saved");
    fs::rename(folder.path("elsewhere"), folder.path("game/art/deep/a"));
    expect_noticed();
    expect_edit_noticed("game/art/deep/a");
    fs::remove(folder.path("game/art/deep/a"));
    expect_noticed();
    expect_edit_noticed("game/art/deep/a");
}

TEST_F(Watching, FollowsAFolderThatIsNewOrTakesAnothersPlace) {
    folder.write("new/deep/a", "new");
    fs::rename(folder.path("game/art"), folder.path("old"));
    fs::rename(folder.path("new"), folder.path("game/art"));
    expect_noticed();
    expect_edit_noticed("game/art/deep/a");
    folder.write("old/deep/a", "no longer ours");
    EXPECT_EQ(watcher->stamp(), settled);

    fs::remove_all(folder.path("game/art"));
    expect_noticed();
    expect_edit_noticed("game/art/deep/a");
    expect_edit_noticed("game/art/deep/a");
}

TEST_F(Watching, FollowsAnotherRoot) {
    fs::rename(folder.path("game"), folder.path("old"));
    expect_edit_noticed("game/art/deep/a");
    expect_edit_noticed("game/art/deep/a");
}

TEST_F(Watching, SeesAnEditThroughAHardLinkOutsideTheFolder) {
    folder.write("outside", "1");
    fs::create_hard_link(folder.path("outside"), folder.path("game/art/linked"));
    paths.emplace_back("art/linked");
    settle();
    expect_edit_noticed("outside");
}

#ifndef _WIN32
TEST_F(Watching, SeesTheTargetsOfSymbolicLinksChangeAppearAndBeReplaced) {
    folder.write("one/a", "1");
    folder.write("two/a", "two");
    fs::create_directory_symlink(folder.path("one"), folder.path("current"));
    fs::create_directory_symlink(folder.path("current"), folder.path("game/art/shared"));
    fs::create_directory_symlink("deep", folder.path("game/art/alias"));
    fs::create_symlink(folder.path("target"), folder.path("game/art/link"));
    paths.insert(paths.end(), {"art/shared/a", "art/link", "art/alias/a"});
    settle();
    for (const char* path : {"target", "target", "one/a", "game/art/deep/a"}) expect_edit_noticed(path);
    fs::remove(folder.path("current"));
    fs::create_directory_symlink(folder.path("two"), folder.path("current"));
    expect_noticed();
    expect_edit_noticed("two/a");
}
#endif

#ifdef __linux__
TEST_F(Watching, AForkedProcessAndItsParentBothSeeAnEdit) {
    folder.write("game/art/b", "longer");
    const pid_t child = ::fork();
    if (child == 0) ::_exit(watcher->stamp() != settled ? 0 : 1);
    int status = -1;
    ASSERT_EQ(::waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
    expect_noticed();
    expect_edit_noticed("game/art/b");
}
#endif

TEST_F(Watching, AfterAnOverflowItHasEverythingAskedAboutAndWatchesAgain) {
    interference.overflows = true;
    expect_edit_noticed("game/art/b");
    expect_edit_noticed("game/art/b");
}

TEST_F(Watching, PollsAFolderThatCannotBeWatchedAndGivesUpIfThatIsLarge) {
    interference.refuses = [](std::string_view path) { return path == "art"; };
    start();
    interference.silent = true;
    expect_edit_noticed("game/art/deep/a");
    start(0, 3);
    EXPECT_EQ(watcher->stamp(), std::nullopt);
    EXPECT_EQ(watcher->info("art/deep/a")->size_bytes, size);
}

TEST_F(Watching, FindsInTurnAChangeOfWhichNoNoticeCame) {
    start(1);
    interference.silent = true;
    folder.write("game/art/b", "longer");
    for (std::size_t turn = 1; turn < paths.size(); ++turn) static_cast<void>(watcher->stamp());
    EXPECT_NE(watcher->stamp(), settled);
}

TEST_F(Watching, AFewFilesAreAllLookedAtAndNeedNoNotifications) {
    start(paths.size());
    expect_edit_noticed("game/art/b");
    EXPECT_EQ(interference.opened, 0);
}

TEST(WatchingWithoutNotifications, LeavesManyFilesToThePoller) {
    const support::TempFolder folder;
    detail::FolderWatcher watcher{(folder.path() / "").native(), {1, 100, [](const auto&) { return nullptr; }}};
    EXPECT_TRUE(watcher.stamp());
    EXPECT_FALSE(watcher.info("a") || watcher.info("b"));
    EXPECT_EQ(watcher.stamp(), std::nullopt);
}

TEST(WatchingManyFiles, EditsNewFilesAndModsReloadAndAnEmptiedFileGetsASecondLook) {
    const support::TempFolder folder;
    for (int i = 0; i < 300; ++i) folder.write("game/" + std::to_string(i % 3) + '/' + std::to_string(i), "old");
    fs::create_directory(folder.path("mod"));
    Rig rig{{.workers = 0, .hot_reload = true, .poll_interval = std::chrono::milliseconds{0}}};
    ASSERT_TRUE(rig.assets.mount(folder.path("game")) && rig.assets.mount(folder.path("mod")));
    const AssetGroup all = rig.assets.load_folder<Note>("");
    const auto note = rig.assets.load<Note>("2/299");
    const auto missing = rig.assets.load<Note>("new/deep/note");
    for (int poll = 0; poll < 4; ++poll) rig.assets.wait();

    folder.write("game/2/299", "");
    rig.assets.wait();
    EXPECT_EQ(note->text, "old");
    for (const std::string place : {"game", "mod"}) {
        folder.write(place + "/2/299", place);
        rig.update_until([&] { return note->text == place; });
    }
    folder.write("game/new/deep/note", "here");
    rig.update_until([&] { return missing.ready(); });
    EXPECT_EQ(rig.assets.stats().reloads, 2U);
}

}  // namespace
}  // namespace kitloft::test
