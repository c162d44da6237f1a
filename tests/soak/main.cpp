// Plays a game for a long time while its files are edited, and fails unless memory stays flat and all of it comes back.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <malloc.h>

#include "soak/game.hpp"
#include "support/memory_use.hpp"

namespace soak {
namespace {

using kitloft::Error;
using kitloft::Result;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// AddressSanitizer holds freed memory back, and has a leak check of its own.
constexpr bool memory_is_judged = KITLOFT_ADDRESS_SANITIZER == 0;

constexpr std::size_t least_rounds = memory_is_judged ? 9 : 3;

struct Usage {
    double heap_kib = 0;
    double resident_kib = 0;  ///< Without libraries' code, which comes and goes with the system's file cache.
    double open_files = 0;
    double threads = 0;
};

struct Figure {
    const char* name;
    double Usage::* value;
    double tolerance;          ///< How far it may rise from the middle third of the run to the last.
    double tolerance_at_exit;  ///< How much more may be left than a game of one round leaves.
    bool judged;
};

constexpr std::array figures{
    Figure{"heap, KiB", &Usage::heap_kib, 128, 64, memory_is_judged},
    Figure{"resident, KiB", &Usage::resident_kib, 2048, 4096, memory_is_judged},
    Figure{"open files", &Usage::open_files, 0, 0, true},
    Figure{"threads", &Usage::threads, 0, 0, true},
};

/// A thread that has been joined stays listed until the kernel next runs it, so those that are exiting do not count.
double running_threads() {
    constexpr unsigned long exiting = 4;  // The kernel's PF_EXITING.
    double count = 0;
    for (const auto& task : std::filesystem::directory_iterator{"/proc/self/task"}) {
        std::string line;
        if (!std::getline(std::ifstream{task.path() / "stat"}, line)) continue;
        // After the name in brackets come six other fields, and then the flags.
        std::istringstream fields{line.substr(line.rfind(')') + 1)};
        std::string flags;
        for (int field = 0; field < 7; ++field) fields >> flags;
        if ((std::stoul(flags) & exiting) == 0) ++count;
    }
    return count;
}

double open_files() {
    return static_cast<double>(std::ranges::distance(std::filesystem::directory_iterator{"/proc/self/fd"}));
}

Usage usage_now() {
    // Freed blocks in this thread's cache count as in use. Filling the cache makes that the same every time.
    std::vector<std::vector<char>> small_blocks;
    for (std::size_t size = 8; size <= 1032; size += 16)
        small_blocks.insert(small_blocks.end(), 8, std::vector<char>(size));
    small_blocks = decltype(small_blocks){};
    // What the allocator merely keeps in hand is not in use.
    malloc_trim(0);
    const auto heap = mallinfo2();
    return {static_cast<double>(heap.uordblks + heap.hblkhd) / 1024,
            static_cast<double>(support::process_bytes("RssAnon:")) / 1024, open_files(), running_threads()};
}

double median(std::span<const Usage> rounds, double Usage::* value) {
    std::vector<double> values;
    for (const Usage& round : rounds) values.push_back(round.*value);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Result<void> report_work(const Game& game, const Editor& editor, std::size_t rounds) {
    const Counts& done = game.counts();
    const kitloft::AssetStats assets = game.app().assets().stats();
    const std::array<std::pair<const char*, std::size_t>, 16> counts{{
        {"rounds", rounds},
        {"frames", game.app().frames()},
        {"levels started", done.levels},
        {"entities spawned", done.spawns},
        {"sounds played", game.app().audio().stats().voices_started},
        {"pictures uploaded", game.app().renderer().stats().uploads},
        {"games saved and loaded", done.saves},
        {"packs written", editor.packs},
        {"good edits", editor.good_saves},
        {"broken edits", editor.broken_saves},
        {"assets loaded", assets.misses},
        {"assets reloaded", assets.reloads},
        {"prefabs reloaded", done.prefab_reloads},
        {"regions woken", done.regions_woken},
        {"bytes spilled by regions", done.bytes_spilled},
        {"errors logged", done.errors_logged},
    }};
    for (const auto& [name, count] : counts) {
        std::printf("%-24s %10zu\n", name, count);
        if (count == 0) return Error{std::string{"the run proves nothing, since there were no "} + name};
    }
    return {};
}

/// Notes the usage after each round. After each it rests, so as to take no more than its share of a core.
Result<void> play(Seconds length, double core_share, std::vector<Usage>& rounds) {
    Editor editor;
    Game game{editor};
    const Clock::time_point start = Clock::now();
    const std::clock_t cpu_start = std::clock();
    while (rounds.size() < least_rounds || Clock::now() - start < length) {
        if (Result<void> played = game.play_round(); !played) return played;
        rounds.push_back(usage_now());
        const Seconds cpu{static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC};
        if (core_share < 1) std::this_thread::sleep_until(start + cpu / core_share);
    }
    if (Result<void> worked = report_work(game, editor, rounds.size()); !worked) return worked;
    return game.finish();
}

/// Drivers and libraries keep some memory for good once they have been used. This finds out how much.
Result<void> play_briefly() {
    Editor editor;
    Game game{editor};
    if (Result<void> played = game.play_round(); !played) return played;
    return game.finish();
}

Result<void> run(Seconds length, double core_share) {
    std::vector<Usage> rounds;
    // Room for a hundred rounds a second, so that these notes do not grow.
    rounds.resize(least_rounds + static_cast<std::size_t>(100 * length.count()));
    rounds.clear();
    if (Result<void> played = play_briefly(); !played) return played;
    const Usage before = usage_now();
    if (Result<void> played = play(length, core_share, rounds); !played) return played;
    const Usage after = usage_now();

    // The first third is the warm-up.
    const std::size_t third = rounds.size() / 3;
    std::printf("\n%-16s %14s %14s %14s %14s\n", "", "middle third", "last third", "before", "at exit");
    std::string faults;
    for (const Figure& figure : figures) {
        const double middle = median(std::span{rounds}.subspan(third, third), figure.value);
        const double last = median(std::span{rounds}.last(third), figure.value);
        std::printf("%-16s %14.0f %14.0f %14.0f %14.0f\n", figure.name, middle, last, before.*figure.value,
                    after.*figure.value);
        if (!figure.judged) continue;
        if (last > middle + figure.tolerance) faults.append("\n  still growing: ").append(figure.name);
        if (after.*figure.value > before.*figure.value + figure.tolerance_at_exit) {
            faults.append("\n  left at exit: ").append(figure.name);
        }
    }
    if (!faults.empty()) return Error{faults};
    std::puts("Flat after the warm-up, and nothing left at exit.");
    return {};
}

/// 0 unless all of the word is a number.
double number(const char* word) {
    char* end = nullptr;
    const double value = std::strtod(word, &end);
    return *end == '\0' ? value : 0;
}

}  // namespace
}  // namespace soak

int main(int argc, char** argv) {
    const double seconds = argc > 1 ? soak::number(argv[1]) : 600;
    const double percent = argc > 2 ? soak::number(argv[2]) : 100;
    if (argc > 3 || !(seconds > 0 && seconds <= 86400 && percent >= 1 && percent <= 100)) {
        std::fputs("usage: soak [SECONDS, up to a day [PERCENT of a core to use, from 1 to 100]]\n", stderr);
        return 2;
    }
    // One arena, since malloc_trim leaves the free end of any other resident.
    mallopt(M_ARENA_MAX, 1);
    const kitloft::Result<void> result = soak::run(soak::Seconds{seconds}, percent / 100);
    if (!result) std::fprintf(stderr, "The soak failed: %s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
