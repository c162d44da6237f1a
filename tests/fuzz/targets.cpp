#include "fuzz/targets.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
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
#include "pack/cooked_faults.hpp"
#include "reflect/fuzz_saved_game.hpp"
#include "save/scenes/instance.hpp"
#include "support/model_faults.hpp"

namespace fuzz {
namespace {

using namespace kitloft;

/// Small limits, so that an input within them is quick and one that takes much memory is a fault.
constexpr FormatLimits limits{.image_side_pixels = 256, .map_cells = 1U << 16U, .model_bytes = 1U << 20U};

/// An `Assets` with no threads, and the files that the seeds refer to.
class Library {
public:
    Library() : assets_{{.workers = 0, .log = {.level = LogLevel::off}}} {
        add_format_loaders(assets_, limits);
        if (!assets_.mount(std::shared_ptr<Source>{files_})) std::abort();
        picture_ = assets_.insert("a.png", Image::filled(64, 64));
        files_->write("a.mtl", "newmtl red\nKd 1 0 0\nmap_Kd -s 2 2 a.png\nnewmtl glass\nd 0.5\n");
        files_->write("a.tsx", R"(<tileset name="a" tilewidth="16" tileheight="16" tilecount="16" columns="4">
                                  <image source="a.png" width="64" height="64"/></tileset>)");
        files_->write("a.tx", R"(<template><tileset firstgid="1" source="a.tsx"/>
                                 <object gid="2" width="16" height="16"/></template>)");
    }

    /// The copy has no spare room, so that reading past its end is caught.
    void write(std::string_view path, std::string_view input) {
        files_->write(path, SharedBytes::own(std::vector<char>{input.begin(), input.end()}));
    }

    template <class T, class Check>
    Outcome load(std::string_view path, Check fault_in) {
        const Handle<T> asset = assets_.load_now<T>(path);
        if (asset.ready()) return {true, fault_in(*asset)};
        if (asset.error() == nullptr || asset.error()->message.empty()) return {false, "a failure has no message"};
        // An exception is caught and reported, but means that a check is missing. The words must come straight after
        // the path, since other messages quote the input.
        const bool threw =
            asset.error()->message.starts_with(std::string{asset.path()} + ": loading threw an exception");
        return {false, threw ? asset.error()->message : ""};
    }

    Assets& assets() { return assets_; }

private:
    std::shared_ptr<MemorySource> files_ = std::make_shared<MemorySource>();
    Assets assets_;
    Handle<Image> picture_;
};

Outcome load_model(std::string_view path, std::string_view input) {
    Library library;
    library.write(path, input);
    return library.load<Model>(path, [&](const Model& model) {
        std::string fault = support::model_fault(model);
        if (!fault.empty() || model.nodes.empty()) return fault;
        return library.load<Model>(std::string{path} + '#' + model.nodes.back().name, support::model_fault).fault;
    });
}

Outcome image(std::string_view input) {
    Library library;
    library.write("input.tga", input);
    return library.load<Image>("input.tga", [](const Image& loaded) {
        const bool whole =
            loaded.width > 0 && std::ssize(loaded.pixels) == std::ptrdiff_t{loaded.width} * loaded.height;
        return std::string{whole ? "" : "the pixels do not fill the picture"};
    });
}

Outcome obj(std::string_view input) {
    return load_model("input.obj", input);
}

Outcome gltf(std::string_view input) {
    return load_model("input.gltf", input);
}

Outcome mtl(std::string_view input) {
    Library library;
    library.write("input.mtl", input);
    library.write("a.obj",
                  "mtllib input.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\n"
                  "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3 2 1\n");
    return library.load<Model>("a.obj", support::model_fault);
}

/// Asks what a renderer would, so that the sanitizers see the loaded numbers in use.
std::string map_fault(const TileMap& map) {
    const CellRange seen = map.cells_over(map.bounds());
    static_cast<void>(map.cell_at(map.to_pixels({map.cell_box(seen.left, seen.top).x, 0})));
    for (const MapLayer& layer : map.layers) {
        for (const TileBlock& block : layer.cells.blocks()) {
            if (std::ssize(block.cells) != std::ptrdiff_t{block.range.width()} * block.range.height()) {
                return "a block's cells do not fill its range";
            }
            for (const TileCell cell : block.cells) {
                const Tileset* tileset = map.find_tileset(cell);
                if (tileset != nullptr) static_cast<void>(tileset->picture(cell.gid() - tileset->first_gid, 1.25));
            }
        }
    }
    return {};
}

Outcome tiled(std::string_view input) {
    Library library;
    library.write("input.xml", input);
    Outcome outcome = library.load<TileMap>("input.xml", map_fault);
    if (outcome.accepted || !outcome.fault.empty()) return outcome;
    return library.load<Tileset>("input.xml", [](const Tileset& tileset) {
        for (const Tile& tile : tileset.tiles) static_cast<void>(tileset.picture(tile.id, 1.25));
        return std::string{};
    });
}

std::string sheet_fault(const SpriteSheet& sheet) {
    if (sheet.frames.empty()) return "a sheet has no frames";
    std::vector<SheetTag> tags = sheet.tags;
    tags.push_back(sheet.main_tag);
    for (const SheetTag& tag : tags) {
        if (tag.first < 0 || tag.last < tag.first || tag.last >= std::ssize(sheet.frames))
            return "a tag is out of range";
        for (const double seconds : {0.0, 0.35, sheet.seconds(tag), 1e9}) {
            const int frame = sheet.position_at(tag, seconds).frame;
            if (frame < tag.first || frame > tag.last) return "a tag plays a frame outside it";
        }
    }
    return {};
}

Outcome aseprite(std::string_view input) {
    Library library;
    library.write("input.json", input);
    return library.load<SpriteSheet>("input.json", [&](const SpriteSheet& sheet) {
        std::string fault = sheet_fault(sheet);
        if (!fault.empty() || sheet.tags.empty()) return fault;
        return library.load<SpriteSheet>("input.json#" + sheet.tags.back().name, sheet_fault).fault;
    });
}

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
    static constexpr auto all = std::to_array<Target>({{"image", image},
                                                       {"obj", obj},
                                                       {"mtl", mtl},
                                                       {"gltf", gltf},
                                                       {"tiled", tiled},
                                                       {"aseprite", aseprite},
                                                       {"scene", scene},
                                                       {"save", saved_game},
                                                       {"copy", copied_entities},
                                                       {"delta", deltas},
                                                       {"cooked", cooked},
                                                       {"replay", replay},
                                                       {"sound", sound},
                                                       {"paths", paths}});
    return all;
}

}  // namespace fuzz
