// Loads a model and lists what a renderer would draw. Prints:
//   3 triangles, 2 high
//   6 indices from 0 in wall
//   3 indices from 6 in tiles
//   the roof alone has 1

#include <iostream>
#include <memory>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media/model.hpp>

int main() {
    const auto files = std::make_shared<kitloft::MemorySource>();
    files->write("hut.mtl", "newmtl wall\nKd 0.9 0.8 0.6\nnewmtl tiles\nKd 0.7 0.2 0.1\n");
    files->write("hut.obj",
                 "mtllib hut.mtl\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 1 2 0\n"
                 "o front\nusemtl wall\nf 1 2 3 4\no roof\nusemtl tiles\nf 4 3 5\n");
    kitloft::Assets assets;
    if (!assets.mount(std::shared_ptr<kitloft::Source>{files})) return 1;

    kitloft::add_format_loaders(assets);
    const auto hut = assets.load_now<kitloft::Model>("hut.obj");
    if (!hut.ready()) return 1;  // The error has been logged.
    std::cout << hut->triangle_count() << " triangles, " << hut->bounds.max.y - hut->bounds.min.y << " high\n";

    const auto mesh = hut->merged_mesh();  // One vertex buffer, one index buffer, and a part for each material.
    for (const kitloft::MeshPart& part : mesh->parts) {
        const kitloft::ModelMaterial& material = hut->materials[part.material];
        std::cout << part.index_count << " indices from " << part.first_index << " in " << material.name << '\n';
    }

    const auto roof = assets.load_now<kitloft::Model>("hut.obj#roof");  // No second parse, and no copy.
    std::cout << "the roof alone has " << roof->triangle_count() << '\n';
}
