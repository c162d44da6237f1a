#include <future>
#include <stdexcept>
#include <thread>

#include <kitloft/core/detail/compiler.hpp>

#include "c/cache.hpp"

using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// A loader whose callbacks are functions that can capture.
struct Scripted {
    std::function<void*(KitloftFile*)> load{};
    std::function<void(void*)> free_asset{};
    std::function<void*(KitloftFile*, void*)> finish{};
    std::function<void(void*)> free_decoded{};

    void add_to(CCache& cache, const char* type) {
        KitloftLoader loader{};
        loader.struct_size = sizeof loader;
        loader.type = type;
        loader.user = this;
        loader.load = [](KitloftFile* file, void* self) { return of(self).load(file); };
        if (free_asset) loader.free_asset = [](void* asset, void* self) { of(self).free_asset(asset); };
        if (finish) loader.finish = [](KitloftFile* in, void* data, void* self) { return of(self).finish(in, data); };
        if (free_decoded) loader.free_decoded = [](void* data, void* self) { of(self).free_decoded(data); };
        cache.add(loader);
    }

    static Scripted& of(void* self) { return *static_cast<Scripted*>(self); }
};

void* new_text(KitloftFile* file) {
    return new std::string{kitloft_file_text(file)};
}

void delete_text(void* text) {
    delete static_cast<std::string*>(text);
}

TEST(CLoaders, AReloadAmongAThousandOthersKeepsTheAddress) {
    CCache cache;
    const KitloftHandle first = cache.load("first.txt", "old");
    const auto* kept = static_cast<const std::string*>(kitloft_get(cache, first));
    for (int file = 0; file < 1000; ++file) cache.folder.write("more/" + std::to_string(file), "more");
    for (int file = 0; file < 1000; ++file) kitloft_load(cache, "Text", ("more/" + std::to_string(file)).c_str());
    cache.save("first.txt", "new");
    EXPECT_EQ(kitloft_count(cache, "Text"), 1001U);
    EXPECT_EQ(kitloft_get(cache, first), kept);
    EXPECT_EQ(*kept, "new");
    EXPECT_EQ(kitloft_version(cache, first), 2U);
    EXPECT_EQ(cache.freed, 1);
}

TEST(CLoaders, WithoutSwapAReloadFreesTheOldAssetAndGivesTheNew) {
    CCache cache;
    KitloftLoader loader = cache.text_loader("Moving");
    loader.swap = nullptr;
    cache.add(loader);
    const KitloftHandle handle = cache.load("a.txt", "old", "Moving");
    cache.save("a.txt", "new");
    EXPECT_EQ(cache.text(handle), "new");
    EXPECT_EQ(cache.freed, 1);
}

TEST(CLoaders, ABrokenFileIsNamedAndKeepsTheLastGoodAsset) {
    CCache cache;
    const KitloftHandle handle = cache.load("a.txt", "!100%s wrong");
    EXPECT_EQ(kitloft_state(cache, handle), KITLOFT_STATE_FAILED);
    EXPECT_STREQ(kitloft_error(cache, handle), "a.txt:3: 100%s wrong");
    EXPECT_THAT(cache.errors, ElementsAre("a.txt:3: 100%s wrong"));
    cache.save("a.txt", "good");
    EXPECT_EQ(kitloft_error(cache, handle), nullptr);
    cache.save("a.txt", "!again");
    EXPECT_EQ(kitloft_state(cache, handle), KITLOFT_STATE_READY);
    EXPECT_EQ(cache.text(handle), "good");
    EXPECT_STREQ(kitloft_error(cache, handle), "a.txt:3: again");
    EXPECT_THAT(kitloft_error(cache, kitloft_load_now(cache, "Text", "b.txt")), HasSubstr("Did you mean a.txt?"));
}

TEST(CLoaders, TextHasNoByteOrderMarkAndAnEmptyFileHasBytes) {
    Scripted bytes{.load = [](KitloftFile* file) { return file->bytes != nullptr ? new_text(file) : nullptr; },
                   .free_asset = delete_text};
    CCache cache;
    bytes.add_to(cache, "Bytes");
    EXPECT_EQ(cache.text(cache.load("marked.txt", "\xef\xbb\xbfhi")), "hi");
    EXPECT_EQ(cache.text(cache.load("wide.txt", std::string_view{"\xff\xfeh\0i\0", 6})), "hi");
    EXPECT_EQ(cache.text(cache.load("empty.txt", "", "Bytes")), "");
}

