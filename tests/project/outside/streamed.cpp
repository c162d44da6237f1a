// A program outside Kitloft that links only kitloft::stream.

#include <memory>

#include <kitloft/assets.hpp>
#include <kitloft/save.hpp>
#include <kitloft/stream.hpp>

int main() {
    using namespace kitloft;
    const auto files = std::make_shared<MemorySource>();
    files->write("a.scene.json", R"({"kitloft_scene": 1, "children": [{"id": "well"}]})");
    files->write("a.world.json", R"({"kitloft_world": 1, "regions": [{"scene": "a.scene.json", "size": [9, 9]}]})");
    Schema schema;
    describe_streaming(schema);
    Assets assets;
    if (!assets.mount(std::shared_ptr<Source>{files})) return 1;
    add_scene_loader(assets, schema);

    World world;
    stream_world(world, assets, schema, "a.world.json");
    world.spawn(Transform{}, StreamAnchor{});
    wait_for_regions(world);
    return find_streamed(world, "a.scene.json", "well") ? 0 : 1;
}
