#pragma once

// raylib's own OBJ loader changes the working directory and opens the MTL file by itself, so it cannot read from a pack
// or beside other threads. This one runs on a worker.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <raylib.h>

#include <kitloft/raylib/detail/model.hpp>
#include <kitloft/raylib/detail/obj_materials.hpp>
#include <kitloft/raylib/detail/statements.hpp>

namespace kitloft::raylib::detail {

/// Triangles of one object and one material, each with its own corners.
struct ObjMesh {
    std::string material;
    std::vector<::Vector3> positions{};
    std::vector<::Vector3> normals{};
    std::vector<::Vector2> uvs{};
};

struct ObjModel {
    std::vector<ObjMesh> meshes;
    ObjMaterials materials;
};

class ObjReader {
public:
    explicit ObjReader(LoadContext& in) : in_(&in), line_(in) {}

    Result<ObjModel> read() && {
        while (line_.next()) {
            if (const Result<void> done = read_statement(line_.word()); !done) return done.error();
        }
        if (model_.meshes.empty()) return Error{"the model has no faces. Export it again"};
        return std::move(model_);
    }

private:
    /// raylib counts the bytes of a mesh in an `int`.
    static constexpr std::size_t corners_per_mesh = std::size_t{3} << 24U;

    struct Corner {
        ::Vector3 position{};
        ::Vector2 uv{};
        std::optional<::Vector3> normal{};
    };

    Result<void> read_statement(std::string_view key) {
        if (key == "f") return read_face();
        if (key == "v") return read_vector(positions_, 3);
        if (key == "vn") return read_vector(normals_, 3);
        if (key == "vt") return read_vector(uvs_, 1);
        if (key == "mtllib") read_libraries(*in_, line_, model_.materials);
        if (key == "o" || key == "g") starts_mesh_ = true;
        if (key == "usemtl" && line_.rest() != material_) {
            material_ = line_.rest();
            starts_mesh_ = true;
        }
        return {};
    }

    Result<void> read_vector(std::vector<::Vector3>& list, std::size_t least) {
        std::array<float, 3> parts{};
        for (std::size_t i = 0; i < parts.size() && (i < least || !line_.peek().empty()); ++i) {
            if (line_.peek().empty()) return line_.error("a number is missing");
            const std::optional<float> part = line_.number();
            if (!part) return line_.error(std::string{line_.peek()}.append(" is not a number such as 1.5"));
            parts[i] = *part;
        }
        list.push_back({parts[0], parts[1], parts[2]});
        return {};
    }

