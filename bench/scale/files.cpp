// Large maps, models and sprite sheets, from bytes in memory to a ready asset.

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media.hpp>
#include <kitloft/scene/level.hpp>

#include "growth.hpp"

using namespace kitloft;

namespace scale {
namespace {

using std::size_t;
using std::to_string;

struct Files {
    Files() {
        static_cast<void>(assets.mount(source));
        add_format_loaders(assets);
        source->write("tiles.png", SharedBytes::own(*encode_png(Image::filled(64, 64))));
    }

    std::shared_ptr<MemorySource> source = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0}};
};

/// `write` gives the file's text, having written any others, and `count` finds the items in the asset.
template <class Asset>
void file_row(const std::string& title, size_t usual, const char* name,
              const std::function<std::string(size_t, MemorySource&)>& write, size_t (*count)(const Asset&)) {
    growth(title, usual, [&](size_t items, const Measure& measure) {
        Files files;
        files.source->write(name, write(items, *files.source));
        measure([&] { return count(*files.assets.load_now<Asset>(name)); });
    });
}

/// Loads each of the parts "p0", "p1" and so on of one file.
template <class Part>
void parts_row(const std::string& title, const std::string& name, std::string (*write)(size_t, MemorySource&)) {
    growth(title, 300, [&](size_t items, const Measure& measure) {
        Files files;
        files.source->write(name, write(items, *files.source));
        measure([&] {
            size_t ready = 0;
            for (size_t at = 0; at < items; ++at) {
                ready += files.assets.load_now<Part>(name + "#p" + to_string(at)).ready() ? 1 : 0;
            }
            return ready;
        });
    });
}

constexpr size_t map_width = 500;

std::string tmx(size_t height, const std::string& body, bool infinite = false) {
    return R"(<map orientation="orthogonal" width="500" tilewidth="16" tileheight="16" height=")" + to_string(height) +
           "\" infinite=\"" + (infinite ? '1' : '0') +
           R"("><tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="16" columns="4">)"
           R"(<image source="tiles.png" width="64" height="64"/></tileset>)" +
           body + "</map>";
}

std::string tmj(size_t height, const std::string& layers) {
    return R"({"type":"map","orientation":"orthogonal","width":500,"tilewidth":16,"tileheight":16,"height":)" +
           to_string(height) +
           R"(,"tilesets":[{"firstgid":1,"name":"t","image":"tiles.png","tilewidth":16,"tileheight":16,)"
           R"("tilecount":16,"columns":4}],"layers":[)" +
           layers + "]}";
}

std::string cells(size_t count) {
    return repeated(count / 4, "1,12,3,4", ",");
}

std::string tmx_layer(size_t height) {
    return R"(<layer name="l@" width="500" height=")" + to_string(height) + R"("><data encoding="csv">)" +
           cells(height * map_width) + "</data></layer>";
}

std::string tmj_layer(size_t height) {
    return R"({"type":"tilelayer","name":"l@","width":500,"height":)" + to_string(height) + R"(,"data":[)" +
           cells(height * map_width) + "]}";
}

std::string tmx_objects(size_t count, MemorySource& /*source*/) {
    return tmx(1, "<objectgroup>" +
                      repeated(count, R"(<object id="1@" name="o@" type="coin" gid="2" x="@" y="8"><properties>)"
                                      R"(<property name="next" type="object" value="1@"/></properties></object>)") +
                      "</objectgroup>");
}

