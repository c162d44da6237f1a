// A streamed game and one in which everything stays loaded are given the same random edits, and must end alike.

#include <algorithm>
#include <map>
#include <random>
#include <sstream>

#include "land.hpp"

namespace land {
namespace {

constexpr int regions_across = 4;
constexpr int side = regions_across * 100;

/// Names an entity alike in both games.
struct Serial {
    int number = 0;
};

Schema schema_with_serials() {
    Schema schema = make_schema();
    schema.component<Serial>("Serial").field("number", &Serial::number);
    return schema;
}

void write_numbered_maps(Files& files) {
    files.write("prefabs/guard.scene.json", R"({"kitloft_scene": 1, "components": {"Guard": {"watches": "lamp"}},
        "children": [{"id": "lamp", "components": {"Transform": {"position": [3, 0]}, "Lit": {}, "Serial": {}}}]})");
    for (int region = 0; region < regions_across * regions_across; ++region) {
        const auto serial = [region](const char* name, int id) {
            return property(name, "int", std::to_string(10 * region + id));
        };
        files.write(map_name(region % regions_across, region / regions_across),
                    map_of(object(1, "Coin", 10, 20, serial("Serial.number", 1) + property("Owes", "object", "2")) +
                           object(2, "Crate", 30, 40, serial("Serial.number", 2)) +
                           object(3, "Guard", 50, 60, serial("Serial.number", 3) + serial("lamp/Serial.number", 4))));
    }
}

/// Those that are awake.
std::map<int, Entity> by_serial(const World& world) {
    std::map<int, Entity> found;
    world.query<const Serial>().include_disabled().each([&](Entity entity, const Serial& serial) {
        if (is_asleep(world, entity)) return;
        EXPECT_TRUE(found.emplace(serial.number, entity).second) << serial.number << " is doubled";
    });
    return found;
}

std::string name_of(const World& world, Entity entity) {
    if (const auto* serial = world.find<Serial>(entity)) return std::to_string(serial->number);
    return world.alive(entity) ? "unnamed" : "none";
}

void describe_references(const World& world, Entity entity, std::ostream& line) {
    if (const auto* guard = world.find<Guard>(entity)) line << " watches " << name_of(world, guard->watches);
    if (const Entity prey = world.target<Hunts>(entity)) line << " hunts " << name_of(world, prey);
    std::map<std::string, int> sorted;
    if (const auto* grudges = world.find<Grudges>(entity)) {
        for (const auto& [foe, reason] : grudges->against) {
            if (world.alive(foe)) sorted[" resents " + name_of(world, foe)] = reason;
        }
    }
    for (const Entity owed : world.targets<Owes>(entity))
        sorted[" owes " + name_of(world, owed)] = world.find_relation<Owes>(entity, owed)->coins;
    for (const auto& [reference, number] : sorted) line << reference << " " << number;
}

std::vector<std::string> describe_all(const World& world) {
    std::vector<std::string> lines;
    for (const auto& [serial, entity] : by_serial(world)) {
        std::ostringstream line;
        const auto& transform = world.get<Transform>(entity);
        line << serial << " at " << transform.position.x << "," << transform.position.y << " under "
             << name_of(world, world.parent(entity)) << (world.enabled_self(entity) ? "" : " disabled")
             << (world.has<Lit>(entity) ? " lit" : "");
        if (const auto* coin = world.find<Coin>(entity)) line << " coin " << coin->worth;
        if (const auto* crate = world.find<Crate>(entity)) line << " crate " << crate->weight << " " << crate->label;
        describe_references(world, entity, line);
        lines.push_back(line.str());
    }
    std::string suspects = "suspects";
    for (const Entity suspect : world.get_resource<Quest>().suspects) suspects += " " + name_of(world, suspect);
    lines.push_back(suspects);
    return lines;
}

struct Edit {
    unsigned kind;
    int subject;
    int other;
    int number;
    glm::vec2 place;

