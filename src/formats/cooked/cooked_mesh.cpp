#include "formats/cooked/cooked_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "formats/cooked/lists.hpp"
#include "formats/model/geometry.hpp"

namespace kitloft::detail {
namespace {

static_assert(sizeof(ModelVertex) == 36 && sizeof(MeshPart) == 12, "Cooked files hold these as they lie in memory.");

/// Each loader puts the parts in the order of their materials.
bool parts_are_sound(const ModelMesh& mesh, std::size_t material_count) {
    std::uint64_t covered = 0;
    std::uint64_t least_material = 0;
    for (const MeshPart& part : mesh.parts) {
        if (part.first_index != covered || part.index_count == 0 || part.index_count % 3 != 0) return false;
        if (part.material < least_material || part.material >= material_count) return false;
        least_material = std::uint64_t{part.material} + 1;
        covered += part.index_count;
    }
    return covered > 0 && covered == mesh.indices.size();
}

bool indices_are_sound(const ModelMesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    std::vector<std::uint8_t> used(count);
    std::uint8_t* const marks = used.data();
    for (const std::uint32_t index : mesh.indices) {
        if (index >= count) return false;
        marks[index] = 1;
    }
    return std::ranges::find(used, 0) == used.end();
}

/// Works the bounds out on the way.
bool vertices_are_sound(ModelMesh& mesh) {
    BoundsBuilder box;
    for (const ModelVertex& vertex : mesh.vertices) {
        // Times 0, a finite number gives 0, and any other gives what no comparison accepts.
        const glm::vec3 zeros = vertex.position * 0.0F + glm::vec3{vertex.uv * 0.0F, 0};
        const float length_error = glm::dot(vertex.normal, vertex.normal) - 1;
        if (!(std::abs(length_error + zeros.x + zeros.y + zeros.z) < 0.01F)) return false;
        box.add(vertex.position);
    }
    mesh.bounds = box.bounds();
    return true;
}

}  // namespace

void put_mesh(CookedWriter& out, const ModelMesh& mesh) {
    out.text(mesh.name);
    put_each(out, mesh.parts, [&](const MeshPart& part) { out.value(part); });
    out.array<ModelVertex>(mesh.vertices);
    out.array<std::uint32_t>(mesh.indices);
}

ModelMesh get_mesh(CookedReader& in, std::size_t material_count, std::uint64_t& allowed_bytes) {
    ModelMesh mesh{.name = in.text()};
    mesh.parts = get_each(in, sizeof(MeshPart), [&] { return in.value<MeshPart>(); });
    mesh.vertices = in.array<ModelVertex>(allowed_bytes);
    mesh.indices = in.array<std::uint32_t>(allowed_bytes);
    in.require(in.ok() && parts_are_sound(mesh, material_count) && indices_are_sound(mesh) && vertices_are_sound(mesh),
               "a mesh is not sound");
    return mesh;
}

}  // namespace kitloft::detail
