#include <chrono>
#include <filesystem>

#include "assets/rig.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {
namespace {

std::shared_ptr<MemorySource> mod_with(std::string_view path, std::string_view contents) {
    auto mod = std::make_shared<MemorySource>();
    mod->write(path, contents);
    return mod;
}

TEST_P(AnyWorkers, UnmountingKeepsWhatIsLoadedUntilChangesAreLookedFor) {
    files.write("hero", "plain");
    files.write("broken", "plain");
    const auto mod = mod_with("hero", "modded");
    mod->write("hat", "modded");
    mod->write("broken", "fail");
    assets.mount(mod);
    const auto hero = assets.load_now<Note>("hero");
    const auto hat = assets.load_now<Note>("hat");
    const auto broken = assets.load_now<Note>("broken");

    EXPECT_TRUE(assets.unmount(mod));
    EXPECT_FALSE(assets.unmount(mod));
    EXPECT_FALSE(assets.unmount(std::shared_ptr<Source>{}));
    assets.wait();
    EXPECT_EQ(mod.use_count(), 1);
    EXPECT_EQ(hero->text, "modded");
    EXPECT_EQ(broken->text, "plain");
    EXPECT_THAT(*assets.files(), ElementsAre("broken", "hero"));

    rig.reload_and_wait();
    EXPECT_EQ(hero->text, "plain");
    EXPECT_EQ(hat->text, "modded");
    EXPECT_EQ(code_of(hat), ErrorCode::not_found);

    assets.mount(mod);
    assets.wait();
    EXPECT_EQ(hat.error(), nullptr);
}

TEST(Unmount, HotReloadSeesOneModSwappedForAnotherWithTheSameStamps) {
    Rig rig({.workers = 0, .hot_reload = true, .poll_interval = std::chrono::milliseconds{0}});
    rig.files->write("hero", "plain");
    const auto red = mod_with("hero", "red");
    const auto tan = mod_with("hero", "tan");
    ASSERT_EQ(red->overall_stamp(), tan->overall_stamp());
    rig.assets.mount(red);
    const auto hero = rig.assets.load_now<Note>("hero");
    rig.assets.wait();
    rig.assets.unmount(red);
    rig.assets.mount(tan);
    rig.assets.wait();
    EXPECT_EQ(hero->text, "tan");
    rig.assets.unmount(tan);
    rig.assets.wait();
    EXPECT_EQ(hero->text, "plain");
    EXPECT_EQ(tan.use_count(), 1);
}

TEST(Unmount, ALoadThatIsReadingKeepsItsSourceAliveAndThenLoadsAgain) {
    Rig rig({.workers = 1});
    rig.files->write("hero", "plain");
    auto mod = mod_with("hero", "modded");
    mod->hold("hero");
    rig.assets.mount(mod);
    const auto hero = rig.assets.load<Note>("hero");
    mod->wait_for_reads("hero", 1);
    rig.assets.unmount(mod);
    const std::weak_ptr<MemorySource> left = std::exchange(mod, nullptr);
    ASSERT_FALSE(left.expired());
    left.lock()->release("hero");
    rig.assets.wait();
    EXPECT_EQ(hero->text, "plain");
    EXPECT_TRUE(left.expired());
}

TEST(Unmount, FindsAFolderByAnySpellingEvenIfItHasBeenDeleted) {
    const support::TempFolder folder;
    folder.write("one/a", "one");
    folder.write("two/a", "two");
    Rig rig({.workers = 0});
    for (const char* name : {"one", "two", "one"}) ASSERT_TRUE(rig.assets.mount(folder.path(name)));
    EXPECT_FALSE(rig.assets.unmount(folder.text_path("three")));
    EXPECT_TRUE(rig.assets.unmount(folder.text_path("two/../one/")));
    EXPECT_EQ(rig.assets.load_now<Note>("a")->text, "two");

    std::filesystem::remove_all(folder.path("two"));
    EXPECT_TRUE(rig.assets.unmount(folder.path("two")));
    EXPECT_TRUE(rig.assets.unmount(folder.path("one")));
    EXPECT_FALSE(rig.assets.unmount(folder.path("one")));
}

}  // namespace
}  // namespace kitloft::test