TEST(CLoaders, OnlyTheFirstStepRunsOnAWorker) {
    std::vector<std::string> steps;
    const auto note = [&steps, owner = std::this_thread::get_id()](const std::string& step) {
        steps.push_back(step + (std::this_thread::get_id() == owner ? " here" : " away"));
    };
    int decoded = 0;
    int asset = 0;
    Scripted script{[&](KitloftFile*) { return note("load"), &decoded; },
                    [&](void* freed) { note(freed == &asset ? "free_asset" : "wrong"); },
                    [&](KitloftFile* file, void* given) {
                        note(given == &decoded ? "finish" : "wrong");
                        kitloft_file_set_size_bytes(file, 4096);
                        return &asset;
                    },
                    [&](void* freed) { note(freed == &decoded ? "free_decoded" : "wrong"); }};
    CCache cache{1};
    script.add_to(cache, "Two");
    cache.folder.write("a.txt", "a");
    const KitloftHandle handle = kitloft_load(cache, "Two", "a.txt");
    kitloft_wait(cache);
    EXPECT_EQ(kitloft_get(cache, handle), &asset);
    EXPECT_EQ(cache.stats().resident_bytes, 4096U);
    cache.destroy();
    EXPECT_THAT(steps, ElementsAre("load away", "finish here", "free_decoded here", "free_asset here"));
}

TEST(CLoaders, WhatWasDecodedIsFreedOnceWhetherItFailsOrBecomesTheAsset) {
    std::vector<std::string> freed;
    Scripted script{new_text, [&](void* text) { freed.emplace_back("asset"), delete_text(text); },
                    [](KitloftFile* file, void* text) { return file->size > 0 ? text : nullptr; },
                    [&](void* text) { freed.emplace_back("decoded"), delete_text(text); }};
    CCache cache;
    script.add_to(cache, "Two");
    EXPECT_EQ(cache.text(cache.load("a.txt", "a", "Two")), "a");
    EXPECT_THAT(kitloft_error(cache, cache.load("b.txt", "", "Two")), HasSubstr("b.txt: the loader returned NULL"));
    cache.destroy();
    EXPECT_THAT(freed, ElementsAre("decoded", "asset"));
}

TEST(CLoaders, ALoadReleasedWhileDecodingIsNeverFinishedAndCannotTakeTheCache) {
    std::promise<KitloftResult> begun;
    std::promise<void> released;
    int finished = 0;
    int freed = 0;
    Scripted script;
    CCache cache{1};
    script = {.load =
                  [&](KitloftFile* file) {
                      begun.set_value(kitloft_update(cache));
                      released.get_future().wait();
                      return new_text(file);
                  },
              .finish = [&](KitloftFile*, void*) { return &++finished; },
              .free_decoded = [&](void* text) { ++freed, delete_text(text); }};
    script.add_to(cache, "Slow");
    cache.folder.write("a.txt", "a");
    const KitloftHandle handle = kitloft_load(cache, "Slow", "a.txt");
    EXPECT_EQ(begun.get_future().get(), KITLOFT_NOT_OWNER);
    kitloft_release(cache, handle);
    released.set_value();
    EXPECT_EQ(kitloft_wait(cache), KITLOFT_OK);
    EXPECT_EQ(finished, 0);
    EXPECT_EQ(freed, 1);
}

TEST(CLoaders, AHandleKeptPastItsDeviceIsFreedOnceAndCallsNothingAfter) {
    CCache cache;
    const KitloftHandle handle = cache.load("a.txt", "a");
    EXPECT_EQ(kitloft_remove_loader(cache, "Text"), KITLOFT_OK);
    EXPECT_EQ(cache.freed, 1);
    EXPECT_EQ(kitloft_get(cache, handle), nullptr);
    EXPECT_THAT(kitloft_error(cache, handle), HasSubstr("the loaders of Text were removed"));
    cache.save("a.txt", "b");
    EXPECT_EQ(cache.made + cache.freed, 2);

    cache.add(cache.text_loader("Text"));
    kitloft_wait(cache);
    EXPECT_EQ(cache.text(handle), "b");
}

TEST(CLoaders, ADependencyOutlastsItsDependentWhateverIsReleased) {
    std::vector<std::string> seen;
    Scripted script;
    CCache cache;
    script = {
        .load = [](KitloftFile* in) { return new KitloftHandle{kitloft_file_load(in, "Text", kitloft_file_text(in))}; },
        .free_asset =
            [&](void* face) {
                seen.push_back(cache.text(*static_cast<KitloftHandle*>(face)));
                delete static_cast<KitloftHandle*>(face);
            }};
    script.add_to(cache, "Talk");
    cache.folder.write("faces/ada.txt", "smile");
    const KitloftHandle talk = cache.load("talk/intro.txt", "../faces/ada.txt", "Talk");
    const KitloftHandle face = *static_cast<KitloftHandle*>(kitloft_get(cache, talk));
    EXPECT_EQ(kitloft_release(cache, face), KITLOFT_BAD_HANDLE);
    cache.save("faces/ada.txt", "frown");
    EXPECT_EQ(kitloft_version(cache, talk), 2U);

    kitloft_free_all(cache);
    EXPECT_THAT(seen, ElementsAre("frown", "frown"));
    EXPECT_EQ(kitloft_state(cache, face), KITLOFT_STATE_INVALID);
    EXPECT_EQ(cache.made, cache.freed);

    kitloft_load_now(cache, "Talk", "talk/intro.txt");
    EXPECT_THAT(kitloft_error(cache, cache.load("bad.txt", "gone.txt", "Talk")), HasSubstr("bad.txt: needs gone.txt"));
    cache.destroy();
    EXPECT_EQ(seen.size(), 4U);
    EXPECT_EQ(cache.made, cache.freed);
}

