#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <memory>
#include <numeric>
#include <random>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#if KITLOFT_HAS_ENTT
#include <entt/core/hashed_string.hpp>
#include <entt/resource/cache.hpp>
#endif

#include <kitloft/assets.hpp>

#include "support/compare.hpp"
#include "support/temp_folder.hpp"

namespace {

using Clock = std::chrono::steady_clock;
using kitloft::AssetGroup;
using kitloft::Assets;

struct Number {
    std::uint64_t value = 0;
};

/// 40 characters, in folders of 100.
std::string path_of(std::size_t number) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "sprites/forest/set_%04zu/frame_%06zu.png", number / 100, number);
    return text.data();
}

void add_number_loader(Assets& assets) {
    assets.add_loader<Number>([](kitloft::LoadContext& in) { return Number{std::stoull(std::string{in.text()})}; });
}

/// Loads `count` files from memory, each holding its own number.
AssetGroup fill(Assets& assets, std::size_t count) {
    const auto files = std::make_shared<kitloft::MemorySource>();
    for (std::size_t number = 0; number < count; ++number) files->write(path_of(number), std::to_string(number));
    assets.mount(files);
    add_number_loader(assets);
    AssetGroup group = assets.load_folder<Number>("");
    assets.wait();
    return group;
}

/// Each side finds the asset, takes a counted handle, gives `use` its pointer and lets go. Only ours is thread-safe.
template <class Use>
void cache_hit(const char* title, double target, Use use) {
    constexpr std::size_t count = 10'000;
    constexpr std::size_t rounds = 30;
    const bench::Row row{.title = title, .scale = 1e9 / (count * rounds), .passes = 15};
    if (!bench::selected(row.title)) return;
    Assets assets({.workers = 2});
    const AssetGroup held = fill(assets, count);

    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::shuffle(order, std::mt19937{1});
    std::vector<std::string> asked(count);
    std::ranges::transform(order, asked.begin(), path_of);
    const auto side = [&](auto value_of) {
        return [&asked, value_of] {
            bench::Sample sample;
            sample.cost = bench::seconds([&] {
                for (std::size_t round = 0; round < rounds; ++round) {
                    for (const std::string& path : asked) sample.checksum += value_of(path);
                }
            });
            return sample;
        };
    };

    std::vector<std::shared_ptr<Number>> owners;
    std::unordered_map<std::string, std::weak_ptr<Number>> map;
    for (std::size_t number = 0; number < count; ++number) {
        map[path_of(number)] = owners.emplace_back(std::make_shared<Number>(Number{number}));
    }
    std::vector<bench::Side> sides{
        {"Kitloft", side([&](const std::string& path) { return use(assets.load<Number>(path).get()); })},
        {"unordered_map<string, weak_ptr>",
         side([&](const std::string& path) { return use(map.find(path)->second.lock().get()); }), target}};
#if KITLOFT_HAS_ENTT
    entt::resource_cache<Number> cache;
    const auto id_of = [](const std::string& path) { return entt::hashed_string::value(path.data(), path.size()); };
    for (std::size_t number = 0; number < count; ++number) cache.load(id_of(path_of(number)), Number{number});
    sides.push_back({"EnTT's cache, hashing each path",
                     side([&](const std::string& path) { return use(cache[id_of(path)].operator->()); })});
    // As with "path"_hs, which the compiler hashes.
    std::vector<entt::id_type> asked_ids(count);
    std::ranges::transform(asked, asked_ids.begin(), id_of);
    sides.push_back({"EnTT's cache, paths hashed ahead", side([&](const std::string& path) {
                         return use(cache[asked_ids[&path - asked.data()]].operator->());
                     })});
#endif
    bench::compare(row, sides);
}

void idle_update() {
    constexpr int updates = 100'000;
    const bench::Row row{.title = "idle update: nothing to do", .scale = 1e9 / updates, .passes = 15};
    if (!bench::selected(row.title)) return;
    Assets many({.workers = 2});
    Assets few({.workers = 2});
    const AssetGroup held_of_many = fill(many, 100'000);
    const AssetGroup held_of_few = fill(few, 100);
    const auto side = [](Assets& assets) {
        return [&assets] {
            const double cost = bench::seconds([&] {
                for (int update = 0; update < updates; ++update) assets.update();
            });
            return bench::Sample{cost, assets.stats().loading};
        };
    };
    // The same cost, give or take the noise of measuring.
    bench::compare(row, {{"100,000 assets", side(many)}, {"100 assets", side(few), 0.9}});
}

/// A game's loop at 60 frames a second, with real files saved at random moments.
void reload_delay() {
    constexpr std::string_view title = "reload delay: from a save to the new value, 10,000 files, 60 frames a second";
    if (!bench::selected(title)) return;
    constexpr std::size_t count = 10'000;
    constexpr int saves = 25;
    const support::TempFolder folder;
    for (std::size_t number = 0; number < count; ++number) folder.write(path_of(number), "0");
    Assets assets({.hot_reload = true});
    assets.mount(folder.text_path());
    add_number_loader(assets);
    const AssetGroup held = assets.load_folder<Number>("");
    assets.wait();

    Clock::time_point next_frame = Clock::now();
    const auto frame = [&] {
        next_frame += std::chrono::microseconds{16'667};
        std::this_thread::sleep_until(next_frame);
        assets.update();
    };
    const auto frames = [&](std::size_t left) {
        while (left-- > 0) frame();
    };
    frames(20);
    const std::clock_t cpu_before = std::clock();
    const double idle_seconds = bench::seconds([&] { frames(120); });
    const double cpu_share = static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC / idle_seconds;

    std::mt19937 random{1};
    std::vector<double> delays;
    for (std::uint64_t save = 1; save <= saves; ++save) {
        frames(random() % 10);
        const auto number = held.handles()[random() % count].as<Number>();
        folder.write(number.path(), std::to_string(save));
        delays.push_back(1e3 * bench::seconds([&] {
                             while (number->value != save) frame();
                         }));
    }
    std::ranges::sort(delays);
    std::array<char, 200> text{};
    std::snprintf(text.data(), text.size(),
                  "median %.0f ms, worst of %d %.0f ms; target under 250 ms: %s\n"
                  "  while nothing changes, the loop takes %.1f%% of one core; target under 2%%: %s",
                  delays[saves / 2], saves, delays.back(), delays.back() < 250 ? "met" : "MISSED", 100 * cpu_share,
                  cpu_share < 0.02 ? "met" : "MISSED");
    bench::report(title, text.data());
}

}  // namespace

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    cache_hit("cache hit: load of a 40-character path, 10,000 assets", 1.0,
              [](const Number* found) { return found != nullptr ? 1U : 0U; });
    // A peer's value shares a cache line with its count, so this read costs it nothing and us one more miss.
    cache_hit("cache hit, then a read of an 8-byte asset", 0, [](const Number* found) { return found->value; });
    idle_update();
    reload_delay();
}
