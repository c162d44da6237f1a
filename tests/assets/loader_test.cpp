#include <sstream>
#include <stdexcept>
#include <thread>

#include "assets/rig.hpp"

namespace kitloft::test {
namespace {

using namespace std::string_literals;

struct FontSize {
    int pixels = 12;
    bool operator==(const FontSize&) const = default;
};

struct Font {
    const int pixels;  // So that it cannot be assigned.
};

void add_font_loader(Assets& assets) {
    assets.add_loader<Font>([](LoadContext& in) { return Font{in.settings<FontSize>().pixels}; });
}

TEST(Loader, IsChosenByTypeAndLongestExtensionInAnyCase) {
    Rig rig;
    const auto add = [&](const char* name, const LoaderOptions& options) {
        rig.assets.add_loader<std::string>([=](LoadContext& in) { return name + (' ' + in.extension()); }, options);
    };
    add("scene", {.extensions = {".scene.json"}});
    add("replaced", {.extensions = {"json"}});
    add("data", {.extensions = {"JSON", "yaml"}});
    for (const char* name : {"a.Json", "a.scene.json", "a.txt", "xjson"}) rig.files->write(name, "x");
    EXPECT_EQ(*rig.assets.load_now<std::string>("a.Json"), "data json");
    EXPECT_EQ(*rig.assets.load_now<std::string>("a.scene.json"), "scene json");
    EXPECT_NE(rig.assets.load<Note>("a.Json").id(), rig.assets.load<std::string>("a.Json").id());

    const auto text = rig.assets.load_now<std::string>("a.txt");
    const auto bare = rig.assets.load_now<std::string>("xjson");
    EXPECT_THAT(message_of(text), HasSubstr("They take .json .scene.json .yaml"));
    add("any", {});
    rig.assets.wait();
    EXPECT_EQ(*text, "any txt");
    EXPECT_EQ(*bare, "any ");
}

TEST(Loader, OfLastResortYieldsToEveryOtherAndAddsNothingToAFolder) {
    Rig rig;
    const auto add = [&](const char* name, const LoaderOptions& options) {
        rig.assets.add_loader<std::string>([=](LoadContext&) { return std::string{name}; }, options);
    };
    for (const char* name : {"fonts/a.fnt", "fonts/a.png", "b.png"}) rig.files->write(name, "x");
    add("description", {.extensions = {"fnt"}});
    add("picture", {.extensions = {"png"}, .last_resort = true});
    EXPECT_EQ(rig.assets.load_folder<std::string>("fonts").handles().size(), 1U);
    EXPECT_EQ(*rig.assets.load_now<std::string>("fonts/a.png"), "picture");

    add("any", {});
    EXPECT_EQ(*rig.assets.load_now<std::string>("b.png"), "any");
}

TEST_P(AnyWorkers, ALoaderAddedAfterTheRequestStillServesIt) {
    files.write("a", "x");
    const auto font = assets.load<Font>("a");
    add_font_loader(assets);
    assets.wait();
    EXPECT_TRUE(font.ready());
    EXPECT_THAT(rig.errors, IsEmpty());
}

TEST(Loader, GetsTextWithoutAByteOrderMarkAndBytesAsTheyAre) {
    Rig rig;
    rig.assets.add_loader<std::pair<std::string, std::size_t>>(
        [](LoadContext& in) { return std::pair{std::string{in.text()}, in.bytes().size()}; });
    const std::string text = "aé€😀";
    for (const std::string& saved : {text, "\xef\xbb\xbf" + text, "\xff\xfe\x61\0\xe9\0\xac\x20\x3d\xd8\0\xde"s,
                                     "\xfe\xff\0\x61\0\xe9\x20\xac\xd8\x3d\xde\0"s}) {
        rig.files->write("a", saved);
        EXPECT_EQ((*rig.assets.load_now<std::pair<std::string, std::size_t>>("a")), std::pair(text, saved.size()));
        rig.assets.free_unused();
    }
    rig.files->write("cut", "\xff\xfe\x3d\xd8\x61"s);
    EXPECT_EQ(rig.assets.load_now<Note>("cut")->text, "\xef\xbf\xbd\xef\xbf\xbd");
}

TEST(Loader, DecodesOnAWorkerAndFinishesOnTheOwnerWithItsDependenciesReady) {
    struct Made {
        std::thread::id decoder;
        Handle<Note> picture;
        std::thread::id finisher{};
        std::string seen{};
    };
    Rig rig;
    rig.assets.add_loader<Made>(
        [](LoadContext& in) { return Made{std::this_thread::get_id(), in.load<Note>("picture")}; },
        [](LoadContext& in, Made& made) {
            made.finisher = std::this_thread::get_id();
            made.seen = std::string{in.text()} + made.picture->text;
            return made;
        });
    rig.files->write("art/sheet", "frames of ");
    rig.files->write("art/picture", "pixels");
    const auto sheet = rig.assets.load<Made>("art/sheet");
    rig.assets.wait();
    EXPECT_NE(sheet->decoder, std::this_thread::get_id());
    EXPECT_EQ(sheet->finisher, std::this_thread::get_id());
    EXPECT_EQ(sheet->seen, "frames of pixels");
}

#if KITLOFT_EXCEPTIONS
TEST(Loader, ThatThrowsInItsSecondStepFailsTheLoad) {
    Rig rig;
    rig.assets.add_loader<int>([](LoadContext&) { return 0; },
                               [](LoadContext&, int&) -> int { throw std::runtime_error{"no device"}; });
    rig.files->write("a", "x");
    EXPECT_THAT(message_of(rig.assets.load_now<int>("a")), AllOf(HasSubstr("a: "), HasSubstr("no device")));
}
#endif

TEST(LoaderDeathTest, CannotAskForADependencyInItsSecondStep) {
    Rig rig({.workers = 0});
    rig.assets.add_loader<Handle<Note>>([](LoadContext&) { return 0; },
                                        [](LoadContext& in, int&) { return in.load<Note>("late"); });
    rig.files->write("a", "x");
    EXPECT_DEATH(rig.assets.load_now<Handle<Note>>("a"), "late.*second step");
}

TEST_P(AnyWorkers, ATypeThatCannotMoveIsBuiltAndReloadedInPlace) {
    struct Music {
        explicit Music(SharedBytes opened) : stream(std::move(opened)) {}
        Music(Music&&) = delete;
        SharedBytes stream;
    };
    assets.add_in_place_loader<Music>(
        [](LoadContext& in) { return in.share_bytes(); },
        [](LoadContext&, SharedBytes& bytes) { return bytes.size() > 0 ? std::make_unique<Music>(bytes) : nullptr; },
        [](LoadContext&, SharedBytes& bytes, Music& music) -> Result<void> {
            if (bytes.size() == 0) return Error{"no sound"};
            music.stream = bytes;
            return {};
        });
    files.write("song", "");
    const auto song = assets.load_now<Music>("song");
    EXPECT_THAT(message_of(song), HasSubstr("null pointer"));
    files.write("song", "la");
    rig.reload_and_wait();
    const Music* address = song.get();
    for (const char* saved : {"la la", ""}) {
        files.write("song", saved);
        rig.reload_and_wait();
        EXPECT_EQ(song.get(), address);
        EXPECT_EQ(song->stream.size(), 5U);
        EXPECT_EQ(song.version(), 2U);
    }
    EXPECT_EQ(message_of(song), "song: no sound");
}

TEST(Loader, MayKeepTheBytesPastTheAssetAndTheAssets) {
    auto bytes = std::make_shared<std::string>("song");
    const std::weak_ptr<std::string> watched = bytes;
    SharedBytes voice;
    {
        Rig rig;
        rig.files->write("song", SharedBytes{std::as_bytes(std::span{*bytes}), bytes});
        bytes.reset();
        rig.assets.add_loader<SharedBytes>([](LoadContext& in) { return in.share_bytes(); });
        voice = *rig.assets.load_now<SharedBytes>("song");
    }
    EXPECT_FALSE(watched.expired());
    voice = {};
    EXPECT_TRUE(watched.expired());
}

TEST(Settings, ArePartOfAnAssetsIdentity) {
    Rig rig;
    add_font_loader(rig.assets);
    rig.files->write("a.ttf", "x");
    const auto load = [&](int pixels) { return rig.assets.load_now<Font>("a.ttf", {.settings = FontSize{pixels}}); };
    const std::vector fonts{load(16), load(32), load(16)};
    EXPECT_EQ(fonts[0], fonts[2]);
    EXPECT_EQ(fonts[0]->pixels, 16);
    EXPECT_EQ(fonts[1]->pixels, 32);
    EXPECT_EQ(rig.assets.stats().loaded, 2U);

    EXPECT_EQ(load(12), rig.assets.load<Font>("a.ttf"));
    rig.files->write("a.ttf", "y");
    rig.reload_and_wait();
    EXPECT_EQ(fonts[1].version(), 2U);
    EXPECT_EQ(fonts[1]->pixels, 32);
    EXPECT_THAT(rig.warnings, IsEmpty());
}

TEST(Settings, ThatTheLoaderDoesNotKnowBringAWarning) {
    Rig rig;
    add_font_loader(rig.assets);
    rig.files->write("a.ttf", "x");
    EXPECT_EQ(rig.assets.load_now<Font>("a.ttf", {.settings = 16})->pixels, 12);
    EXPECT_THAT(rig.warnings, ElementsAre(HasSubstr("a.ttf: its loader never asked for the settings given")));
}

struct Tag {
    Handle<Note> sheet;
    std::size_t index = 0;
};

/// The words of a note's text are its labels.
void add_tag_loader(Assets& assets) {
    assets.add_part_loader<Tag, Note>(
        [](const Note& note) {
            std::istringstream words{note.text};
            return Strings{std::istream_iterator<std::string>{words}, {}};
        },
        [](LoadContext&, const Handle<Note>& sheet, std::size_t index) { return Tag{sheet, index}; });
}

TEST_P(AnyWorkers, LabelsAreListedOnceForEachVersionHoweverManyPartsAreLoaded) {
    int listings = 0;
    assets.add_part_loader<Tag, Note>(
        [&](const Note& note) {
            ++listings;
            return note.text == "old" ? Strings{"a", "", "b"} : Strings{"b", "a"};
        },
        [](LoadContext&, const Handle<Note>& sheet, std::size_t index) { return Tag{sheet, index}; });
    files.write("hero.json", "old");
    const auto a = assets.load_now<Tag>("hero.json#a");
    const auto b = assets.load_now<Tag>("hero.json#b");
    EXPECT_EQ(b->index, 2U);
    EXPECT_EQ(message_of(assets.load_now<Tag>("hero.json#")), "hero.json#: there is no label \"\". The file has a, b");
    EXPECT_EQ(listings, 1);
    files.write("hero.json", "new");
    rig.reload_and_wait();
    EXPECT_EQ(a->index, 1U);
    EXPECT_EQ(b->index, 0U);
    EXPECT_EQ(listings, 2);
}

TEST_P(AnyWorkers, LabelledPartsShareOneParseAndAWrongLabelListsTheRightOnes) {
    add_tag_loader(assets);
    files.write("hero.json", "run idle");
    const auto run = assets.load<Tag>("hero.json#run");
    const auto sheet = assets.load<Note>("hero.json");
    const auto idle = assets.load<Tag>("./hero.json#idle");
    const auto wrong = assets.load<Tag>("hero.json#rnu");
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("hero.json"));
    EXPECT_EQ(files.reads("hero.json"), 1U);
    EXPECT_EQ(run->sheet, sheet);
    EXPECT_EQ(idle->index, 1U);
    EXPECT_EQ(assets.stats().resident_bytes, 8U);
    EXPECT_EQ(message_of(wrong), "hero.json#rnu: there is no label \"rnu\". The file has run, idle");
    EXPECT_EQ(code_of(wrong), ErrorCode::not_found);

