#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <glm/geometric.hpp>

#include "formats/files.hpp"
#include "support/model_faults.hpp"

namespace glm {

template <length_t Size>
std::ostream& operator<<(std::ostream& out, const vec<Size, float>& vector) {
    for (length_t i = 0; i < Size; ++i) out << (i == 0 ? "(" : ", ") << vector[i];
    return out << ')';
}

}  // namespace glm

namespace kitloft::test {

using glm::vec2;
using glm::vec3;
using testing::Each;
using testing::SizeIs;

MATCHER_P(is_near, wanted, "") {
    return glm::distance(arg, wanted) < 1e-4F;
}

/// One attribute of each corner of each triangle, in the model's coordinates.
template <class T>
std::vector<T> corners(const Model& model, T ModelVertex::* attribute) {
    const auto mesh = model.merged_mesh();
    std::vector<T> values;
    values.reserve(mesh->indices.size());
    for (const std::uint32_t index : mesh->indices) values.push_back(mesh->vertices[index].*attribute);
    return values;
}

inline std::vector<vec3> positions(const Model& model) {
    return corners(model, &ModelVertex::position);
}

struct ModelFiles : testing::Test, Files {
    /// Loads a file that must be good, and checks all that a loaded model promises.
    Model model(std::string_view path, std::string_view contents) {
        const Handle<Model> loaded = load<Model>(path, contents);
        if (!loaded.ready()) return {};
        EXPECT_EQ(support::model_fault(*loaded), "");
        return *loaded;
    }
};

}  // namespace kitloft::test
