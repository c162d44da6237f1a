#include "fuzz/targets.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media.hpp>
#include <kitloft/save.hpp>

#include "assets/paths.hpp"
#include "fuzz/library.hpp"
#include "pack/cooked_faults.hpp"
#include "reflect/fuzz_saved_game.hpp"
#include "save/scenes/instance.hpp"

namespace fuzz {
namespace {

struct Gadget {
    static constexpr auto in_snapshots = InSnapshots::copy;

    int count = 1;
    std::vector<Entity> wires{};
    Handle<Scene> makes{};
    std::map<std::string, int> prices{};
    std::unordered_map<Entity, std::vector<std::uint8_t>> signals{};
    std::set<int> gears{};
    std::pair<int, Entity> plug{};
    std::variant<std::monostate, float, Entity, std::vector<std::string>> mode{};
    std::vector<std::uint8_t> bytes{};
};

struct Feeds {
    int amount = 0;
    Entity through{};
};

struct BoltedTo {
    static constexpr auto targets = Targets::one;
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};

Schema gadget_schema() {
    Schema schema;
    schema.alternatives<decltype(Gadget::mode)>({"off", "speed", "follow", "say"});
    schema.component<Gadget>("Gadget")
        .field("count", &Gadget::count, {.was = {"number"}})
        .field("wires", &Gadget::wires)
        .field("makes", &Gadget::makes)
        .field("prices", &Gadget::prices)
        .field("signals", &Gadget::signals)
        .field("gears", &Gadget::gears)
        .field("plug", &Gadget::plug)
        .field("mode", &Gadget::mode)
        .field("bytes", &Gadget::bytes)
        .migrate(2, [](SavedFields& old, Gadget& gadget) {
            return old.has("amount") ? old.read("amount", gadget.count) : Result<void>{};
        });
    schema.relation<Feeds>("Feeds").field("amount", &Feeds::amount).field("through", &Feeds::through);
    schema.relation<BoltedTo>("BoltedTo");
    return schema;
}

constexpr std::string_view cart_scene =
    R"({"kitloft_scene": 2, "id": "cart", "relations": {"Feeds": ["wheel", "#1"], "BoltedTo": "wheel"},
    "components": {"Sprite": {"image": "a.png"}, "Gadget": {"wires": ["wheel", "."]}},
    "children": [{"id": "wheel", "components": {"Gadget": {"count": 4}}, "children": [{}]}]})";

/// The input is an edit to a file of which there is an instance, and is then instantiated anew, written and read again.
Outcome scene(std::string_view input) {
    static const Schema schema = gadget_schema();
    Library library;
    Assets& assets = library.assets();
    add_scene_loader(assets, schema, {.limit_entities = 1000});
    library.write("a.scene.json", cart_scene);
    library.write("input.scene.json", input);
    World world;
    const Entity edited = spawn_scene(world, assets.load_now<Scene>("a.scene.json"));

    return library.load<Scene>("input.scene.json", [&](const Scene& loaded) -> std::string {
        const std::size_t size = loaded.size();
        world.get<detail::SceneInstance>(edited).scene = assets.load<Scene>("input.scene.json");
        update_scenes(world);
        if (world.size() != size) return "an updated instance has other entities than its file";
        world.clear();

        const Entity root = spawn_scene(world, assets.load<Scene>("input.scene.json"));
        if (world.size() != size) return "an instance has other entities than its file";
        const Result<std::string> text = encode_scene(world, schema, root, "input.scene.json");
        if (!text) return text.error().code == ErrorCode::over_limit ? "" : text.error().message;
        library.write("written.scene.json", *text);
        const Handle<Scene> again = assets.load_now<Scene>("written.scene.json");
        // The input may name that file too.
        if (!again.ready() && again.error()->code == ErrorCode::cycle) return {};
        if (!again.ready()) return "what was written does not load: " + again.error()->message;
        return again->size() == size ? "" : "what was written has other entities";
    });
}

Outcome saved_game(std::string_view input) {
    static const Schema schema = gadget_schema();
    const reflect_test::Verdict verdict = reflect_test::try_saved_game(input, schema);
    return {verdict.accepted, verdict.fault};
}

Outcome cooked(std::string_view input) {
    const std::optional<std::string> fault = support::cooked_fault(input);
    return {fault.has_value(), fault.value_or("")};
}

/// Whether a source may be given this path: it must have no way out, and only one spelling.
bool stays_inside(const std::string& path) {
    const std::string parts = '/' + path + '/';
    for (const std::string_view never : {"/../", "/./", "//", "\\"}) {
        if (!path.empty() && parts.find(never) != std::string::npos) return false;
    }
    return path.find('\0') == std::string::npos && !detail::is_absolute(path);
}

Outcome paths(std::string_view input) {
    const std::string normal = detail::normalise(input);
    if (detail::normalise(normal) != normal) return {false, "normalising twice changes a path"};
    if (!detail::refuse_path(normal) && !stays_inside(normal)) return {false, "a path that leads out is not refused"};

    Library library;
    for (const char* path : {"s/a.txt", "s/Deep/B.txt", "C#4.txt", "twin.txt", "TWIN.txt", "\xc3\xa9t\xc3\xa9.txt"}) {
        library.write(path, path);
    }
    Assets& assets = library.assets();
    assets.add_loader<std::string>([&](LoadContext& in) -> Result<std::string> {
        static_cast<void>(in.read(in.resolve(input)));
        return in.path();
    });
    static_cast<void>(assets.files(input));
    if (assets.load<std::string>(input) != assets.load<std::string>(detail::path_identity(normal))) {
        return {false, "two spellings of a path give two assets"};
    }
    return library.load<std::string>(input, [&](const std::string& found) {
        return detail::fold_path(found) == detail::fold_path(normal) ? "" : "a path found another file, " + found;
    });
}

}  // namespace

std::span<const Target> targets() {
    static const std::vector<Target> all = [] {
        std::vector<Target> list{{"scene", scene},  {"save", saved_game}, {"copy", copied_entities},
                                 {"delta", deltas}, {"cooked", cooked},   {"replay", replay},
                                 {"sound", sound},  {"paths", paths},     {"theme", theme}};
        for (const auto more :
             {media_targets, model_targets, map_targets, sheet_targets, stream_targets, effects_targets}) {
            for (const Target& target : more()) list.push_back(target);
        }
        return list;
    }();
    return all;
}

}  // namespace fuzz
