#include <array>
#include <random>
#include <thread>

#include <kitloft/assets/detail/tape.hpp>

#include "assets/cache/device_charge.hpp"
#include "assets/late_source.hpp"
#include "assets/rig.hpp"

namespace kitloft::test {
namespace {

using detail::AssetTape;
using detail::TapeEvent;
using Segments = std::vector<std::vector<TapeEvent>>;

constexpr unsigned taped_files = 14;

unsigned below(std::mt19937& random, unsigned count) {
    return static_cast<unsigned>(random() % count);
}

void write_linked_files(MemorySource& files, std::mt19937& random) {
    for (unsigned file = 0; file < taped_files; ++file) {
        std::string text = "size " + std::to_string(1 + below(random, 6));
        for (unsigned links = below(random, 3); links > 0; --links) {
            // The one just past the last is missing.
            const unsigned target = file + 1 + below(random, 5);
            if (target <= taped_files) text += (below(random, 2) == 0 ? ";need " : ";want ") + std::to_string(target);
        }
        files.write(std::to_string(file), below(random, 12) == 0 ? text + ";fail" : text);
    }
}

/// Has some of the files read another, before or after they ask for their dependencies.
void add_shared_read(MemorySource& files, std::mt19937& random) {
    for (unsigned file = 0; file < taped_files; file += 2) {
        const Result<SharedBytes> old = files.read(std::to_string(file), UINT64_MAX);
        std::string text{reinterpret_cast<const char*>(old->data()), old->size()};
        const std::string read = "read " + std::to_string(below(random, taped_files));
        files.write(std::to_string(file),
                    below(random, 2) == 0 ? text.append(";").append(read) : text.insert(0, read + ';'));
    }
}

/// Does one thing to the assets, and returns what it then sees of them.
std::string take_turn(Assets& assets, std::array<Handle<Note>, 4>& held, std::mt19937& random, bool cancels) {
    const std::string path = std::to_string(below(random, taped_files));
    const LoadOptions options{.settings = static_cast<int>(below(random, 3)), .cancel_if_dropped = cancels};
    Handle<Note>& slot = held[below(random, 4)];
    const unsigned choice = below(random, 40);
    std::string seen;
    if (choice < 10) slot = assets.load<Note>(path, options);
    if (choice >= 10 && choice < 20) seen += assets.load<Note>(path).ready() ? 'h' : 'm';
    if (choice >= 20 && choice < 25) slot.reset();
    if (choice == 25) slot = assets.load_now<Note>(path, options);
    if (choice == 26) assets.free_unused();
    if (choice == 27) assets.wait();
    if (choice > 35) std::this_thread::yield();
    for (const Handle<Note>& handle : held) seen += std::to_string(static_cast<int>(handle.state()));
    return seen;
}

/// Asks for and drops assets at random under a tight budget, and returns all that it saw of them.
/// It records into `tape` if that is empty, and otherwise replays it. With `streams`, files come late, priorities
/// change, loads are cancelled and copies are charged, all differently in a replay.
std::string play_at_random(unsigned seed, unsigned workers, Segments& tape, bool streams = false) {
    std::mt19937 random{seed};
    Rig rig({.budget_bytes = std::array<std::size_t, 3>{0, 12, 30}[seed % 3],
             .workers = workers,
             .update_allowance = std::chrono::microseconds{0}});
    write_linked_files(*rig.files, random);
    const bool records = tape.empty();
    if (records) AssetTape::record(rig.assets);
    const auto late = std::make_shared<LateSource>(rig.files);
    if (streams) {
        add_shared_read(*rig.files, random);
        rig.assets.mount(late);
    }
    std::mt19937 timing{seed + (records ? 0 : 1)};
    detail::DeviceCharge copy;

    std::string seen;
    std::array<Handle<Note>, 4> held;
    for (std::size_t segment = 0; segment < 120; ++segment) {
        if (!records) AssetTape::cue(rig.assets, tape[segment]);
        rig.assets.update();
        for (int turn = 0; turn < 2; ++turn) seen += take_turn(rig.assets, held, random, streams);
        if (streams) {
            for (const std::string& path : late->in_flight()) {
                if (below(timing, 2) == 0) late->arrive(path);
            }
            rig.assets.set_priority(held[below(timing, 4)], static_cast<int>(below(timing, 5)) - 2);
            if (below(timing, 8) == 0) copy = {held[below(timing, 4)], 9};
        }
        if (records) tape.push_back(AssetTape::take(rig.assets));
    }
    EXPECT_EQ(AssetTape::mismatches(rig.assets).different, "");
    for (const std::string& event : rig.events) seen.append("\n").append(event);
    return seen;
}

TEST(AssetTape, LoadsAndFreesEveryAssetAsRecordedWithAnyNumberOfWorkers) {
    for (unsigned seed = 0; seed < 18; ++seed) {
        Segments tape;
        const std::string recorded = play_at_random(seed, seed % 2 * 2, tape);
        for (const unsigned workers : {0U, 3U}) {
            ASSERT_EQ(play_at_random(seed, workers, tape), recorded) << "seed " << seed << ", workers " << workers;
        }
    }
}

TEST(AssetTape, ReplaysWhenFilesCameAndWhatCopiesEvictedWithAnyNumberOfWorkers) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        Segments tape;
        const std::string recorded = play_at_random(seed, seed % 2 * 2, tape, true);
        for (const unsigned workers : {0U, 3U}) {
            ASSERT_EQ(play_at_random(seed, workers, tape, true), recorded)
                << "seed " << seed << ", workers " << workers;
        }
    }
}

