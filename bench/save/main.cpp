#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

#include "support/compare.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

using namespace kitloft;

struct Unit {
    glm::vec2 position{0};
    glm::vec2 velocity{0};
    int health = 0;
    Entity target{};
    Handle<Image> icon{};
    static constexpr auto in_snapshots = InSnapshots::copy;
};

class Game {
public:
    /// With `sprites`, each entity also has a `Sprite` and what that requires.
    Game(std::size_t entities, bool sprites) {
        schema.component<Unit>("Unit")
            .field("position", &Unit::position)
            .field("velocity", &Unit::velocity)
            .field("health", &Unit::health)
            .field("target", &Unit::target)
            .field("icon", &Unit::icon);
        for (int i = 0; i < 1000; ++i) icons_.push_back(assets.insert("icons/" + std::to_string(i) + ".png", Image{}));
        Entity last;
        for (std::size_t i = 0; i < entities; ++i) {
            const auto x = static_cast<float>(i) / 7;
            const Unit unit{{x, -x}, {1 / (x + 1), 2}, static_cast<int>(i % 100), last, icons_[i % icons_.size()]};
            const Entity entity = sprites ? world.spawn(unit, Sprite{.image = unit.icon}) : world.spawn(unit);
            if (i % 10 == 1) world.set_parent(entity, last);
            last = entity;
        }
    }
    ~Game() { std::remove(path.c_str()); }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    void save() const { expect(save_world(world, schema, path)); }
    void load(World& into) { expect(load_world(into, schema, assets, path)); }

    Assets assets{{.workers = 0}};
    Schema schema;
    World world;
    std::string path = (std::filesystem::temp_directory_path() / "kitloft-bench.save").string();

private:
    static void expect(const Result<void>& result) {
        if (result) return;
        std::cerr << result.error().message << '\n';
        std::exit(1);
    }

    std::vector<Handle<Image>> icons_;
};

std::uint64_t total_health(const World& world) {
    std::uint64_t total = 0;
    world.each([&total](const Unit& unit) { total += unit.health; });
    return total;
}

// What a game would write by hand, through one JSON document. It neither checks nor flushes.

void save_by_hand(const Game& game) {
    nlohmann::json all = nlohmann::json::array();
    game.world.each([&](Entity entity, const Unit& unit) {
        all.push_back({{"id", entity.bits()},
                       {"parent", game.world.parent(entity).bits()},
                       {"position", {unit.position.x, unit.position.y}},
                       {"velocity", {unit.velocity.x, unit.velocity.y}},
                       {"health", unit.health},
                       {"target", unit.target.bits()},
                       {"icon", unit.icon.path()}});
    });
    std::ofstream{game.path} << all.dump();
}

void load_by_hand(Game& game, World& into) {
    const auto pair = [](const nlohmann::json& two) { return glm::vec2{two[0].get<float>(), two[1].get<float>()}; };
    for (const nlohmann::json& one : nlohmann::json::parse(std::ifstream{game.path})) {
        const Entity entity = into.spawn(Unit{pair(one["position"]), pair(one["velocity"]), one["health"].get<int>(),
                                              Entity::from_bits(one["target"].get<std::uint64_t>()),
                                              game.assets.load<Image>(one["icon"].get_ref<const std::string&>())});
        into.set_parent(entity, Entity::from_bits(one["parent"].get<std::uint64_t>()));
    }
}

void compare_with_hand_written() {
    constexpr std::size_t entities = 100'000;
    Game game{entities, false};
    const auto saving = [&](auto save) {
        return [&game, save] { return bench::Sample{bench::seconds([&] { save(game); }), total_health(game.world)}; };
    };
    const auto loading = [&](auto save, auto load) {
        return [&game, save, load] {
            save(game);
            World into;
            return bench::Sample{bench::seconds([&] { load(game, into); }), total_health(into)};
        };
    };
    bench::compare({.title = "against a JSON document: save 100,000 entities", .unit = "ms", .scale = 1e3, .passes = 3},
                   {{"Kitloft", saving(std::mem_fn(&Game::save))}, {"nlohmann::json by hand", saving(&save_by_hand)}});
    bench::compare({.title = "against a JSON document: load 100,000 entities", .unit = "ms", .scale = 1e3, .passes = 3},
                   {{"Kitloft", loading(std::mem_fn(&Game::save), std::mem_fn(&Game::load))},
                    {"nlohmann::json by hand", loading(&save_by_hand, &load_by_hand)}});
}

/// A line of Linux's account of this process; 0 on other systems.
long status_kib(std::string_view key) {
    std::ifstream status{"/proc/self/status"};
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(key)) return std::atol(line.c_str() + key.size());
    }
    return 0;
}

/// The time for each entity, and by how much the resident memory rose at its peak.
template <class Work>
std::string measure(std::size_t entities, Work work) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    std::ofstream{"/proc/self/clear_refs"} << "5";  // Resets the peak.
    const long before = status_kib("VmRSS:");
    const double seconds = bench::seconds(work);
    return std::to_string(static_cast<long>(seconds * 1e3)) + " ms (" +
           std::to_string(static_cast<long>(seconds * 1e9 / static_cast<double>(entities))) + " ns each), peak +" +
           std::to_string((status_kib("VmHWM:") - before) / 1024) + " MiB";
}

void report_scale(const std::string& title, std::size_t entities, bool sprites) {
    if (!bench::selected(title)) return;
    Game game{entities, sprites};
    World into;
    const std::string saving = measure(entities, [&] { game.save(); });
    const std::string loading = measure(entities, [&] { game.load(into); });
    if (total_health(into) != total_health(game.world)) std::exit(1);
    bench::report(title, "file " + std::to_string(std::filesystem::file_size(game.path) >> 20U) + " MiB; save " +
                             saving + "; load " + loading);
}

void compare_holders() {
    Game game{100'000, true};
    std::vector<Snapshot> history(20);
    for (Snapshot& snapshot : history) game.world.snapshot(snapshot);
    const AssetId first = game.assets.list().front().id;
    const auto timed = [](auto ask) {
        return [ask] {
            bench::Sample sample;
            sample.cost = bench::seconds([&] { sample.checksum = ask().field_handles; });
            return sample;
        };
    };
    bench::compare({.title = "who holds, among 100,000 sprites and 20 snapshots", .unit = "ms", .scale = 1e3},
                   {{"one asset", timed([&] { return *who_holds(first, game.assets, game.schema, {&game.world}); })},
                    {"a table of all 1,000", timed([&] {
                         return list_holders(game.assets, game.schema, {&game.world}, {.most_fields = 0}).front();
                     })}});
}

}  // namespace

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    compare_with_hand_written();
    report_scale("scale: 100,000 entities of five fields", 100'000, false);
    report_scale("scale: 1,000,000 entities of five fields", 1'000'000, false);
    report_scale("scale: 100,000 sprites", 100'000, true);
    report_scale("scale: 1,000,000 sprites", 1'000'000, true);
    compare_holders();
}