void map_rows() {
    const auto map_cells = [](const TileMap& map) { return static_cast<size_t>(map.width) * map.height; };
    const auto layers = [](const TileMap& map) { return map.layers.size(); };
    const auto objects = [](const TileMap& map) { return map.layers.front().objects.size(); };
    const auto row = file_row<TileMap>;
    row(
        "map: cells, TMX", 250'000, "m.tmx",
        [](size_t n, auto&) { return tmx(n / map_width, tmx_layer(n / map_width)); }, map_cells);
    row(
        "map: cells, JSON", 250'000, "m.tmj",
        [](size_t n, auto&) { return tmj(n / map_width, tmj_layer(n / map_width)); }, map_cells);
    row("map: layers, TMX", 200, "m.tmx", [](size_t n, auto&) { return tmx(2, repeated(n, tmx_layer(2))); }, layers);
    row(
        "map: layers, JSON", 200, "m.tmj", [](size_t n, auto&) { return tmj(2, repeated(n, tmj_layer(2), ",")); },
        layers);
    row("map: objects, TMX", 5000, "m.tmx", tmx_objects, objects);
    row(
        "map: objects, JSON", 5000, "m.tmj",
        [](size_t n, auto&) {
            const auto object = R"({"id":1@,"name":"o@","type":"coin","gid":2,"x":@,"y":8,)"
                                R"("properties":[{"name":"next","type":"object","value":1@}]})";
            return tmj(1, R"({"type":"objectgroup","objects":[)" + repeated(n, object, ",") + "]}");
        },
        objects);
    row(
        "map: objects from templates, TMX", 2000, "m.tmx",
        [](size_t n, MemorySource& source) {
            for (size_t at = 0; at < n; ++at) {
                source.write(to_string(at) + ".tx", R"(<template><object width="4" height="4"/></template>)");
            }
            return tmx(1, "<objectgroup>" + repeated(n, R"(<object id="1@" template="@.tx"/>)") + "</objectgroup>");
        },
        objects);
    row(
        "map: chunks on a diagonal, infinite TMX", 500, "m.tmx",
        [](size_t n, auto&) {
            const std::string chunk = R"(<chunk x="@00" y="@00" width="16" height="16">)" + cells(256) + "</chunk>";
            return tmx(1, R"(<layer><data encoding="csv">)" + repeated(n, chunk) + "</data></layer>", true);
        },
        [](const TileMap& map) { return static_cast<size_t>(map.bounds().width) / 1600 + 1; });
    row(
        "map: tiles with their own pictures, TMX", 1000, "m.tmx",
        [](size_t n, MemorySource& source) {
            const SharedBytes picture = SharedBytes::own(*encode_png(Image::filled(2, 2)));
            for (size_t at = 0; at < n; ++at) source.write(to_string(at) + ".png", picture);
            return tmx(1, R"(<tileset firstgid="17" name="c" tilewidth="2" tileheight="2" columns="0">)" +
                              repeated(n, R"(<tile id="@"><image source="@.png"/></tile>)") + "</tileset>");
        },
        [](const TileMap& map) { return map.tilesets.back().tiles.size(); });

    growth("map: objects spawned as entities", 5000, [](size_t items, const Measure& measure) {
        Files files;
        files.source->write("m.tmx", tmx_objects(items, *files.source));
        const Handle<TileMap> map = files.assets.load_now<TileMap>("m.tmx");
        World world;
        measure([&] {
            spawn_level(world, map, {{"coin", [](Entity, const MapObject&) {}}});
            return world.size() - 1;
        });
    });
}

constexpr auto obj_quad = "v @ 0 0\nv @ 1 0\nv @ 1 1\nv @ 0 1\nf -4 -3 -2 -1\n";

std::string obj_objects(size_t count, MemorySource& /*source*/) {
    return repeated(count, std::string{"o p@\n"} + obj_quad);
}

/// A document whose one buffer holds `triangles` that share no vertex.
std::string gltf(size_t triangles, MemorySource& source, const std::string& rest) {
    std::vector<std::array<float, 9>> corners(triangles);
    for (size_t at = 0; at < triangles; ++at) {
        const auto x = static_cast<float>(at);
        corners[at] = {x, 0, 0, x, 1, 0, x, 0, 1};
    }
    const std::string bytes = to_string(triangles * sizeof corners[0]);
    source.write("m.bin", SharedBytes::own(std::move(corners)));
    return R"({"asset":{"version":"2.0"},"buffers":[{"uri":"m.bin","byteLength":)" + bytes +
           R"(}],"bufferViews":[{"buffer":0,"byteLength":)" + bytes +
           R"(}],"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":)" + to_string(3 * triangles) +
           "}]," + rest + "}";
}

