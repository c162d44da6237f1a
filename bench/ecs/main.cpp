// Kitloft beside EnTT, used in its ordinary way and in its faster ones, plain arrays and one unordered_map per type.
// Each title ends in its number of entities, so `bench_ecs 100k` runs the quick rows, and `bench_ecs despawn 10M` the
// large ones on despawning. 10M runs only when named.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "work.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

struct Size {
    std::size_t entities;
    const char* name;
    int passes;
};

/// The least ratio that a row should have against one of EnTT's ways, in a world of one size.
struct Target {
    EnttWay way = EnttWay::ordinary;
    double ratio = 0;
    std::size_t entities = 100'000;
};

struct Work {
    const char* title;
    Pass Passes::* pass;
    std::array<Target, 2> targets{};
    double array_target = 0;
};

constexpr std::array sizes{Size{100'000, "100k", 9}, Size{1'000'000, "1M", 3}, Size{10'000'000, "10M", 1}};
constexpr Size small_world{2'000, "2k", 50};

constexpr std::array entt_ways{
    std::pair{EnttWay::ordinary, "EnTT, registry and views"},
    std::pair{EnttWay::cached, "EnTT, cached storage"},
    std::pair{EnttWay::no_signals, "EnTT, cached storage, no signals"},
    std::pair{EnttWay::ranges, "EnTT, range calls, no signals"},
    std::pair{EnttWay::groups, "EnTT, owning groups"},
    std::pair{EnttWay::group_pages, "EnTT, owning groups, raw pages"},
};

using enum EnttWay;

constexpr std::array works{
    Work{"spawn one by one", &Passes::spawn, {Target{ordinary, 3}}},
    Work{"spawn_many", &Passes::spawn_many, {Target{ordinary, 15}}},
    Work{"despawn in random order", &Passes::despawn, {Target{ordinary, 5}}},
    Work{"despawn in random order, others have parents", &Passes::despawn_beside_parents, {Target{ordinary, 5}}},
    Work{"get in random order", &Passes::get, {Target{ordinary, 2.3}, Target{cached, 1}}},
    Work{"move", &Passes::move, {Target{groups, 2.3}}},
    Work{"move over 256 archetypes after churn", &Passes::move_fragmented, {Target{groups, 1.3}}},
    Work{"seven systems, four kinds", &Passes::seven_systems, {Target{groups, 2}}},
    Work{"add and remove a sparse component",
         &Passes::toggle_sparse,
         {Target{cached, 2.3}, Target{cached, 1, 1'000'000}}},
    Work{"add and remove a table component", &Passes::toggle_table, {Target{cached, 0.5}}},
    Work{"query with a sparse component on 1%", &Passes::query_few_sparse, {Target{ordinary, 1.3}}},
    Work{"query with a sparse component on 50%", &Passes::query_half_sparse, {Target{ordinary, 1.3}}},
    Work{"move while 1% despawn and 1% spawn", &Passes::move_with_turnover, {Target{ordinary, 1}}},
    Work{"loops add and remove a sparse status on 10%", &Passes::status_sparse, {Target{cached, 1.2}}},
    Work{"loops add and remove a table status on 10%", &Passes::status_table, {Target{cached, 0.7}}},
    Work{"a loop despawns a random half", &Passes::despawn_in_loop, {Target{ordinary, 2.5}}},
    Work{"a loop spawns one for each", &Passes::spawn_in_loop, {Target{ordinary, 2.1}}},
    Work{"move at -O0", &Passes::move_unoptimised, {}, 0.5},
    Work{"heap in use, 16 bytes of it payload", &Passes::memory},
};
constexpr Work many_kinds{"a short loop for each of 16 types", &Passes::many_kinds, {Target{ordinary, 1.5, 2'000}}};

constexpr std::array range_for_works{
    std::pair{"range-for that moves", LoopWork::move},
    std::pair{"range-for with a branch and a call", LoopWork::bounce},
    std::pair{"range-for with a sparse component on 50%", LoopWork::sparse},
};

const void* volatile sink = nullptr;

/// Keeps freed memory in the process, so that passes after the first time the work and not the kernel's page faults.
void keep_the_heap_warm() {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    // Otherwise the side that next asks for a large block pays for merging the maps' freed nodes.
    mallopt(M_MXFAST, 0);
#endif
}

/// Touches as much memory as any side will use, so that even a single pass finds it warm.
void warm_the_heap(const Size& size) {
    escape(std::vector<char>(size.entities * 200, 1).data());
}

Row row_for(const char* title, const Size& size) {
    return {std::string{title} + ", " + size.name, "ns", 1e9 / static_cast<double>(size.entities), size.passes};
}

/// For the targets that are set at 100,000 entities only.
double target_at(const Size& size, double target) {
    return size.entities == sizes.front().entities ? target : 0;
}

double entt_target(const Work& work, EnttWay way, const Size& size) {
    const auto found = std::ranges::find_if(
        work.targets, [&](const Target& target) { return target.way == way && target.entities == size.entities; });
    return found == work.targets.end() ? 0 : found->ratio;
}

void compare_designs(const Work& work, const Size& size) {
    std::vector<Side> sides;
    const auto offer = [&](const char* name, const Passes& passes, double target) {
        const Pass pass = passes.*work.pass;
        if (pass) sides.push_back({name, [pass, &size] { return pass(size.entities); }, target});
    };
    offer("Kitloft", our_passes(), 0);
    for (const auto& [way, name] : entt_ways) offer(name, entt_passes(way), entt_target(work, way, size));
    offer("plain arrays", array_passes(), target_at(size, work.array_target));
    // At the larger sizes the maps would take longer than all the rest together.
    if (size.entities == sizes.front().entities) offer("unordered_map per type", map_passes(), 0);

    Row row = row_for(work.title, size);
    if (work.pass == &Passes::memory) row = {row.title, "bytes", 1 / static_cast<double>(size.entities), 1};
    if (work.pass != &Passes::memory || heap_bytes() != 0) compare(row, sides);
}

void compare_with_ourselves(const Size& size) {
    const std::size_t n = size.entities;
    compare(row_for("heavy system", size), {{"two threads", [n] { return heavy_system(n, 2); }},
                                            {"one thread", [n] { return heavy_system(n, 1); }, target_at(size, 1.7)}});
    const Side bytes{"memcpy of the same bytes", [n] { return copy_world(n, Copying::bytes); }, target_at(size, 0.7)};
    compare(row_for("snapshot", size), {{"Kitloft", [n] { return copy_world(n, Copying::snapshot); }}, bytes});
    compare(row_for("restore", size), {{"Kitloft", [n] { return copy_world(n, Copying::restore); }}, bytes});
    for (const auto& [title, work] : range_for_works) {
        const auto loop = [n, chosen = work](bool range_for) {
            return [=] { return query_loop(n, chosen, range_for); };
        };
        compare(row_for(title, size), {{"range-for", loop(true)}, {"each", loop(false), target_at(size, 0.8)}});
    }
    compare(row_for("relate, walk both ways, despawn the targets", size),
            {{"Kitloft", [n] { return our_relations(n); }},
             {"two unordered_multimaps", [n] { return mapped_relations(n, false); }, target_at(size, 3)},
             {"the same, reserved and hashed by index", [n] { return mapped_relations(n, true); }}});
}

Sample compile(const std::string& program, const std::string& include, const std::string& flags = "") {
    const std::string command = "\"" COMPILER "\" -std=c++20 -O3 -DNDEBUG -c -o \"" OBJECT_FILE "\" -I\"" + include +
                                "\" -x c++ \"" SOURCE_DIR "/bench/ecs/" + program + "\" " + flags;
    return {seconds([&command] {
        if (std::system(command.c_str()) != 0) std::exit(1);
    })};
}

void compare_compile_times() {
    std::vector<Side> sides{{"Kitloft", [] { return compile("ten_lines_kitloft.txt", SOURCE_DIR "/include"); }}};
    if (entt_passes(ordinary).spawn) {
        const auto with_flags = [](const char* flags) {
            return [flags] { return compile("ten_lines_entt.txt", ENTT_INCLUDE, flags); };
        };
        sides.push_back({"EnTT, entt.hpp", with_flags("-include entt/entt.hpp"), 4});
        sides.push_back({"EnTT, only registry.hpp", with_flags("")});
    }
    compare({"compile a ten-line program", "s", 1, 2}, sides);
}

}  // namespace

const std::vector<std::uint32_t>& shuffled(std::size_t count) {
    static std::vector<std::uint32_t> order;
    if (order.size() == count) return order;
    order.resize(count);
    std::iota(order.begin(), order.end(), 0U);
    std::shuffle(order.begin(), order.end(), std::mt19937{1});
    return order;
}

double heap_bytes() {
#ifdef __GLIBC__
    return static_cast<double>(mallinfo2().uordblks);
#else
    return 0;
#endif
}

float time_step() {
    return 0.5F;
}

void escape(const void* pointer) {
    sink = pointer;
}

}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    select_rows(argc, argv);
    keep_the_heap_warm();
    const bool all_sizes = std::count(argv + 1, argv + argc, std::string{sizes.back().name}) != 0;
    for (const Size& size : sizes) {
        if (&size == &sizes.back() && !all_sizes) continue;
        warm_the_heap(size);
        for (const Work& work : works) compare_designs(work, size);
        compare_with_ourselves(size);
    }
    compare_designs(many_kinds, small_world);
    compare_compile_times();
    if (argc == 1) report("10,000,000 entities", "take some minutes: ./dev bench ecs 10M");
}