    /// Counted from 1, or back from the latest. Null if it names nothing.
    static const ::Vector3* pick(const std::vector<::Vector3>& list, std::string_view text) {
        std::int64_t index = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), index).ptr != text.data() + text.size()) return {};
        const auto size = static_cast<std::int64_t>(list.size());
        index += index < 0 ? size : -1;
        return index >= 0 && index < size ? &list[static_cast<std::size_t>(index)] : nullptr;
    }

    /// From "position/uv/normal", of which the last two may be empty.
    [[nodiscard]] std::optional<Corner> corner_of(std::string_view word) {
        std::array<std::string_view, 3> parts;
        for (std::string_view& part : parts) {
            part = word.substr(0, word.find('/'));
            word.remove_prefix((std::min)(part.size() + 1, word.size()));
        }
        const ::Vector3* position = pick(positions_, parts[0]);
        const ::Vector3* uv = pick(uvs_, parts[1]);
        const ::Vector3* normal = pick(normals_, parts[2]);
        if (position == nullptr) return {};
        const bool incomplete = (uv == nullptr && !parts[1].empty()) || (normal == nullptr && !parts[2].empty());
        if (incomplete && !std::exchange(warned_, true)) {
            in_->warn(line_.error("a face names a texture coordinate or normal that is not there, and goes without"));
        }
        Corner corner{*position};
        if (uv != nullptr) corner.uv = {uv->x, 1 - uv->y};
        if (normal != nullptr) corner.normal = *normal;
        return corner;
    }

    /// Makes a fan of triangles, as raylib does.
    Result<void> read_face() {
        std::array<Corner, 3> triangle;
        std::size_t count = 0;
        for (std::string_view word = line_.word(); !word.empty(); word = line_.word(), ++count) {
            const std::optional<Corner> corner = corner_of(word);
            if (!corner) return line_.error(std::string{word}.append(" names no vertex above this line"));
            if (count > 2) triangle[1] = triangle[2];
            triangle[(std::min)(count, std::size_t{2})] = *corner;
            if (count >= 2) add(triangle);
        }
        if (count < 3) return line_.error("a face needs three corners or more");
        return {};
    }

    static ::Vector3 facing(const ::Vector3& a, const ::Vector3& b, const ::Vector3& c) {
        const ::Vector3 u{b.x - a.x, b.y - a.y, b.z - a.z};
        const ::Vector3 v{c.x - a.x, c.y - a.y, c.z - a.z};
        const ::Vector3 across{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        const float length = std::hypot(across.x, across.y, across.z);
        return length > 0 ? ::Vector3{across.x / length, across.y / length, across.z / length} : ::Vector3{0, 1, 0};
    }

    void add(const std::array<Corner, 3>& triangle) {
        if (std::exchange(starts_mesh_, false) || model_.meshes.back().positions.size() == corners_per_mesh) {
            model_.meshes.push_back({material_});
        }
        ObjMesh& mesh = model_.meshes.back();
        const auto& [a, b, c] = triangle;
        for (const Corner& corner : triangle) {
            mesh.positions.push_back(corner.position);
            mesh.uvs.push_back(corner.uv);
            mesh.normals.push_back(corner.normal ? *corner.normal : facing(a.position, b.position, c.position));
        }
    }

    LoadContext* in_;
    Statements line_;
    ObjModel model_;
    std::vector<::Vector3> positions_;
    std::vector<::Vector3> normals_;
    std::vector<::Vector3> uvs_;
    std::string material_;
    bool starts_mesh_ = true;
    bool warned_ = false;
};

inline Result<ObjModel> read_obj(LoadContext& in) {
    return ObjReader{in}.read();
}

template <class Vector>
float* floats_for_raylib(const std::vector<Vector>& values) {
    return reinterpret_cast<float*>(copy_for_raylib(std::span{values}));
}

/// The materials are numbered in the order of first use.
inline Result<std::shared_ptr<WholeModel>> build_obj(LoadContext& in, ObjModel& source) {
    if (!IsWindowReady()) return no_window();
    std::vector<::Mesh> meshes;
    std::vector<::Material> materials;
    std::vector<int> mesh_materials;
    std::map<std::string_view, int> numbers;
    for (const ObjMesh& from : source.meshes) {
        const auto [number, is_new] = numbers.try_emplace(from.material, static_cast<int>(materials.size()));
        if (is_new) materials.push_back(make_material(source.materials[from.material]));
        mesh_materials.push_back(number->second);

        ::Mesh& mesh = meshes.emplace_back();
        mesh.vertexCount = static_cast<int>(from.positions.size());
        mesh.triangleCount = mesh.vertexCount / 3;
        mesh.vertices = floats_for_raylib(from.positions);
        mesh.normals = floats_for_raylib(from.normals);
        mesh.texcoords = floats_for_raylib(from.uvs);
        UploadMesh(&mesh, false);
    }

    auto model = std::make_shared<WholeModel>(::Model{});
    ::Matrix& transform = model->transform;
    transform.m0 = transform.m5 = transform.m10 = transform.m15 = 1;
    model->meshCount = static_cast<int>(meshes.size());
    model->meshes = copy_for_raylib<::Mesh>(meshes);
    model->materialCount = static_cast<int>(materials.size());
    model->materials = copy_for_raylib<::Material>(materials);
    model->meshMaterial = copy_for_raylib<int>(mesh_materials);
    in.set_size_bytes(model_bytes(*model));
    return model;
}

}  // namespace kitloft::raylib::detail
