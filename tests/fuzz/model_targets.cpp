#include "fuzz/library.hpp"
#include "support/model_faults.hpp"

namespace fuzz {
namespace {

Outcome load_model(std::string_view path, std::string_view input) {
    Library library;
    library.write(path, input);
    return library.load<Model>(path, [&](const Model& model) {
        std::string fault = support::model_fault(model);
        if (!fault.empty() || model.nodes.empty()) return fault;
        return library.load<Model>(std::string{path} + '#' + model.nodes.back().name, support::model_fault).fault;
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

}  // namespace

std::vector<Target> model_targets() {
    return {{"obj", obj}, {"mtl", mtl}, {"gltf", gltf}};
}

}  // namespace fuzz
