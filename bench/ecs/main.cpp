// Kitloft beside EnTT, plain arrays and one unordered_map per type. Each title ends in its number of entities, so
// `bench_ecs 100k` runs the quick rows, and `bench_ecs despawn 10M` one large one. 10M runs only when named.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <random>
#include <string>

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

struct Work {
    const char* title;
    Pass Passes::* pass;
    const char* entt_idiom;
    double entt_target;
    double array_target = 0;
};

constexpr std::array sizes{Size{100'000, "100k", 9}, Size{1'000'000, "1M", 2}, Size{10'000'000, "10M", 1}};

constexpr std::array works{
    Work{"spawn one by one", &Passes::spawn, "EnTT", 3},
    Work{"spawn_many", &Passes::spawn_many, "EnTT, create and insert ranges", 15},
    Work{"despawn in random order", &Passes::despawn, "EnTT", 5},
    Work{"despawn in random order, others have parents", &Passes::despawn_beside_parents, "EnTT", 5},
    Work{"get in random order", &Passes::get, "EnTT, registry.get", 2.3},
    Work{"move", &Passes::move, "EnTT, owning group", 2.3},
    Work{"move over 256 archetypes after churn", &Passes::move_fragmented, "EnTT, owning group", 1.3},
    Work{"seven systems, four kinds", &Passes::seven_systems, "EnTT, owning groups", 2},
    Work{"add and remove a sparse component", &Passes::toggle_sparse, "EnTT, cached storage", 2.3},
    Work{"add and remove a table component", &Passes::toggle_table, "EnTT, cached storage", 0.5},
    Work{"query with a sparse component on 1%", &Passes::query_few_sparse, "EnTT, view", 1.3},
    Work{"query with a sparse component on 50%", &Passes::query_half_sparse, "EnTT, view", 1.3},
    Work{"move while 1% despawn and 1% spawn", &Passes::move_with_turnover, "EnTT, view", 1},
    Work{"move at -O0", &Passes::move_unoptimised, "EnTT", 0, 0.5},
    Work{"heap in use, 16 bytes of it payload", &Passes::memory, "EnTT", 0},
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

/// The targets are set for the smallest size.
double target_at(const Size& size, double target) {
    return size.entities == sizes.front().entities ? target : 0;
}

void compare_designs(const Work& work, const Size& size) {
    std::vector<Side> sides;
    const auto offer = [&](const char* name, const Passes& passes, double target) {
        const Pass pass = passes.*work.pass;
        if (pass) sides.push_back({name, [pass, &size] { return pass(size.entities); }, target_at(size, target)});
    };
    offer("Kitloft", our_passes(), 0);
    offer(work.entt_idiom, entt_passes(size.entities), work.entt_target);
    offer("plain arrays", array_passes(), work.array_target);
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
}

Sample compile(const std::string& program, const std::string& include) {
    const std::string command = "\"" COMPILER "\" -std=c++20 -O3 -DNDEBUG -c -o \"" OBJECT_FILE "\" -I\"" + include +
                                "\" -x c++ \"" SOURCE_DIR "/bench/ecs/" + program + '"';
    return {seconds([&command] {
        if (std::system(command.c_str()) != 0) std::exit(1);
    })};
}

void compare_compile_times() {
    std::vector<Side> sides{{"Kitloft", [] { return compile("ten_lines_kitloft.txt", SOURCE_DIR "/include"); }}};
    if (entt_passes(0).spawn) sides.push_back({"EnTT", [] { return compile("ten_lines_entt.txt", ENTT_INCLUDE); }, 4});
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
    compare_compile_times();
    if (argc == 1) report("10,000,000 entities", "take some minutes: ./dev bench ecs 10M");
}
