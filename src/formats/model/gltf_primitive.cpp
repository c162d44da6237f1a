#include "formats/model/gltf_primitive.hpp"

#include <algorithm>
#include <cmath>

#include "formats/model/geometry.hpp"

namespace kitloft::detail {

Color color_from_linear(const glm::vec4& linear) noexcept {
    const auto encode = [](double light) {
        return channel_byte(light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
    };
    return {encode(linear.r), encode(linear.g), encode(linear.b), channel_byte(linear.a)};
}

glm::vec4 GltfAttribute::at(std::size_t element) const noexcept {
    glm::vec4 value = base->vector(element);
    for (const Target& target : targets) value += target.weight * target.deltas.vector(element, 0);
    return value;
}

Result<GltfPrimitive> GltfPrimitive::open(const GltfDocument& document, const tinygltf::Primitive& source,
                                          std::span<const UvMapping> mappings, std::span<const double> morph_weights,
                                          bool skinned) {
    GltfPrimitive made;
    made.mode_ = source.mode;
    if (made.mode_ < 0 || made.mode_ > TINYGLTF_MODE_TRIANGLE_FAN) {
        return broken_gltf("a primitive has the unknown mode " + std::to_string(made.mode_));
    }
    if (source.material != -1) {
        if (const auto found = gltf_item(document.tables.materials, source.material, "material"); !found) {
            return found.error();
        }
    }
    made.material_ = static_cast<std::uint32_t>(source.material != -1 ? source.material : mappings.size() - 1);
    const UvMapping& mapping = mappings[made.material_];
    made.uv_transform_ = mapping.transform;
    if (const auto opened = made.open_attributes(document, source, mapping.set, morph_weights); !opened) {
        return opened.error();
    }
    if (const auto opened = skinned ? made.open_joints(document, source) : Result<void>{}; !opened)
        return opened.error();

    if (const auto indices = source.attributes.find("indices"); indices != source.attributes.end()) {
        const auto opened = GltfAccessor::open(document, indices->second, "indices", 1, 1);
        if (!opened) return opened.error();
        if (!opened->holds_indices()) return broken_gltf("a primitive's indices are not unsigned");
        made.indices_ = *opened;
    }
    return made;
}

Result<GltfAccessor> GltfPrimitive::open_vertex_data(const GltfDocument& document, int index, const std::string& use,
                                                     int fewest, int most) const {
    Result<GltfAccessor> opened = GltfAccessor::open(document, index, use, fewest, most);
    if (opened && opened->size() < elements()) {
        return broken_gltf("a primitive's " + use + " has fewer elements than its POSITION");
    }
    return opened;
}

Result<void> GltfPrimitive::open_attributes(const GltfDocument& document, const tinygltf::Primitive& source, int uv_set,
                                            std::span<const double> morph_weights) {
    struct Wanted {
        std::string name;
        GltfAttribute* attribute;
        int fewest;
        int most;
    };
    for (const Wanted& wanted :
         {Wanted{"POSITION", &positions_, 3, 3}, Wanted{"NORMAL", &normals_, 3, 3},
          Wanted{"TEXCOORD_" + std::to_string(uv_set), &uvs_, 2, 2}, Wanted{"COLOR_0", &colors_, 3, 4}}) {
        const auto base = source.attributes.find(wanted.name);
        if (base == source.attributes.end()) continue;
        const auto opened = open_vertex_data(document, base->second, wanted.name, wanted.fewest, wanted.most);
        if (!opened) return opened.error();
        wanted.attribute->base = *opened;

        for (std::size_t i = 0; i < std::min(source.targets.size(), morph_weights.size()); ++i) {
            const auto target = source.targets[i].find(wanted.name);
            if (morph_weights[i] == 0 || target == source.targets[i].end()) continue;
            const auto deltas =
                open_vertex_data(document, target->second, "morphed " + wanted.name, wanted.fewest, wanted.most);
            if (!deltas) return deltas.error();
            wanted.attribute->targets.push_back({*deltas, static_cast<float>(morph_weights[i])});
        }
    }
    return {};
}

Result<void> GltfPrimitive::separate_targets(const GltfDocument& document, const tinygltf::Primitive& source) {
    positions_.targets.clear();
    normals_.targets.clear();
    for (const auto& attributes : source.targets) {
        ShapeTarget& target = separate_targets_.emplace_back();
        for (const auto& [name, index] : attributes) {
            if (name != "POSITION" && (name != "NORMAL" || !has_normals())) continue;
            const auto deltas = open_vertex_data(document, index, "morphed " + name, 3, 3);
            if (!deltas) return deltas.error();
            (name == "POSITION" ? target.positions : target.normals) = *deltas;
        }
    }
    return {};
}

bool GltfPrimitive::changes_shape(std::size_t target) const noexcept {
    return separate_targets_[target].positions || separate_targets_[target].normals;
}

MorphDelta GltfPrimitive::delta(std::size_t target, std::size_t element) const noexcept {
    const auto& [positions, normals] = separate_targets_[target];
    return {.position = positions ? glm::vec3{positions->vector(element)} : glm::vec3{0},
            .normal = normals ? glm::vec3{normals->vector(element)} : glm::vec3{0}};
}

Result<void> GltfPrimitive::open_joints(const GltfDocument& document, const tinygltf::Primitive& source) {
    const std::string prefix = "JOINTS_";
    for (auto set = source.attributes.lower_bound(prefix);
         set != source.attributes.end() && set->first.starts_with(prefix); ++set) {
        // A set's number has at most nine digits.
        const std::string number = set->first.substr(prefix.size(), 9);
        const auto partner = source.attributes.find("WEIGHTS_" + number);
        if (partner == source.attributes.end()) return broken_gltf("a primitive has joints, but no WEIGHTS_" + number);
        const auto joints = open_vertex_data(document, set->second, prefix + number, 4, 4);
        if (!joints) return joints.error();
        const auto weights = open_vertex_data(document, partner->second, partner->first, 4, 4);
        if (!weights) return weights.error();
        joint_sets_.push_back({joints->without_normalizing(), *weights});
    }
    return {};
}

std::vector<const GltfAccessor*> GltfPrimitive::base_accessors() const {
    std::vector<const GltfAccessor*> all;
    for (const auto* accessor : {&positions_.base, &normals_.base, &uvs_.base, &colors_.base, &indices_}) {
        if (*accessor) all.push_back(&**accessor);
    }
    return all;
}

std::vector<const GltfAccessor*> GltfPrimitive::posing_accessors() const {
    std::vector<const GltfAccessor*> all;
    for (const GltfAttribute* attribute : {&positions_, &normals_, &uvs_, &colors_}) {
        for (const GltfAttribute::Target& target : attribute->targets) all.push_back(&target.deltas);
    }
    for (const auto& [positions, normals] : separate_targets_) {
        if (positions) all.push_back(&*positions);
        if (normals) all.push_back(&*normals);
    }
    for (const JointSet& set : joint_sets_) all.insert(all.end(), {&set.joints, &set.weights});
    return all;
}

Result<void> GltfPrimitive::charge(GltfBudget& budget, std::size_t placements) const {
    const std::vector<const GltfAccessor*> posing = posing_accessors();
    Result<void> fits = budget.take_while_loading(posing.size(), 2 * sizeof(GltfAttribute::Target));
    if (triangles() == 0) return fits;
    // The table from elements to vertices serves every primitive in turn.
    if (fits) fits = GltfBudget{budget}.take(elements(), sizeof(std::uint32_t));
    for (const GltfAccessor* accessor : base_accessors()) {
        if (fits) fits = budget.take(accessor->sparse_size(), sizeof(std::uint32_t));
    }
    if (fits) fits = budget.take(triangles(), 3 * sizeof(std::uint32_t), placements);
    if (fits) fits = budget.take(most_vertices(), sizeof(ModelVertex), placements);
    // Whether or not targets and joints are kept, counting what is read of them bounds the time.
    for (const GltfAccessor* accessor : posing) {
        if (fits) fits = budget.take_while_loading(most_vertices() + accessor->sparse_size(), sizeof(float));
    }
    return fits;
}

Result<void> GltfPrimitive::check_sparse_order() const {
    for (const auto& accessors : {base_accessors(), posing_accessors()}) {
        for (const GltfAccessor* accessor : accessors) {
            if (Result<void> sound = accessor->check_sparse_order(); !sound) return sound;
        }
    }
    return {};
}

std::size_t GltfPrimitive::triangles() const noexcept {
    if (!positions_.base || mode_ < TINYGLTF_MODE_TRIANGLES) return 0;
    const std::size_t count = indices_ ? indices_->size() : elements();
    return mode_ == TINYGLTF_MODE_TRIANGLES ? count / 3 : std::max<std::size_t>(count, 2) - 2;
}

std::size_t GltfPrimitive::most_vertices() const noexcept {
    return has_normals() ? std::min(elements(), 3 * triangles()) : 3 * triangles();
}

std::array<std::size_t, 3> GltfPrimitive::corners(std::size_t triangle) const noexcept {
    const std::size_t odd = triangle % 2;
    std::array<std::size_t, 3> made{3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    if (mode_ == TINYGLTF_MODE_TRIANGLE_STRIP) made = {triangle, triangle + 1 + odd, triangle + 2 - odd};
    if (mode_ == TINYGLTF_MODE_TRIANGLE_FAN) made = {triangle + 1, triangle + 2, 0};
    if (indices_) made = {indices_->index(made[0]), indices_->index(made[1]), indices_->index(made[2])};
    return made;
}

ModelVertex GltfPrimitive::vertex(std::size_t element) const noexcept {
    ModelVertex made{.position = positions_.at(element), .normal = glm::vec3{0}};
    if (normals_.base) {
        made.normal = normals_.at(element);
        normalize_normal(made.normal);
    }
    if (uvs_.base) made.uv = finite_or_zero(uv_transform_ * glm::vec3{glm::vec2{uvs_.at(element)}, 1});
    if (colors_.base) made.color = color_from_linear(colors_.at(element));
    return made;
}

bool GltfPrimitive::influences(std::size_t element, std::vector<JointWeight>& into) const {
    // Some exporters write joints as floats.
    const auto joint_number = [](float joint) {
        return joint >= 0 && joint < 1e9F ? static_cast<std::uint32_t>(joint) : UINT32_MAX;
    };
    into.clear();
    float sum = 0;
    for (const JointSet& set : joint_sets_) {
        const glm::vec4 joints = set.joints.vector(element);
        const glm::vec4 weights = set.weights.vector(element);
        for (int i = 0; i < 4; ++i) {
            if (weights[i] != 0) into.push_back({joint_number(joints[i]), weights[i]});
            sum += weights[i];
        }
    }
    if (!(sum > 0)) {
        into.assign(1, {joint_number(joint_sets_.front().joints.vector(element).x), 1});
        return false;
    }
    for (JointWeight& influence : into) influence.weight /= sum;
    return true;
}

}  // namespace kitloft::detail