    files.write("hero.json", "rnu jump run");
    rig.reload_and_wait();
    EXPECT_EQ(run->index, 2U);
    EXPECT_EQ(run.version(), 2U);
    EXPECT_TRUE(wrong.ready());
    EXPECT_THAT(message_of(idle), HasSubstr("no label \"idle\""));
    EXPECT_TRUE(idle.ready());
}

TEST(Labels, FollowTheRulesOfPaths) {
    Rig rig;
    add_tag_loader(rig.assets);
    rig.files->write("C#4.wav", "Left walk/left walk\\right up UP");
    EXPECT_EQ(rig.assets.load_now<Tag>("C#4.wav#left")->index, 0U);
    EXPECT_EQ(rig.assets.load_now<Tag>("C#4.wav#walk/left")->index, 1U);
    EXPECT_EQ(rig.assets.load_now<Tag>("C#4.wav#walk\\right")->index, 2U);
    EXPECT_THAT(message_of(rig.assets.load_now<Tag>("C#4.wav#up")), HasSubstr("up and UP differ only in letter case"));
    EXPECT_THAT(message_of(rig.assets.load_now<Tag>("C#4.wav")), HasSubstr("Name a part of it with #label"));
    EXPECT_THAT(message_of(rig.assets.load_now<Note>("C#4.wav#left")), HasSubstr("takes a #label"));

    const auto early = rig.assets.load_now<Tag>("later.json#run");
    rig.files->write("later.json", "run");
    rig.reload_and_wait();
    EXPECT_TRUE(early.ready());
}

TEST(ExtraFiles, ResolveTheirOwnReferencesFromWhereTheyAre) {
    Rig rig;
    rig.assets.add_loader<Handle<Note>>([](LoadContext& in) -> Result<Handle<Note>> {
        const Result<AssetFile> tileset = in.read(in.text());
        if (!tileset) return tileset.error();
        if (tileset->text().empty()) return Error{.message = "no picture", .line = 3, .file = tileset->path()};
        return in.load<Note>(tileset->resolve(tileset->text()));
    });
    rig.files->write("maps/l.tmx", "..\\ts\\t.tsx");
    const auto map = rig.assets.load_now<Handle<Note>>("maps/l.tmx");
    EXPECT_THAT(message_of(map), testing::StartsWith("maps/l.tmx: ts/t.tsx: no such file"));

    rig.files->write("ts/t.tsx", "");
    rig.reload_and_wait();
    EXPECT_EQ(message_of(map), "maps/l.tmx: ts/t.tsx:3: no picture");
    EXPECT_EQ(map.error()->file, "ts/t.tsx");

    rig.files->write("ts/t.tsx", "img/t.png");
    rig.files->write("ts/img/t.png", "x");
    rig.reload_and_wait();
    EXPECT_EQ(map->path(), "ts/img/t.png");
}

TEST(ExtraFiles, ThatWereOnlyLookedForMatterWhenTheyComeOrGo) {
    Rig rig;
    rig.assets.add_loader<bool>([](LoadContext& in) { return in.exists("hero.png") && !in.exists("../../out"); });
    rig.files->write("art/hero.json", "x");
    const auto found = rig.assets.load_now<bool>("art/hero.json");
    EXPECT_FALSE(*found);
    for (const char* saved : {"1", "2"}) {
        rig.files->write("art/Hero.png", saved);
        rig.reload_and_wait();
        EXPECT_TRUE(*found);
        EXPECT_EQ(found.version(), 2U);
    }
}

TEST(Warnings, NameTheirPlaceAndAreNotRepeatedByAReload) {
    Rig rig;
    rig.files->write("a", "x;warn odd;read B");
    rig.files->write("b", "x");
    const auto a = rig.assets.load_now<Note>("a");
    rig.files->write("b", "y");
    rig.reload_and_wait();
    EXPECT_EQ(a.version(), 2U);
    EXPECT_THAT(rig.warnings, ElementsAre("a:2: odd", HasSubstr("a: B differs in letter case from the file, b")));
    EXPECT_EQ(rig.assets.list()[0].warnings.size(), 2U);
}

TEST(Insert, MakesAnAssetThatLoadsAndLoadersFindByName) {
    Rig rig;
    rig.files->write("level", "need made/noise");
    const auto level = rig.assets.load_now<Note>("level");
    EXPECT_TRUE(level.failed());

    const auto noise = rig.assets.insert("made/noise", Note{"hiss", {}, {}}, 100);
    EXPECT_EQ(noise->text, "hiss");
    EXPECT_EQ(rig.assets.load<Note>("Made\\noise"), noise);
    EXPECT_EQ(rig.assets.stats().resident_bytes, 100U);
    rig.assets.wait();
    EXPECT_EQ(level->links[0], noise);

    const Note* address = noise.get();
    EXPECT_EQ(rig.assets.insert("made/noise", Note{"hum", {}, {}}), noise);
    rig.files->write("made/noise", "a file of that name");
    rig.reload_and_wait();
    EXPECT_EQ(noise.get(), address);
    EXPECT_EQ(noise->text, "hum");
    EXPECT_EQ(noise.version(), 2U);
    EXPECT_EQ(level.version(), 2U);
}

TEST(Insert, OvertakesALoadUnderWay) {
    Rig rig;
    rig.files->write("a", "from the file");
    rig.files->hold("a");
    const auto a = rig.assets.load<Note>("a");
    rig.files->wait_for_reads("a", 1);
    EXPECT_EQ(rig.assets.insert("a", Note{"from code", {}, {}}), a);
    rig.files->release("a");
    rig.assets.wait();
    EXPECT_EQ(a->text, "from code");
    EXPECT_EQ(rig.notes_alive(), 0);
}

TEST(Fallback, IsThePlaceholderWhileAnAssetIsLoadingOrFailed) {
    Rig rig({.workers = 0});
    rig.files->write("good", "real");
    const auto good = rig.assets.load<Note>("good");
    const auto missing = rig.assets.load<Note>("missing");
    EXPECT_EQ(good.get_or_fallback(), nullptr);
    rig.assets.set_fallback(Note{"placeholder", {}, {}});
    EXPECT_EQ(good.get_or_fallback()->text, "placeholder");
    rig.assets.wait();
    EXPECT_EQ(good.get_or_fallback()->text, "real");
    EXPECT_EQ(missing.get_or_fallback()->text, "placeholder");
    EXPECT_EQ(missing.get(), nullptr);
}

}  // namespace
}  // namespace kitloft::test