std::string gltf_meshes(size_t count, size_t triangles, MemorySource& source) {
    return gltf(triangles, source,
                R"("materials":[)" + repeated(count, R"({"name":"m@"})", ",") + R"(],"meshes":[)" +
                    repeated(count, R"({"name":"p@","primitives":[{"attributes":{"POSITION":0},"material":@}]})", ",") +
                    R"(],"nodes":[)" + repeated(count, R"({"name":"n@","mesh":@})", ",") + R"(],"scenes":[{"nodes":[)" +
                    repeated(count, "@", ",") + "]}]");
}

std::string gltf_small_meshes(size_t count, MemorySource& source) {
    return gltf_meshes(count, 1, source);
}

void model_rows() {
    const auto triangles = [](const Model& model) { return model.triangle_count(); };
    const auto quads = [](const Model& model) { return model.triangle_count() / 2; };
    const auto merged_parts = [](const Model& model) { return model.merged_mesh()->parts.size(); };
    const auto row = file_row<Model>;
    row("model: faces, OBJ", 50'000, "m.obj", [](size_t n, auto&) { return repeated(n, obj_quad); }, quads);
    row(
        "model: smooth faces around one vertex, OBJ", 5000, "m.obj",
        [](size_t n, auto&) {
            return "s 1\nv 0 0 0\n" + repeated(n, "v @ 1 0\nv @ 1 1\nvt @ 0\nf 1/-1 -2/-1 -1/-1\n");
        },
        triangles);
    row(
        "model: corners of one concave face, OBJ", 1000, "m.obj",
        [](size_t n, auto&) {
            std::string face = "v 0 -9 0\nv 999999 -9 0\nf " + to_string(n + 1) + ' ' + to_string(n + 2);
            for (size_t corner = n; corner > 0; --corner) face.append(" ").append(to_string(corner));
            return repeated(n / 2, "v @ 0 0\nv @.5 1 0\n") + face;
        },
        triangles);
    row("model: objects, OBJ", 2000, "m.obj", obj_objects, quads);
    row(
        "model: materials, OBJ, merged", 1000, "m.obj",
        [](size_t n, MemorySource& source) {
            source.write("m.mtl", repeated(n, "newmtl m@\nKd 1 0 0\nmap_Kd tiles.png\n"));
            return "mtllib m.mtl\n" + repeated(n, std::string{"usemtl m@\n"} + obj_quad);
        },
        merged_parts);
    row(
        "model: triangles, glTF", 100'000, "m.gltf", [](size_t n, auto& source) { return gltf_meshes(1, n, source); },
        triangles);
    row("model: nodes, meshes and materials, glTF, merged", 1000, "m.gltf", gltf_small_meshes, merged_parts);
    parts_row<Model>("model: every labelled part, OBJ", "m.obj", obj_objects);
    parts_row<Model>("model: every labelled part, glTF", "m.gltf", gltf_small_meshes);
}

/// With a tag for each frame.
std::string sheet(size_t frames, MemorySource& /*source*/) {
    return R"({"frames":{)" + repeated(frames, R"("f @":{"frame":{"x":0,"y":0,"w":16,"h":16},"duration":100})", ",") +
           R"(},"meta":{"image":"tiles.png","frameTags":[)" +
           repeated(frames, R"({"name":"p@","from":@,"to":@})", ",") + "]}}";
}

}  // namespace

void large_files() {
    map_rows();
    model_rows();
    file_row<SpriteSheet>("sheet: frames and tags", 2000, "s.json", sheet,
                          [](const SpriteSheet& loaded) { return loaded.frames.size(); });
    parts_row<SpriteSheet>("sheet: every labelled tag", "s.json", sheet);
}

}  // namespace scale
