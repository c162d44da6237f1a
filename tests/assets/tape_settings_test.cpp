// A recording must tell apart assets that differ only in their settings, in whatever order the requests arrive.

#include <array>

#include <kitloft/assets/detail/tape.hpp>

#include "assets/rig.hpp"
#include "support/latch.hpp"

namespace kitloft::test {
namespace {

using detail::AssetTape;
using detail::TapeEvent;

using FourNotes = std::array<Handle<Note>, 4>;

/// Asks for one file with four settings, from two parallel loops inside a third.
FourNotes ask_in_loops(Assets& assets, bool backwards) {
    FourNotes notes;
    std::array<support::Latch, 4> asked{support::Latch{1}, support::Latch{1}, support::Latch{1}, support::Latch{1}};
    WorkerPool pool{backwards ? 4U : 0U};
    pool.for_each_index(2, [&](std::size_t outer) {
        pool.for_each_index(2, [&](std::size_t inner) {
            const std::size_t index = 2 * outer + inner;
            if (backwards && index < 3) asked.at(index + 1).wait();
            notes.at(index) = assets.load<Note>("font", {.settings = "size " + std::to_string(index)});
            asked.at(index).count_down();
        });
    });
    return notes;
}

AssetOptions one_load_an_update() {
    return {.workers = 0, .update_allowance = std::chrono::microseconds{0}};
}

/// Returns which of the handles is ready after each update. It records into `tape` if that is empty, or replays it.
template <class Handles>
std::string watch_loads(Assets& assets, std::vector<TapeEvent>& tape, const std::function<Handles()>& ask) {
    const bool records = tape.empty();
    records ? AssetTape::record(assets) : AssetTape::cue(assets, tape);
    const Handles handles = ask();
    std::string seen;
    for (int frame = 0; frame < 8; ++frame) {
        assets.update();
        for (const AnyHandle& handle : handles) seen += handle.ready() ? '+' : '-';
        seen += ' ';
    }
    if (records) tape = AssetTape::take(assets);
    EXPECT_EQ(AssetTape::mismatches(assets).skipped, "");
    return seen;
}

TEST(AssetTape, SettingsAskedForInParallelLoopsReplayWhateverTheirOrder) {
    const auto run = [](std::vector<TapeEvent>& tape, bool backwards) {
        Rig rig(one_load_an_update());
        rig.files->write("font", "x");
        return watch_loads<FourNotes>(rig.assets, tape, [&] { return ask_in_loops(rig.assets, backwards); });
    };
    for (const bool recorded_backwards : {false, true}) {
        std::vector<TapeEvent> tape;
        const std::string recorded = run(tape, recorded_backwards);
        EXPECT_EQ(run(tape, !recorded_backwards), recorded);
    }
}

/// A `Lettering` of size n needs its file as a `Note` with other settings.
struct Lettering {
    Handle<Note> glyphs;
};

void add_lettering(Rig& rig) {
    rig.files->write("font", "x");
    rig.assets.add_loader<Lettering>(
        [](LoadContext& in) { return Lettering{in.load<Note>("font", {.settings = 100 + in.settings<int>()})}; });
}

TEST(AssetTape, TellsApartTheDependenciesOfOneFileLoadedWithSeveralSettings) {
    using Letterings = std::array<Handle<Lettering>, 3>;
    const auto run = [](std::vector<TapeEvent>& tape) {
        Rig rig(one_load_an_update());
        add_lettering(rig);
        return watch_loads<Letterings>(rig.assets, tape, [&] {
            const auto load = [&](int size) { return rig.assets.load<Lettering>("font", {.settings = size}); };
            return Letterings{load(1), load(2), load(3)};
        });
    };
    std::vector<TapeEvent> tape;
    const std::string recorded = run(tape);
    EXPECT_EQ(run(tape), recorded);
}

TEST(AssetTape, PlaysTheDependencyWithSettingsThatVersionZeroPointOneRecorded) {
    Rig rig({.workers = 0});
    add_lettering(rig);
    AssetTape::cue(rig.assets,
                   {{TapeEvent::Kind::loaded, 1, type_id<Note>().hash(), detail::hash_type_name("font") + 1, "font"},
                    {TapeEvent::Kind::loaded, 1, type_id<Lettering>().hash(), 1, "font"}});
    const auto lettering = rig.assets.load<Lettering>("font", {.settings = 5});
    rig.assets.update();
    EXPECT_TRUE(lettering.ready());
    EXPECT_EQ(AssetTape::mismatches(rig.assets).skipped, "");
}

}  // namespace
}  // namespace kitloft::test
