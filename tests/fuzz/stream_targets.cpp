#include <algorithm>
#include <string>
#include <vector>

#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>
#include <kitloft/stream.hpp>

#include "fuzz/library.hpp"
#include "stream/region_memory.hpp"

namespace fuzz {
namespace {

struct Chest {
    static constexpr auto in_snapshots = InSnapshots::copy;

    int coins = 1;
    Entity guard{};
    std::vector<std::string> notes{};
};

struct Tethered {
    int length = 0;
};

struct Conjured {
    static constexpr auto targets = Targets::one;
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};

Schema chest_schema() {
    Schema schema;
    describe_streaming(schema);
    schema.component<Chest>("Chest")
        .field("coins", &Chest::coins)
        .field("guard", &Chest::guard)
        .field("notes", &Chest::notes);
    schema.relation<Tethered>("Tethered").field("length", &Tethered::length);
    schema.relation<Conjured>("Conjured");
    return schema;
}

/// A game that streams "input.world.json", and has one scene.
struct Camp {
    explicit Camp(std::string_view world_file) {
        add_scene_loader(library.assets(), schema());
        library.write("camp.scene.json", R"({"kitloft_scene": 2, "children": [
            {"id": "chest", "components": {"Transform": {"position": [1, 1]}, "Chest": {"guard": "guard"}}},
            {"id": "guard", "components": {"Transform": {"position": [2, 2]}, "Sprite": {"image": "a.png"}},
             "relations": {"Tethered": "chest"}, "children": [{"id": "lamp", "components": {"Transform": {}}}]},
            {"id": "coin", "components": {"Transform": {"position": [3, 3]}}}]})");
        library.write("input.world.json", world_file);
        stream_world(world, library.assets(), schema(), "input.world.json", {.log = {.level = LogLevel::off}});
    }

    static const Schema& schema() {
        static const Schema described = chest_schema();
        return described;
    }

    void go_to(glm::vec3 position) {
        // A record may name the player, which can then be despawned along with its region's entities.
        if (!world.alive(player)) player = world.spawn(StreamAnchor{.radius = 1});
        world.add(player, Transform{glm::vec2{position}});
        world.add(player, Transform3d{position});
        wait_for_regions(world);
    }

    [[nodiscard]] RegionInfo first_region() const { return list_regions(world).regions.front(); }

    Library library;
    World world;
    Entity player;
};

std::string fault_in_places(Camp& camp, const SceneWorld& listed) {
    const RegionList list = list_regions(camp.world);
    if (list.regions.size() > listed.regions.size() || list.regions.empty() != listed.regions.empty())
        return "streaming has other regions than the file: " + list.error;
    for (std::size_t index = 0; index < std::min<std::size_t>(list.regions.size(), 3); ++index) {
        const RegionInfo& region = list.regions[index];
        if (glm::min(region.low, region.high) != region.low) return "a region's bounds are inside out";
        camp.go_to(glm::clamp(glm::vec3{0}, region.low, region.high));
        const RegionState state = list_regions(camp.world).regions[index].state;
        if (state != RegionState::awake && state != RegionState::failed) return "a region sleeps under an anchor";
    }
    return {};
}

Outcome scene_world(std::string_view input) {
    Camp camp{input};
    camp.go_to({0, 0, 0});
    return camp.library.load<SceneWorld>("input.world.json",
                                         [&](const SceneWorld& listed) { return fault_in_places(camp, listed); });
}

std::vector<std::string> records_in(const World& world) {
    std::vector<std::string> texts;
    world.query<const detail::RegionMemory>().include_disabled().each([&](const detail::RegionMemory& memory) {
        for (const detail::RegionRecord& record : memory.records) texts.push_back(*record.read());
    });
    return texts;
}

/// The input is what a region remembers, with a form feed between records. The region is woken, put to sleep, saved,
/// loaded and woken again.
Outcome region_records(std::string_view input) {
    constexpr glm::vec3 inside{5, 5, 0};
    constexpr glm::vec3 far_off{900, 900, 0};
    Camp camp{R"({"kitloft_world": 1, "regions": [{"scene": "camp.scene.json", "position": [0, 0], "size": [9, 9]}]})"};
    camp.go_to(inside);
    camp.world.despawn(find_streamed(camp.world, "camp.scene.json", "coin"));
    camp.go_to(far_off);
    camp.world.query<detail::RegionMemory>().include_disabled().each([&](detail::RegionMemory& memory) {
        memory.records.clear();
        for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
            end = input.find('\f', start);
            memory.records.emplace_back(std::string{input.substr(start, end - start)});
        }
    });
    const std::vector<std::string> given = records_in(camp.world);
    if (given.empty()) return {false, "the region had no memory to replace"};

    camp.go_to(inside);
    if (const RegionInfo woken = camp.first_region(); woken.state != RegionState::awake) {
        if (woken.state != RegionState::failed || woken.error.empty()) return {false, "a failure has no message"};
        if (woken.entities != 0) return {false, "a region that failed has entities"};
        return {false, records_in(camp.world) == given ? "" : "a region that failed has lost what it remembered"};
    }

    camp.go_to(far_off);
    const Result<std::string> saved = encode_world(camp.world, Camp::schema());
    if (!saved) return {true, "it cannot be saved: " + saved.error().message};
    if (const Result<void> loaded = decode_world(camp.world, Camp::schema(), camp.library.assets(), *saved); !loaded)
        return {true, "what was saved does not load: " + loaded.error().message};
    camp.go_to(inside);
    if (const RegionInfo again = camp.first_region(); again.state != RegionState::awake)
        return {true, "it does not wake from its own records: " + again.error};
    const std::size_t entities = camp.world.size();
    camp.go_to(far_off);
    camp.go_to(inside);
    return {true, camp.world.size() == entities ? "" : "sleeping has doubled or lost an entity"};
}

}  // namespace

std::vector<Target> stream_targets() {
    return {{"scene_world", scene_world}, {"records", region_records}};
}

}  // namespace fuzz
