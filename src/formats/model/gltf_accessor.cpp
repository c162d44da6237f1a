#include "formats/model/gltf_accessor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include <glm/gtc/type_ptr.hpp>

namespace kitloft::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read as they lie in memory");

constexpr std::array<std::byte, sizeof(glm::mat4)> zeros{};

template <class T>
T read_as(const std::byte* at) noexcept {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

bool is_unsigned(int type) noexcept {
    return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

bool is_component(int type) noexcept {
    return is_unsigned(type) || type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT ||
           type == TINYGLTF_COMPONENT_TYPE_FLOAT;
}

std::size_t bytes_of(int type) noexcept {
    return tinygltf::GetComponentSizeInBytes(type);
}

std::uint32_t read_unsigned(const std::byte* at, int type) noexcept {
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return read_as<std::uint8_t>(at);
    return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ? read_as<std::uint16_t>(at) : read_as<std::uint32_t>(at);
}

template <class T>
glm::vec4 read_vector(const std::byte* at, int components, bool normalized, float lacking) noexcept {
    glm::vec4 vector{lacking};
    for (int i = 0; i < components; ++i) {
        const auto value = static_cast<float>(read_as<T>(at + i * sizeof(T)));
        vector[i] = normalized ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F) : value;
    }
    return vector;
}

struct Run {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t element_bytes;
    std::size_t stride;
};

/// The first element of a run, once it is known that the last one fits too.
Result<const std::byte*> locate_run(const GltfDocument& document, const Run& run, const std::string& name) {
    const Result<ByteView> bytes = document.view(run.view);
    if (!bytes) return bytes.error();
    if (run.count == 0) return bytes->data();
    if (run.offset > bytes->size() || run.element_bytes > bytes->size() - run.offset ||
        run.count - 1 > (bytes->size() - run.offset - run.element_bytes) / run.stride) {
        return broken_gltf(name + " runs past the end of bufferView " + std::to_string(run.view));
    }
    return bytes->data() + run.offset;
}

}  // namespace

Result<GltfAccessor> GltfAccessor::open(const GltfDocument& document, int index, const std::string& use, int fewest,
                                        int most) {
    const auto found = gltf_item(document.tables.accessors, index, "accessor");
    if (!found) return found.error();
    const tinygltf::Accessor& accessor = **found;
    const std::string name = "accessor " + std::to_string(index) + " (" + use + ")";

    GltfAccessor made;
    made.size_ = accessor.count;
    made.component_type_ = accessor.componentType;
    made.components_ = tinygltf::GetNumComponentsInType(accessor.type);
    made.normalized_ = accessor.normalized;
    if (!is_component(made.component_type_) || accessor.type == TINYGLTF_TYPE_MAT2 || made.components_ < fewest ||
        made.components_ > most || (made.components_ > 4 && made.component_type_ != TINYGLTF_COMPONENT_TYPE_FLOAT)) {
        return broken_gltf(name + " has the wrong type");
    }
    made.element_bytes_ = made.components_ * bytes_of(made.component_type_);

    if (accessor.bufferView != -1) {
        const auto view = gltf_item(document.tables.bufferViews, accessor.bufferView, "bufferView");
        if (!view) return view.error();
        made.stride_ = (*view)->byteStride != 0 ? (*view)->byteStride : made.element_bytes_;
        if (made.stride_ < made.element_bytes_) return broken_gltf(name + " has elements longer than its byteStride");
        const auto data = locate_run(
            document, {accessor.bufferView, accessor.byteOffset, made.size_, made.element_bytes_, made.stride_}, name);
        if (!data) return data.error();
        made.data_ = *data;
    }
    if (accessor.sparse.isSparse) {
        if (const auto opened = made.open_sparse(document, accessor, "sparse " + name); !opened) return opened.error();
    }
    return made;
}

Result<void> GltfAccessor::open_sparse(const GltfDocument& document, const tinygltf::Accessor& accessor,
                                       const std::string& name) {
    const auto& sparse = accessor.sparse;
    if (!is_unsigned(sparse.indices.componentType)) return broken_gltf(name + " has indices of the wrong type");
    // A negative count or offset becomes a huge one, which cannot fit.
    sparse_size_ = static_cast<std::size_t>(sparse.count);
    sparse_index_type_ = sparse.indices.componentType;
    const auto locate_packed = [&](const auto& place, std::size_t bytes) {
        return locate_run(
            document, {place.bufferView, static_cast<std::size_t>(place.byteOffset), sparse_size_, bytes, bytes}, name);
    };
    const auto indices = locate_packed(sparse.indices, bytes_of(sparse_index_type_));
    if (!indices) return indices.error();
    const auto values = locate_packed(sparse.values, element_bytes_);
    if (!values) return values.error();
    sparse_indices_ = *indices;
    sparse_values_ = *values;
    return {};
}

bool GltfAccessor::holds_indices() const noexcept {
    return is_unsigned(component_type_);
}

std::uint32_t GltfAccessor::sparse_index(std::size_t entry) const noexcept {
    return read_unsigned(sparse_indices_ + entry * bytes_of(sparse_index_type_), sparse_index_type_);
}

Result<void> GltfAccessor::check_sparse_order() const {
    for (std::size_t i = 0; i < sparse_size_; ++i) {
        if (sparse_index(i) >= size_ || (i > 0 && sparse_index(i) <= sparse_index(i - 1))) {
            return broken_gltf("a sparse accessor's indices are out of order or out of range");
        }
    }
    return {};
}

GltfAccessor GltfAccessor::without_normalizing() const noexcept {
    GltfAccessor same = *this;
    same.normalized_ = false;
    return same;
}

const std::byte* GltfAccessor::find(std::size_t element) const noexcept {
    for (std::size_t low = 0, high = sparse_size_; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        const std::size_t replaced = sparse_index(middle);
        if (replaced == element) return sparse_values_ + middle * element_bytes_;
        if (replaced < element) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return data_ != nullptr ? data_ + element * stride_ : zeros.data();
}

glm::vec4 GltfAccessor::vector(std::size_t element, float lacking) const noexcept {
    const std::byte* at = find(element);
    switch (component_type_) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return read_vector<std::int8_t>(at, components_, normalized_, lacking);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return read_vector<std::uint8_t>(at, components_, normalized_, lacking);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return read_vector<std::int16_t>(at, components_, normalized_, lacking);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return read_vector<std::uint16_t>(at, components_, normalized_, lacking);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return read_vector<std::uint32_t>(at, components_, normalized_, lacking);
        default:
            return read_vector<float>(at, components_, false, lacking);
    }
}

glm::mat4 GltfAccessor::matrix(std::size_t element) const noexcept {
    return glm::make_mat4(read_as<std::array<float, 16>>(find(element)).data());
}

std::uint32_t GltfAccessor::index(std::size_t element) const noexcept {
    return read_unsigned(find(element), component_type_);
}

}  // namespace kitloft::detail