    void apply(World& world) const {
        const std::map<int, Entity> awake = by_serial(world);
        const Entity entity = awake.at(subject);
        const Entity target = awake.at(other);
        // A child's position is local, so one that changes its parent is also put somewhere.
        const auto put = [&](glm::vec2 position) { world.get<Transform>(entity).position = position; };
        switch (kind) {
            case 0:
                world.despawn(entity);
                break;
            case 1:
            case 2:
                if (!world.parent(entity)) put(place);
                break;
            case 3:
                world.add(entity, Crate{number, "label " + std::to_string(number)});
                break;
            case 4:
                if (!world.remove<Lit>(entity)) world.add<Lit>(entity);
                break;
            case 5:
                world.add(entity, Guard{.watches = target});
                break;
            case 6:
                if (!world.unrelate<Owes>(entity, target)) world.relate(entity, target, Owes{number});
                break;
            case 7:
                if (world.set_parent(entity, target)) put({1, 1});
                break;
            case 8:
                world.set_parent(entity, {});
                put(place);
                break;
            case 9:
                world.set_enabled(entity, !world.enabled_self(entity));
                break;
            case 10:
                world.get_resource<Quest>().suspects.push_back(entity);
                break;
            case 11:
                world.unrelate_all<Owes>(entity);
                world.remove<Coin, Crate, Guard>(entity);
                break;
            case 12:
                world.relate<Hunts>(entity, target);
                break;
            case 13:
                if (!world.has<Grudges>(entity)) world.add<Grudges>(entity);
                world.get<Grudges>(entity).against[target] = number;
                break;
            case 14:
                world.add<KeepsId>(entity);
                break;
            case 15:
                if (!world.remove<Streamed>(entity)) world.add<Streamed>(entity);
                break;
            case 16:
                if (!world.parent(entity)) put(place * 2.0F - side / 2.0F);
                break;
            default:
                world.spawn(Transform{place}, Serial{number}, Coin{number}, Guard{.watches = target}, Streamed{});
        }
    }
};

class Wandering {
public:
    explicit Wandering(unsigned seed) : random_(seed) {
        write_numbered_maps(files_);
        whole_ = std::make_unique<Game>(files_, GameOptions{.radius = 2 * side, .schema = schema_with_serials()});
        whole_->visit(0);
        start_streamed_game();
        for (Game* game : {whole_.get(), streamed_.get()}) game->world.set_resource(Quest{});
    }

    void take_turn() {
        const unsigned choice = below(100);
        if (choice < 3) {
            streamed_->move_to(anywhere());
        } else if (choice < 5) {
            const std::string saved = streamed_->save();
            if (choice == 3) start_streamed_game();
            streamed_->load(saved);
        } else if (choice < 6) {
            const Result<Snapshot> snapshot = streamed_->world.snapshot();
            ASSERT_TRUE(snapshot);
            streamed_->step(3);
            streamed_->world.restore(*snapshot);
        } else if (choice < 8) {
            patch_prefab();
        } else if (choice < 9) {
            World moved = std::move(streamed_->world);
            streamed_->world = std::move(moved);
        } else if (choice < 10) {
            stream_world(streamed_->world, streamed_->assets, streamed_->schema, "row.world", any_options());
        } else if (choice < 50) {
            edit();
        } else {
            const glm::vec2 stride = anywhere() / 8.0F - side / 16.0F;
            streamed_->move_to(glm::clamp(streamed_->position(streamed_->player) + stride, 0.0F, float{side}));
            streamed_->step();
        }
    }

    void expect_same_state() {
        streamed_->world.get<StreamAnchor>(streamed_->player).radius = 2 * side;
        streamed_->visit(0);
        EXPECT_EQ(describe_all(streamed_->world), describe_all(whole_->world));
        EXPECT_EQ(streamed_->world.size(), whole_->world.size());
        EXPECT_THAT(streamed_->log, testing::IsEmpty());
        EXPECT_GT(edits_, 50);
    }

private:
    unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
    glm::vec2 anywhere() {
        const auto x = static_cast<float>(below(side));
        return {x, static_cast<float>(below(side))};
    }

    StreamOptions any_options() { return {.entities_per_step = 1 + below(6), .remembered_budget_bytes = below(2000)}; }

    void start_streamed_game() {
        streamed_ = std::make_unique<Game>(
            files_, GameOptions{.stream = any_options(), .radius = 40, .schema = schema_with_serials()});
        if (below(4) == 0) streamed_->world.check_references();
    }

    /// Changes the file, and so every awake region's entities, in a way that is not compared.
    void patch_prefab() {
        files_.write("prefabs/coin.scene.json",
                     R"({"kitloft_scene": 1, "components": {"Coin": {}, "Sprite": {"layer": )" +
                         std::to_string(below(100)) + "}}}");
        streamed_->assets.reload_changed();
    }

    void edit() {
        const std::map<int, Entity> awake = by_serial(streamed_->world);
        if (awake.empty()) return;
        const auto any_awake = [&] { return std::next(awake.begin(), below(awake.size()))->first; };
        const Edit edit{below(19), any_awake(), any_awake(), 1000 + ++edits_, anywhere()};
        edit.apply(streamed_->world);
        edit.apply(whole_->world);
    }

    std::mt19937 random_;
    Files files_{regions_across, regions_across};
    std::unique_ptr<Game> whole_;
    std::unique_ptr<Game> streamed_;
    int edits_ = 0;
};

class StreamProperty : public testing::TestWithParam<unsigned> {};

TEST_P(StreamProperty, WanderingEditingTeleportingSavingAndLoadingEndsAsIfEverythingHadStayedLoaded) {
    Wandering wandering{GetParam()};
    for (int turn = 0; turn < 500 && !HasFailure(); ++turn) wandering.take_turn();
    wandering.expect_same_state();
}

INSTANTIATE_TEST_SUITE_P(Seeds, StreamProperty, testing::Range(1U, 9U));

}  // namespace
}  // namespace land