TEST(CLoaders, OtherFilesAreRelativeToTheOneThatNamesThemAndAreWatched) {
    Scripted script{.load = [](KitloftFile* file) -> void* {
                        while (file != nullptr && kitloft_file_text(file)[0] == '>') {
                            file = kitloft_file_read(file, kitloft_file_text(file) + 1);
                        }
                        if (file != nullptr && file->size == 0) return kitloft_file_fail(file, 1, "empty");
                        return file != nullptr ? new_text(file) : nullptr;
                    },
                    .free_asset = delete_text};
    CCache cache;
    script.add_to(cache, "Chain");
    cache.folder.write("in/b.txt", ">c.txt");
    const KitloftHandle handle = cache.load("a.txt", ">in/b.txt", "Chain");
    EXPECT_THAT(kitloft_error(cache, handle), HasSubstr("in/c.txt: no such file"));
    cache.save("in/c.txt", "");
    EXPECT_STREQ(kitloft_error(cache, handle), "a.txt: in/c.txt:1: empty");
    cache.save("in/c.txt", "found");
    EXPECT_EQ(cache.text(handle), "found");
}

TEST(CLoaders, MisuseInsideACallbackIsAnErrorAndLeaksNothing) {
    std::vector<KitloftResult> results;
    Scripted late;
    Scripted unknown{[](KitloftFile* file) { return kitloft_file_load(file, "Nothing", "a.txt"), new_text(file); },
                     delete_text};
    CCache cache;
    const auto reenter = [&, assets = static_cast<KitloftAssets*>(cache)] {
        for (auto* call : {kitloft_update, kitloft_free_all, kitloft_destroy}) results.push_back(call(assets));
        EXPECT_TRUE(kitloft_same(kitloft_load_now(assets, "Late", "a.txt"), {}));
    };
    late = {[&](KitloftFile* file) { return reenter(), new_text(file); },
            [&](void* text) { reenter(), delete_text(text); },
            [&](KitloftFile* file, void* text) { return reenter(), kitloft_file_load(file, "Text", "a.txt"), text; }};
    late.add_to(cache, "Late");
    unknown.add_to(cache, "Unknown");
    EXPECT_THAT(kitloft_error(cache, cache.load("a.txt", "a", "Late")), HasSubstr("Ask in load"));
    EXPECT_THAT(kitloft_error(cache, cache.load("a.txt", "a", "Unknown")), HasSubstr("\"Nothing\" has no loader"));
    EXPECT_EQ(results, std::vector<KitloftResult>(9, KITLOFT_NOT_OWNER));
}

TEST(CLoaders, OneThatIsIncompleteOrHasATakenNameIsRefused) {
    CCache cache;
    const auto refusal = [&](const KitloftLoader& loader) -> std::string {
        EXPECT_EQ(kitloft_add_loader(cache, &loader), KITLOFT_BAD_ARGUMENT);
        return kitloft_last_error(cache);
    };
    EXPECT_THAT(refusal(cache.text_loader("Text")), HasSubstr("has a loader"));
    EXPECT_THAT(refusal(cache.text_loader(nullptr)), HasSubstr("type is NULL"));
    EXPECT_THAT(refusal(cache.text_loader(KITLOFT_MESH)), HasSubstr("built-in"));
    KitloftLoader loader = cache.text_loader("Other");
    loader.free_decoded = loader.free_asset;
    EXPECT_THAT(refusal(loader), HasSubstr("no finish"));
    loader.load = nullptr;
    EXPECT_THAT(refusal(loader), HasSubstr("load is NULL"));
}

#if KITLOFT_EXCEPTIONS
TEST(CLoaders, NoExceptionFromACallbackWrittenInCppComesOut) {
    Scripted script{[](KitloftFile* file) { return file->size > 0 ? new_text(file) : throw std::runtime_error{"one"}; },
                    [](void* text) { delete_text(text), throw std::runtime_error{"three"}; },
                    [](KitloftFile* file, void* text) { return file->size > 1 ? text : throw 2; }, delete_text};
    CCache cache;
    script.add_to(cache, "Throws");
    EXPECT_THAT(kitloft_error(cache, cache.load("0.txt", "", "Throws")), HasSubstr("exception: one"));
    EXPECT_THAT(kitloft_error(cache, cache.load("1.txt", "a", "Throws")), HasSubstr("exception"));
    EXPECT_EQ(cache.text(cache.load("2.txt", "ab", "Throws")), "ab");
    EXPECT_EQ(kitloft_free_all(cache), KITLOFT_OK);
    EXPECT_EQ(kitloft_count(cache, "Throws"), 0U);
}
#endif

}  // namespace
