#pragma once

// A small game for the tests and fuzz targets of copies and deltas. It has entities in every kind of place.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/reflect.hpp>

namespace caravan {

using namespace kitloft;

struct Banner {};
struct BannerSettings {
    int size = 12;
    friend bool operator==(BannerSettings, BannerSettings) = default;
};

struct Spot {
    float x = 0;
    float y = 0;
    int undescribed = 0;
};

enum class Gait : std::int8_t { walk, trot, asleep = -1 };

struct Rider {
    using required = Requires<Spot>;

    Gait gait = Gait::walk;
    Entity mount{};
    bool armed = false;
    std::int64_t debt = 0;
    std::uint8_t age = 0;
    double luck = 0;
    Color cloak{};
    Rect reach{};
};

struct Crate {
    std::string label{};
    Gait handling = Gait::walk;
    Entity owner{};
};

struct Wagon {
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::string name{};
    std::vector<Crate> crates{};
    std::map<Entity, int> fares{};
    std::set<Entity> guards{};
    std::optional<Entity> driver{};
    std::pair<int, Entity> hitch{};
    std::variant<std::monostate, float, Entity> goal{};
    Handle<Banner> banner{};
};

struct Tired {
    static constexpr auto storage = Storage::sparse;
    int hours = 0;
};

struct Leader {};

/// Is given a number of its own world's when it is added.
struct Ticket {
    std::uint32_t number = 0;

    static void on_added(World& /*world*/, Entity entity, Ticket& ticket) { ticket.number = 100 + entity.index(); }
};

struct Owes {
    int coins = 0;
    Entity witness{};
};
struct Follows {
    static constexpr auto targets = Targets::one;
};
struct TiedTo {
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};

inline Schema caravan_schema() {
    Schema schema = Schema::make_empty();
    schema.component<Spot>("Spot").field("x", &Spot::x).field("y", &Spot::y);
    schema.enumeration<Gait>({{"walk", Gait::walk}, {"trot", Gait::trot}, {"asleep", Gait::asleep}});
    schema.component<Rider>("Rider")
        .field("gait", &Rider::gait)
        .field("mount", &Rider::mount)
        .field("armed", &Rider::armed)
        .field("debt", &Rider::debt)
        .field("age", &Rider::age)
        .field("luck", &Rider::luck)
        .field("cloak", &Rider::cloak)
        .field("reach", &Rider::reach);
    schema.record<Crate>()
        .field("label", &Crate::label)
        .field("handling", &Crate::handling)
        .field("owner", &Crate::owner);
    schema.settings<Banner, BannerSettings>().field("size", &BannerSettings::size);
    schema.component<Wagon>("Wagon")
        .field("name", &Wagon::name)
        .field("crates", &Wagon::crates)
        .field("fares", &Wagon::fares)
        .field("guards", &Wagon::guards)
        .field("driver", &Wagon::driver)
        .field("hitch", &Wagon::hitch)
        .field("goal", &Wagon::goal)
        .field("banner", &Wagon::banner);
    schema.component<Tired>("Tired").field("hours", &Tired::hours);
    schema.component<Leader>("Leader");
    schema.component<Ticket>("Ticket").field("number", &Ticket::number);
    schema.relation<Owes>("Owes").field("coins", &Owes::coins).field("witness", &Owes::witness);
    schema.relation<Follows>("Follows");
    schema.relation<TiedTo>("TiedTo");
    return schema;
}

/// Has no files, so its handles fail to load, but keep their paths and settings.
class QuietAssets : public Assets {
public:
    QuietAssets() : Assets({.workers = 0, .log = {.level = LogLevel::off}}) {}
};

/// A wagon with two children, the second of which is disabled, and a stranger that is outside that tree.
struct Party {
    Entity wagon{};
    Entity rider{};
    Entity horse{};
    Entity stranger{};

    [[nodiscard]] std::vector<Entity> tree() const { return {wagon, rider, horse}; }
};

inline Party spawn_party(World& world, Assets& assets) {
    const Entity stranger = world.spawn(Spot{9, 9});
    const Entity horse = world.spawn(Spot{1, 2}, Tired{3});
    const Entity rider =
        world.spawn(Rider{Gait::asleep, horse, true, -70000, 200, 0.1, {1, 2, 3, 4}, {1, 2, 3, 4}}, Leader{});
    const Entity wagon =
        world.spawn(Wagon{.name = "Olá\n\xff",
                          .crates = {{"salt", Gait::trot, rider}, {"silk", Gait::walk, stranger}},
                          .fares = {{rider, 5}, {horse, 6}},
                          .guards = {horse},
                          .driver = rider,
                          .hitch = {2, horse},
                          .goal = rider,
                          .banner = assets.load<Banner>("flag.png", {.settings = BannerSettings{24}})});
    world.set_parent(rider, wagon);
    world.set_parent(horse, wagon);
    world.set_enabled(horse, false);
    world.relate(rider, horse, Owes{3, wagon});
    world.relate(wagon, horse, Owes{4});
    world.relate(rider, stranger, Owes{5});
    world.relate<Follows>(horse, rider);
    world.relate<TiedTo>(horse, wagon);
    return {wagon, rider, horse, stranger};
}

}  // namespace caravan
