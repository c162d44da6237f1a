#include <array>
#include <cstdint>
#include <map>
#include <random>
#include <thread>

#include "c/cache.hpp"

using testing::HasSubstr;

namespace {

void expect_refused(KitloftAssets* assets, KitloftHandle handle, const char* reason) {
    EXPECT_EQ(kitloft_state(assets, handle), KITLOFT_STATE_INVALID);
    EXPECT_EQ(kitloft_get(assets, handle), nullptr);
    EXPECT_EQ(kitloft_version(assets, handle), 0U);
    EXPECT_THAT(kitloft_error(assets, handle), HasSubstr(reason));
    EXPECT_EQ(kitloft_retain(assets, handle), KITLOFT_BAD_HANDLE);
    EXPECT_EQ(kitloft_release(assets, handle), KITLOFT_BAD_HANDLE);
    EXPECT_THAT(kitloft_last_error(assets), testing::StartsWith("kitloft_release: "));
}

TEST(CHandles, FiveRequestsAreOneMissAndFourHits) {
    CCache cache;
    cache.folder.write("s/a.txt", "tree");
    const KitloftHandle first = kitloft_load(cache, "Text", "s/a.txt");
    EXPECT_EQ(kitloft_state(cache, first), KITLOFT_STATE_LOADING);
    EXPECT_EQ(kitloft_get(cache, first), nullptr);
    for (const char* spelling : {"./s//a.txt", "s/../s/a.txt", "s\\a.txt", "S/A.TXT"}) {
        EXPECT_TRUE(kitloft_same(kitloft_load(cache, "Text", spelling), first)) << spelling;
    }
    kitloft_wait(cache);
    EXPECT_EQ(kitloft_state(cache, first), KITLOFT_STATE_READY);
    EXPECT_EQ(kitloft_error(cache, first), nullptr);
    EXPECT_EQ(cache.text(first), "tree");
    EXPECT_EQ(cache.stats().misses, 1U);
    EXPECT_EQ(cache.stats().hits, 4U);
    EXPECT_EQ(cache.made, 1);
}

TEST(CHandles, ThreeVoicesKeepOneSoundUntilTheLastHasEnded) {
    CCache cache;
    const KitloftHandle sound = cache.load("coin.txt", "ding");
    for (int voice = 0; voice < 3; ++voice) EXPECT_EQ(kitloft_retain(cache, sound), KITLOFT_OK);
    EXPECT_EQ(kitloft_release(cache, sound), KITLOFT_OK);
    for (int voice = 0; voice < 3; ++voice) {
        kitloft_update(cache);
        EXPECT_EQ(cache.text(sound), "ding");
        EXPECT_EQ(kitloft_release(cache, sound), KITLOFT_OK);
    }
    EXPECT_EQ(cache.freed, 0);
    kitloft_update(cache);
    EXPECT_EQ(cache.made, 1);
    EXPECT_EQ(cache.freed, 1);
}

TEST(CHandles, ALoadWhosePriorityIsLoweredGoesLast) {
    CCache cache;
    cache.folder.write("a.txt", "!first asked");
    cache.folder.write("b.txt", "!last asked");
    const KitloftHandle a = kitloft_load(cache, "Text", "a.txt");
    kitloft_load(cache, "Text", "b.txt");
    EXPECT_EQ(kitloft_set_priority(cache, a, -1), KITLOFT_OK);
    EXPECT_EQ(kitloft_set_priority(cache, {}, 1), KITLOFT_BAD_HANDLE);
    kitloft_wait(cache);
    EXPECT_THAT(cache.errors, testing::ElementsAre(HasSubstr("last asked"), HasSubstr("first asked")));
}

TEST(CHandles, StayValidWhenTheirFolderIsUnmounted) {
    CCache cache;
    const KitloftHandle a = cache.load("a.txt", "a");
    const std::string folder = cache.folder.text_path();
    EXPECT_EQ(kitloft_unmount(cache, folder.c_str()), KITLOFT_OK);
    EXPECT_EQ(kitloft_unmount(cache, folder.c_str()), KITLOFT_NOT_FOUND);
    EXPECT_EQ(kitloft_unmount(cache, nullptr), KITLOFT_BAD_ARGUMENT);
    EXPECT_EQ(cache.text(a), "a");
    EXPECT_EQ(kitloft_state(cache, cache.load("b.txt", "b")), KITLOFT_STATE_FAILED);
}

TEST(CHandles, AReleasedOneIsStaleForGood) {
    CCache cache;
    const KitloftHandle old = cache.load("a.txt", "a");
    kitloft_release(cache, old);
    expect_refused(cache, old, "stale");

    const KitloftHandle cached = kitloft_load(cache, "Text", "a.txt");
    expect_refused(cache, old, "stale");
    EXPECT_EQ(cache.text(cached), "a");

    kitloft_release(cache, cached);
    kitloft_update(cache);
    const KitloftHandle in_its_place = cache.load("b.txt", "b");
    ASSERT_EQ(in_its_place.index, old.index);
    expect_refused(cache, old, "stale");
    EXPECT_EQ(cache.text(in_its_place), "b");
}

TEST(CHandles, ZeroForeignAndGarbledOnesAreErrors) {
    CCache cache;
    CCache other;
    const KitloftHandle own = cache.load("a.txt", "own");
    const KitloftHandle foreign = other.load("a.txt", "foreign");
    expect_refused(cache, {}, "zero");
    expect_refused(cache, foreign, "not from this");
    expect_refused(cache, {own.generation, UINT64_MAX}, "not from this");
    expect_refused(cache, {UINT64_MAX, own.index}, "not from this");
    other.destroy();
    expect_refused(cache, foreign, "not from this");
    EXPECT_EQ(cache.text(own), "own");
}

TEST(CHandles, OneCallFreesTheRestAndTheCacheGoesOn) {
    CCache cache{2};
    const KitloftHandle ready = cache.load("a.txt", "a");
    kitloft_retain(cache, ready);
    const KitloftHandle failed = cache.load("b.txt", "!broken");
    cache.folder.write("c.txt", "c");
    const KitloftHandle loading = kitloft_load(cache, "Text", "c.txt");

    EXPECT_EQ(kitloft_free_all(cache), KITLOFT_OK);
    EXPECT_EQ(cache.made, cache.freed);
    const KitloftStats stats = cache.stats();
    EXPECT_EQ(stats.loaded + stats.failed + stats.loading + stats.resident_bytes, 0U);
    for (const KitloftHandle handle : {ready, failed, loading}) expect_refused(cache, handle, "stale");
    EXPECT_EQ(cache.text(kitloft_load_now(cache, "Text", "a.txt")), "a");
}

TEST(CHandles, RandomCallsAgreeWithPlainCounting) {
    CCache cache;
    constexpr std::array names{"a.txt", "b.txt", "c.txt", "d.txt"};
    for (const char* name : names) cache.folder.write(name, name);
    struct Given {
        KitloftHandle handle;
        const char* name;
    };
    std::vector<Given> given;
    std::map<std::uint64_t, int> holds;
    std::mt19937 random{6};
    for (int call = 0; call < 3000; ++call) {
        const auto choice = random() % 10;
        if (given.empty() || choice == 0) {
            const char* name = names[random() % names.size()];
            given.push_back({kitloft_load_now(cache, "Text", name), name});
            ++holds[given.back().handle.generation];
            continue;
        }
        const auto [handle, name] = given[given.size() - 1 - random() % std::min<std::size_t>(given.size(), 8)];
        int& count = holds[handle.generation];
        ASSERT_EQ(cache.text(handle), count > 0 ? name : "(none)");
        const bool retains = choice < 3;
        ASSERT_EQ((retains ? kitloft_retain : kitloft_release)(cache, handle) == KITLOFT_OK, count > 0);
        if (count > 0) count += retains ? 1 : -1;
        if (choice == 9) kitloft_update(cache);
    }
    cache.destroy();
    EXPECT_GT(cache.made, 50);
    EXPECT_EQ(cache.made, cache.freed);
}

TEST(CCalls, ANullCacheIsAnErrorEverywhere) {
    for (auto* call : {kitloft_update, kitloft_wait, kitloft_reload_changed, kitloft_free_unused, kitloft_free_all,
                       kitloft_add_mesh_loader}) {
        EXPECT_EQ(call(nullptr), KITLOFT_BAD_ARGUMENT);
    }
    for (auto* call : {kitloft_mount, kitloft_mount_zip, kitloft_remove_loader}) {
        EXPECT_EQ(call(nullptr, "x"), KITLOFT_BAD_ARGUMENT);
    }
    const KitloftHandle handle = kitloft_load(nullptr, "Text", "a.txt");
    EXPECT_TRUE(kitloft_same(handle, kitloft_load_now(nullptr, "Text", "a.txt")));
    EXPECT_EQ(kitloft_state(nullptr, handle), KITLOFT_STATE_INVALID);
    EXPECT_EQ(kitloft_get(nullptr, handle), nullptr);
    EXPECT_EQ(kitloft_release(nullptr, handle), KITLOFT_BAD_ARGUMENT);
    EXPECT_EQ(kitloft_count(nullptr, "Text"), 0U);
    EXPECT_THAT(kitloft_error(nullptr, handle), HasSubstr("is NULL"));
    EXPECT_EQ(kitloft_destroy(nullptr), KITLOFT_OK);
    EXPECT_STREQ(kitloft_file_text(nullptr), "");
    EXPECT_EQ(kitloft_file_read(nullptr, "a.txt"), nullptr);
}

TEST(CCalls, BadArgumentsAreNamed) {
    CCache cache;
    EXPECT_STREQ(kitloft_last_error(cache), "");
    for (auto* call : {kitloft_mount, kitloft_mount_zip, kitloft_remove_loader}) {
        EXPECT_EQ(call(cache, nullptr), KITLOFT_BAD_ARGUMENT);
    }
    EXPECT_EQ(kitloft_stats(cache, nullptr), KITLOFT_BAD_ARGUMENT);
    EXPECT_EQ(kitloft_add_loader(cache, nullptr), KITLOFT_BAD_ARGUMENT);
    EXPECT_TRUE(kitloft_same(kitloft_load(cache, "Text", nullptr), {}));
    EXPECT_STREQ(kitloft_last_error(cache), "kitloft_load: the path is NULL");
    EXPECT_TRUE(kitloft_same(kitloft_load(cache, "Txet", "a.txt"), {}));
    EXPECT_THAT(kitloft_last_error(cache), HasSubstr("\"Txet\" has no loader. Add one with kitloft_add_loader. "
                                                     "There are loaders of Text"));
    kitloft_load(cache, KITLOFT_MESH, "a.obj");
    EXPECT_THAT(kitloft_last_error(cache), HasSubstr("kitloft_add_mesh_loader"));
    EXPECT_EQ(kitloft_mount(cache, cache.folder.text_path("100%s").c_str()), KITLOFT_NOT_FOUND);
    EXPECT_THAT(kitloft_last_error(cache), HasSubstr("100%s"));
}

TEST(CCalls, OtherThreadsMayLoadButNotUpdateAndKeepTheirOwnErrors) {
    CCache cache{2};
    const KitloftHandle held = cache.load("a.txt", "a");
    cache.folder.write("b.txt", "b");
    const auto work = [&] {
        for (int round = 0; round < 300; ++round) {
            EXPECT_EQ(kitloft_release(cache, kitloft_load(cache, "Text", "b.txt")), KITLOFT_OK);
            EXPECT_EQ(kitloft_retain(cache, held), KITLOFT_OK);
            EXPECT_EQ(kitloft_release(cache, held), KITLOFT_OK);
        }
        for (auto* call : {kitloft_update, kitloft_wait, kitloft_free_all, kitloft_destroy}) {
            EXPECT_EQ(call(cache), KITLOFT_NOT_OWNER);
        }
        EXPECT_THAT(kitloft_last_error(cache), HasSubstr("owning thread"));
    };
    std::thread first{work};
    std::thread second{work};
    for (int frame = 0; frame < 300; ++frame) kitloft_update(cache);
    first.join();
    second.join();
    EXPECT_STREQ(kitloft_last_error(cache), "");
    EXPECT_EQ(kitloft_release(cache, held), KITLOFT_OK);
    EXPECT_EQ(kitloft_release(cache, held), KITLOFT_BAD_HANDLE);
}

/// A struct as a later release might declare it.
template <class Struct>
struct Grown {
    Struct known{};
    std::size_t added = 0;
};

TEST(CStructs, ALargerOneWorksUnlessItSetsWhatIsUnknown) {
    Grown<KitloftOptions> options{KITLOFT_DEFAULT_OPTIONS};
    options.known.struct_size = sizeof options;
    KitloftAssets* assets = kitloft_create(&options.known);
    EXPECT_NE(assets, nullptr);
    kitloft_destroy(assets);

    CCache cache;
    Grown<KitloftLoader> loader{cache.text_loader("Later"), 1};
    loader.known.struct_size = sizeof loader;
    EXPECT_EQ(kitloft_add_loader(cache, &loader.known), KITLOFT_UNSUPPORTED);
    loader.added = 0;
    EXPECT_EQ(kitloft_add_loader(cache, &loader.known), KITLOFT_OK);

    cache.load("a.txt", "four", "Later");
    Grown<KitloftStats> stats{.added = 7};
    stats.known.struct_size = sizeof stats;
    EXPECT_EQ(kitloft_stats(cache, &stats.known), KITLOFT_OK);
    EXPECT_EQ(stats.known.resident_bytes, 4U);
    EXPECT_EQ(stats.known.struct_size, sizeof stats);
    EXPECT_EQ(stats.added, 0U);
}

TEST(CStructs, OneWithoutItsSizeIsRefused) {
    const KitloftOptions options{};
    testing::internal::CaptureStderr();
    EXPECT_EQ(kitloft_create(&options), nullptr);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("struct_size"));

    CCache cache;
    KitloftStats stats{};
    EXPECT_EQ(kitloft_stats(cache, &stats), KITLOFT_BAD_ARGUMENT);
    KitloftLoader loader = cache.text_loader("Other");
    loader.struct_size = 0;
    EXPECT_EQ(kitloft_add_loader(cache, &loader), KITLOFT_BAD_ARGUMENT);
}

}  // namespace
