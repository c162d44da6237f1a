// From the text of an OBJ file in memory to something to draw. We build an indexed mesh with normals and bounds;
// tinyobjloader only parses, and leaves three indices to each corner.

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <istream>
#include <memory>
#include <string>

#include <glm/common.hpp>
#include <tiny_obj_loader.h>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media/model.hpp>
#include <kitloft/pack.hpp>

#include "support/compare.hpp"
#include "support/temp_folder.hpp"

namespace {

struct Style {
    const char* title;
    int side;
    bool attributes;  ///< Whether it has `vt` and `vn`.
    bool quads;
    double target;
};

void add_numbers(std::string& text, const char* keyword, std::initializer_list<double> numbers, int places) {
    text += keyword;
    for (const double number : numbers) {
        std::array<char, 32> digits{};
        char* end =
            std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, places).ptr;
        text.append(" ").append(digits.data(), end);
    }
    text += '\n';
}

void add_face(std::string& text, const Style& style, std::initializer_list<int> corners) {
    text += 'f';
    for (const int corner : corners) {
        const std::string index = std::to_string(corner);
        text.append(" ").append(index);
        if (style.attributes) text.append("/").append(index).append("/").append(index);
    }
    text += '\n';
}

/// A lumpy ring, written as Blender writes: each kind of statement together, six places, and four for normals.
std::string ring(const Style& style) {
    std::string points;
    std::string uvs;
    std::string normals;
    std::string faces;
    const int side = style.side;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const double u = static_cast<double>(column) / side;
            const double v = static_cast<double>(row) / side;
            const double around = u * 6.283185;
            const double through = v * 6.283185;
            const double tube = 4 + std::sin(37 * around) * std::cos(23 * through);
            const double reach = 11 + tube * std::cos(through);
            add_numbers(points, "v", {reach * std::cos(around), tube * std::sin(through), reach * std::sin(around)}, 6);
            if (style.attributes) {
                add_numbers(uvs, "vt", {u, v}, 6);
                add_numbers(
                    normals, "vn",
                    {std::cos(through) * std::cos(around), std::sin(through), std::cos(through) * std::sin(around)}, 4);
            }
            const auto at = [&](int down, int right) {
                return (row + down) % side * side + (column + right) % side + 1;
            };
            if (style.quads) {
                add_face(faces, style, {at(0, 0), at(1, 0), at(1, 1), at(0, 1)});
            } else {
                add_face(faces, style, {at(0, 0), at(1, 0), at(1, 1)});
                add_face(faces, style, {at(0, 0), at(1, 1), at(0, 1)});
            }
        }
    }
    return "o ring\n" + points + normals + uvs + faces;
}

/// The number of corners and the box around them, which do not depend on the diagonal along which a quad is cut.
class Checksum {
public:
    void add(float x, float y, float z) {
        low_ = glm::min(low_, glm::vec3{x, y, z});
        high_ = glm::max(high_, glm::vec3{x, y, z});
        ++corners_;
    }
    [[nodiscard]] std::uint64_t value() const {
        std::uint64_t sum = corners_;
        for (int axis = 0; axis < 3; ++axis) sum = sum * 31 + std::llround((high_[axis] - low_[axis]) * 1e4);
        return sum;
    }

private:
    glm::vec3 low_{0};
    glm::vec3 high_{0};
    std::uint64_t corners_ = 0;
};

bench::Sample kitloft_pass(const std::shared_ptr<kitloft::Source>& source) {
    kitloft::Assets assets{{.workers = 0}};
    kitloft::add_format_loaders(assets);
    if (!assets.mount(source)) std::abort();

    kitloft::Handle<kitloft::Model> model;
    const double cost = bench::seconds([&] { model = assets.load_now<kitloft::Model>("ring.obj"); });
    Checksum checksum;
    const kitloft::ModelMesh& mesh = *model->meshes.at(0);
    for (const std::uint32_t index : mesh.indices) {
        const glm::vec3& position = mesh.vertices[index].position;
        checksum.add(position.x, position.y, position.z);
    }
    return {cost, checksum.value()};
}

/// Lets tinyobjloader read the text where it lies.
struct TextBuffer : std::streambuf {
    explicit TextBuffer(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

bench::Sample tinyobj_pass(std::string& text) {
    TextBuffer buffer{text};
    std::istream stream{&buffer};
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string errors;
    const double cost = bench::seconds([&] {
        if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &errors, &stream, nullptr, true, false))
            std::abort();
    });
    Checksum checksum;
    for (const tinyobj::index_t& corner : shapes.at(0).mesh.indices) {
        const float* position = &attributes.vertices[std::size_t{3} * corner.vertex_index];
        checksum.add(position[0], position[1], position[2]);
    }
    return {cost, checksum.value()};
}

void compare_cooked(const Style& style) {
    if (!bench::selected(style.title)) return;
    const support::TempFolder folder;
    folder.write("in/ring.obj", ring(style));
    const std::string pack = folder.text_path("cooked.zip");
    if (!kitloft::write_pack(folder.text_path("in"), pack, {.cookers = *kitloft::format_cookers()})) std::abort();
    bench::compare({.title = style.title, .unit = "ms", .scale = 1e3, .passes = 5},
                   {{"kitloft", [&] { return kitloft_pass(*kitloft::zip_source(pack)); }},
                    {"kitloft, the OBJ from a folder",
                     [&] { return kitloft_pass(*kitloft::folder_source(folder.text_path("in"))); }}});
}

}  // namespace

int main(int argc, char** argv) try {
    bench::select_rows(argc, argv);
    for (const Style& style :
         {Style{"OBJ to an indexed mesh, 60 MB, triangles with v/vt/vn", 540, true, false, 6},
          Style{"OBJ to an indexed mesh, 60 MB, quads with v/vt/vn", 605, true, true, 6},
          Style{"OBJ to an indexed mesh, 60 MB, positions only, flat normals made", 890, false, false, 0}}) {
        if (!bench::selected(style.title)) continue;
        std::string text = ring(style);
        const auto source = std::make_shared<kitloft::MemorySource>();
        source->write("ring.obj", kitloft::SharedBytes{std::as_bytes(std::span{text}), nullptr});
        bench::compare({.title = style.title, .unit = "ms", .scale = 1e3, .passes = 5},
                       {{"kitloft", [&] { return kitloft_pass(source); }},
                        {"tinyobjloader", [&] { return tinyobj_pass(text); }, style.target}});
    }
    compare_cooked({"the first of those models from a cooked pack, one thread", 540, true, false, 0});
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
