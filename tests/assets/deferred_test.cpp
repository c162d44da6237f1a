#include <atomic>
#include <chrono>
#include <thread>

#include <kitloft/assets/detail/erased.hpp>

#include "assets/late_source.hpp"
#include "assets/rig.hpp"

namespace kitloft::test {
namespace {

class Deferred : public testing::Test {
protected:
    Deferred() {
        for (const char* name : {"a", "b", "c", "d"}) files.write(name, name);
        assets.mount(late);
    }

    void arrive(std::string_view path) {
        late->arrive(path);
        assets.update();
    }
    void arrive_until_idle() {
        rig.update_until([this] {
            late->arrive_all();
            return assets.stats().loading == 0;
        });
    }

    Rig rig{{.workers = 0, .update_allowance = std::chrono::hours{1}, .file_limit_bytes = 100, .reads_in_flight = 2}};
    Assets& assets = rig.assets;
    MemorySource& files = *rig.files;
    std::shared_ptr<LateSource> late = std::make_shared<LateSource>(rig.files);
};

TEST_F(Deferred, ALoaderThatReadsMoreFilesRunsAgainAsEachComesAndLeavesOneResult) {
    files.write("map", "warn old;need a;read b;need c;read d");
    const auto map = assets.load<Note>("map");
    assets.update();
    EXPECT_THAT(rig.decoded(), IsEmpty());
    arrive("map");
    EXPECT_THAT(late->in_flight(), ElementsAre("b", "a"));
    EXPECT_EQ(map.state(), AssetState::loading);
    arrive_until_idle();
    ASSERT_TRUE(map.ready());
    EXPECT_EQ(map->text, "bd");
    EXPECT_EQ(map->links.at(1)->text, "c");
    EXPECT_THAT(late->begun, UnorderedElementsAre("map", "a", "b", "c", "d"));
    EXPECT_EQ(late->blocking_reads, 0);
    EXPECT_EQ(rig.warnings.size(), 1U);
    EXPECT_THAT(rig.errors, IsEmpty());
    const AssetInfo info = assets.list().back();
    EXPECT_THAT(info.files, ElementsAre("map", "b", "d"));
    EXPECT_EQ(info.dependencies.size(), 2U);
    EXPECT_EQ(rig.notes_alive(), 3);
}

TEST_F(Deferred, WhatALoaderDoesWithoutAFileThatHasYetToComeIsThrownAway) {
    assets.add_loader<std::string>([](LoadContext& in) {
        const Result<AssetFile> extra = in.read("b");
        if (!extra) (void)in.load<Note>("c");
        return std::string{extra ? extra->text() : "default"};
    });
    const auto text = assets.load<std::string>("a");
    arrive_until_idle();
    EXPECT_EQ(*text, "b");
    EXPECT_THAT(rig.listed(), ElementsAre("a"));
}

TEST_F(Deferred, OnlySoManyReadsAreInFlightAndTheMostUrgentBeginsNext) {
    assets.load<Note>("d", {.priority = 9});
    const std::vector held{assets.load<Note>("a"), assets.load<Note>("b", {.priority = 1}), assets.load<Note>("c")};
    files.write("e", "e");
    const auto e = assets.load<Note>("e", {.priority = -1});
    assets.update();
    EXPECT_THAT(late->in_flight(), ElementsAre("b", "a"));
    assets.set_priority(e, 1);
    arrive("a");
    EXPECT_THAT(late->in_flight(), ElementsAre("b", "e"));
    arrive_until_idle();
    EXPECT_THAT(late->begun, ElementsAre("b", "a", "e", "c", "d"));
}

TEST_F(Deferred, AFileThatSeveralLoadsWantIsReadOnceEvenIfTheyDoNotOverlap) {
    for (const char* name : {"one", "two", "three"}) files.write(name, "read a");
    const std::vector held{assets.load<Note>("one"), assets.load<Note>("two")};
    arrive_until_idle();
    const auto three = assets.load<Note>("three");
    arrive_until_idle();
    EXPECT_EQ(three->text, "a");
    EXPECT_THAT(late->begun, ElementsAre("one", "two", "a", "three"));

    files.write("a", "new");
    assets.reload_changed();
    arrive_until_idle();
    EXPECT_EQ(three->text, "new");
}

TEST_F(Deferred, AReadIsCancelledWithTheLastLoadThatWantsIt) {
    assets.add_loader<int>([](LoadContext&) { return 1; });
    auto note = assets.load<Note>("a", {.cancel_if_dropped = true});
    auto number = assets.load<int>("a", {.cancel_if_dropped = true});
    assets.update();
    note.reset();
    assets.update();
    EXPECT_THAT(late->in_flight(), ElementsAre("a"));
    number.reset();
    assets.update();
    EXPECT_THAT(late->in_flight(), IsEmpty());
    EXPECT_THAT(rig.listed(), IsEmpty());

    note = assets.load<Note>("a");
    arrive_until_idle();
    EXPECT_EQ(note->text, "a");
}

TEST_F(Deferred, ADroppedLoadIsNotReadIfTheBudgetHasNoRoom) {
    const std::vector held{assets.load<Note>("a"), assets.load<Note>("b")};
    auto dropped = assets.load<Note>("c");
    assets.update();
    dropped.reset();
    assets.set_budget_bytes(0);
    arrive_until_idle();
    EXPECT_THAT(late->begun, ElementsAre("a", "b"));
    EXPECT_THAT(rig.listed(), ElementsAre("a", "b"));
}

TEST_F(Deferred, AFailedReadNamesItsFileAndALaterLoadTriesAgain) {
    files.write("map", "read a");
    files.fail("a", {"the line is down", ErrorCode::io});
    files.write("large", std::string(101, 'x'));
    const auto map = assets.load<Note>("map");
    const auto large = assets.load<Note>("large");
    arrive_until_idle();
    EXPECT_THAT(message_of(map), HasSubstr("a: the line is down"));
    EXPECT_EQ(code_of(large), ErrorCode::over_limit);
    const auto a = assets.load<Note>("a");
    arrive_until_idle();
    EXPECT_THAT(late->begun, ElementsAre("map", "a", "a"));
}

TEST_F(Deferred, AFileThatChangesWhileItIsInFlightIsReloaded) {
    const auto a = assets.load<Note>("a");
    assets.update();
    files.write("a", "b");
    arrive("a");
    EXPECT_EQ(a->text, "a");
    assets.reload_changed();
    arrive_until_idle();
    EXPECT_EQ(a->text, "b");
}

TEST_F(Deferred, WaitingForOneAssetReadsOnlyItsFilesAtOnce) {
    files.write("map", "need a;read b");
    const auto other = assets.load<Note>("c");
    const auto map = assets.load<Note>("map");
    assets.update();
    late->arrive("map");
    assets.wait(map);
    EXPECT_EQ(map->text, "b");
    EXPECT_EQ(late->blocking_reads, 2);
    EXPECT_THAT(late->in_flight(), ElementsAre("c"));
    assets.wait();
    EXPECT_TRUE(other.ready());
    EXPECT_THAT(late->in_flight(), IsEmpty());
}

TEST_F(Deferred, WaitingFailsWithTheReasonOfASourceThatCannotBlock) {
    late->can_block = false;
    const auto a = assets.load<Note>("a");
    assets.update();
    EXPECT_EQ(message_of(assets.load_now<Note>("b")), "b: this source cannot block");
    assets.wait();
    EXPECT_EQ(message_of(a), "a: this source cannot block");
    const auto c = assets.load<Note>("c");
    arrive_until_idle();
    EXPECT_TRUE(c.ready());
}

TEST_F(Deferred, ASecondStepReadsAtOnce) {
    assets.add_loader<std::string>([](LoadContext&) { return 0; },
                                   [](LoadContext& in, int&) { return std::string{in.read("b")->text()}; });
    const auto text = assets.load<std::string>("a");
    arrive_until_idle();
    EXPECT_EQ(*text, "b");
    EXPECT_EQ(late->blocking_reads, 1);
}

TEST_F(Deferred, ACookedFileComesInPlaceOfTheOriginalUnlessTheLoaderWantsThat) {
    files.write("a.quick", "good");
    files.write("b.quick", "old");
    assets.add_loader<std::string>(
        [](LoadContext& in) -> Result<std::string> {
            if (in.cooked().size() == 4) return "cooked";
            if (const Result<void> read = in.read_original(); !read) return read.error();
            return std::string{in.text()};
        },
        {.cooked = "quick"});
    const std::vector held{assets.load<std::string>("a"), assets.load<std::string>("b"), assets.load<std::string>("c")};
    arrive_until_idle();
    EXPECT_EQ(*held[0] + *held[1] + *held[2], "cookedbc");
    EXPECT_THAT(late->begun, UnorderedElementsAre("a.quick", "b.quick", "b", "c"));
    EXPECT_EQ(late->blocking_reads, 0);
    EXPECT_THAT(rig.warnings, IsEmpty());
}

TEST_F(Deferred, AStepOfALabelledPartRunsAgainToo) {
    detail::ErasedLoader loader = detail::part_loader<std::string, Note>(
        [](const Note&) { return Strings{"b"}; }, [](LoadContext&, const Handle<Note>&, std::size_t) { return ""; });
    loader.make_part_step = [](const AnyHandle&) -> detail::PartStep {
        return [](LoadContext& in, std::string_view label) -> Result<detail::Erased> {
            (void)in.load<Note>("c");
            const Result<AssetFile> file = in.read(label);
            if (!file) return file.error();
            return std::make_shared<std::string>(file->text());
        };
    };
    loader.finish = [](LoadContext&, detail::Erased& decoded, detail::Erased& value) -> Result<void> {
        value = static_cast<detail::ChosenPart*>(decoded.get())->decoded;
        return {};
    };
    detail::ErasedAssets::add_loader(assets, std::move(loader));
    const auto part = assets.load<std::string>("a#b");
    arrive_until_idle();
    EXPECT_EQ(*part, "b");
    EXPECT_EQ(assets.list().at(1).dependencies.size(), 2U);
    EXPECT_EQ(late->blocking_reads, 0);
}

TEST_F(Deferred, UnmountingCancelsTheReadsAndTheLoadsLookElsewhere) {
    const std::vector held{assets.load<Note>("a"), assets.load<Note>("b"), assets.load<Note>("c")};
    assets.update();
    EXPECT_TRUE(assets.unmount(late));
    rig.update_until([this] { return assets.stats().loading == 0; });
    EXPECT_EQ(held[0]->text + held[1]->text + held[2]->text, "abc");
    EXPECT_THAT(late->begun, ElementsAre("a", "b"));
    EXPECT_EQ(late.use_count(), 1);
}

TEST(DeferredReads, AFileThatChangesBetweenItsArrivalAndItsFirstStepIsReloaded) {
    // Each `update` runs one first step.
    Rig rig({.workers = 0, .update_allowance = std::chrono::microseconds{0}});
    const auto late = std::make_shared<LateSource>(rig.files);
    rig.assets.mount(late);
    for (const char* name : {"a", "b"}) rig.files->write(name, "old");
    const std::vector held{rig.assets.load<Note>("a"), rig.assets.load<Note>("b")};
    rig.update_until([&] { return late->in_flight().size() == 2; });
    late->arrive_all();
    rig.assets.update();
    ASSERT_THAT(rig.decoded(), ElementsAre("a"));
    rig.files->write("b", "new");
    rig.assets.reload_changed();
    rig.update_until([&] {
        late->arrive_all();
        return rig.assets.stats().loading == 0;
    });
    EXPECT_EQ(held[1]->text, "new");
}

TEST(DeferredReads, EveryHeldLoadEndsWhileAnotherThreadMountsReordersAndCancels) {
    Rig rig({.workers = 2, .reads_in_flight = 3});
    const auto late = std::make_shared<LateSource>(rig.files);
    for (const char* name : {"art", "tiles"}) rig.files->write(name, "x");
    constexpr int maps = 200;
    for (int i = 0; i < maps; ++i) rig.files->write(std::to_string(i), "need art;read tiles");
    AssetGroup kept;
    std::atomic<bool> asked{false};
    std::thread game([&] {
        for (int i = 0; i < maps; ++i) {
            if (i % 10 == 0) {
                rig.assets.unmount(late);
                rig.assets.mount(late);
            }
            const auto map = rig.assets.load<Note>(std::to_string(i), {.cancel_if_dropped = true});
            std::this_thread::yield();
            rig.assets.set_priority(map, i % 7);
            if (i % 2 == 0) kept.add(map);
        }
        asked = true;
    });
    rig.update_until([&] {
        late->arrive_all();
        return asked && rig.assets.stats().loading == 0;
    });
    game.join();
    EXPECT_EQ(kept.progress().ready, maps / 2U);
    EXPECT_THAT(rig.errors, IsEmpty());
}

TEST(DeferredReads, EndWithTheirAssets) {
    const auto files = std::make_shared<MemorySource>();
    files->write("a", "a");
    const auto late = std::make_shared<LateSource>(files);
    Handle<Note> note;
    {
        Rig rig({.workers = 0});
        rig.assets.mount(late);
        note = rig.assets.load<Note>("a");
        rig.assets.update();
        EXPECT_THAT(late->in_flight(), ElementsAre("a"));
    }
    EXPECT_THAT(late->in_flight(), IsEmpty());
    EXPECT_EQ(code_of(note), ErrorCode::cancelled);
}

TEST_P(AnyWorkers, DeferredFilesLoadWithoutBlockingAndACycleAmongThemFails) {
    const auto late = std::make_shared<LateSource>(rig.files);
    late->can_block = false;
    assets.mount(late);
    files.write("art", "x");
    files.write("tiles", "t");
    files.write("loop", "need loop2;read tiles");
    files.write("loop2", "read tiles;need loop");
    AssetGroup maps;
    for (int i = 0; i < 30; ++i) {
        files.write(std::to_string(i), "need art;read tiles");
        maps.add(assets.load<Note>(std::to_string(i), {.priority = i % 5}));
    }
    const auto loop = maps.add(assets.load<Note>("loop"));
    rig.update_until([&] {
        late->arrive_all();
        return maps.progress().done();
    });
    EXPECT_EQ(maps.progress().ready, 30U);
    EXPECT_EQ(code_of(loop), ErrorCode::cycle);
    EXPECT_EQ(late->begun.size(), 34U);
}

}  // namespace
}  // namespace kitloft::test