TEST(AssetTape, FreesAnAssetThatALoaderAskedForSoonerThanInTheRecording) {
    Rig rig({.workers = 1});
    rig.files->write("level", "need art");
    rig.files->write("art", "x");
    const auto event = [](TapeEvent::Kind kind, const char* path) {
        return TapeEvent{.kind = kind, .call = 1, .type = type_id<Note>().hash(), .path = path};
    };
    AssetTape::cue(rig.assets, {});
    rig.assets.load_now<Note>("art");
    const auto level = rig.assets.load<Note>("level");
    rig.update_until([&] { return !rig.assets.list().back().dependencies.empty(); });

    AssetTape::cue(rig.assets, {event(TapeEvent::Kind::freed, "art")});
    rig.assets.update();
    EXPECT_FALSE(rig.assets.load<Note>("art").ready());
    AssetTape::cue(rig.assets, {event(TapeEvent::Kind::loaded, "art"), event(TapeEvent::Kind::loaded, "level")});
    rig.assets.update();
    EXPECT_TRUE(level.ready());
    EXPECT_EQ(AssetTape::mismatches(rig.assets).skipped, "");
}

// Recordings store these numbers, and those of every release must go on playing.
TEST(AssetTape, NumbersCallsAndSettingsAsStoredRecordingsDo) {
    Rig rig({.workers = 0});
    rig.files->write("Sheet", "x");
    rig.assets.add_part_loader<char, Note>([](const Note&) { return Strings{"a"}; },
                                           [](LoadContext&, const Handle<Note>&, std::size_t) { return 'a'; });
    rig.assets.update();
    AssetTape::record(rig.assets);
    rig.assets.load_now<Note>("Sheet");
    rig.assets.load_now<Note>("Sheet", {.settings = 7});
    rig.assets.update();
    const auto part = rig.assets.load_now<char>("Sheet#a", {.settings = 8});
    rig.assets.load_now<Note>("missing");
    rig.assets.load<Note>("never read");
    rig.assets.free_unused();

    using Kind = TapeEvent::Kind;
    const std::uint64_t note = type_id<Note>().hash();
    const std::vector<TapeEvent> expected{{Kind::loaded, 1, note, 0, "sheet"},
                                          {Kind::loaded, 2, note, 1, "sheet"},
                                          {Kind::loaded, 4, note, 0xaa069d7930bb394aU, "sheet"},
                                          {Kind::loaded, 4, type_id<char>().hash(), 1, "sheet#a"},
                                          {Kind::failed, 5, note, 0, "missing"},
                                          {Kind::freed, 6, note, 0, "sheet"},
                                          {Kind::freed, 6, note, 1, "sheet"},
                                          {Kind::freed, 6, note, 0, "missing"}};
    EXPECT_EQ(AssetTape::take(rig.assets), expected);
}

TEST(AssetTape, NotesAChangedFileButNotAMount) {
    Rig rig;
    AssetTape::record(rig.assets);
    const auto note = rig.assets.load_now<Note>("a");
    const auto later = std::make_shared<MemorySource>();
    later->write("a", "one");
    rig.assets.mount(later);
    rig.assets.wait();
    later->write("a", "two");
    rig.reload_and_wait();
    std::vector<TapeEvent::Kind> kinds;
    for (const TapeEvent& event : AssetTape::take(rig.assets)) kinds.push_back(event.kind);
    using Kind = TapeEvent::Kind;
    EXPECT_THAT(kinds, ElementsAre(Kind::failed, Kind::loaded, Kind::changed, Kind::loaded));
}

}  // namespace
}  // namespace kitloft::test
