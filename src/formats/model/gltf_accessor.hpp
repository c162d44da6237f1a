#pragma once

#include <cstddef>
#include <cstdint>

#include <glm/vec4.hpp>

#include "formats/model/gltf_document.hpp"

namespace kitloft::detail {

/// A typed array in a document's buffers, all of whose elements are inside them. It copies nothing.
class GltfAccessor {
public:
    /// `use` says in messages what it is for. Its elements must have from `fewest` to `most` components.
    [[nodiscard]] static Result<GltfAccessor> open(const GltfDocument& document, int index, const std::string& use,
                                                   int fewest, int most);

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t sparse_size() const noexcept { return sparse_size_; }
    [[nodiscard]] bool holds_indices() const noexcept;

    /// Sparse elements are found by bisection, so this must hold for the values to be right. It visits each of them.
    [[nodiscard]] bool sparse_is_in_order() const noexcept;

    /// Components that it lacks are 1.
    [[nodiscard]] glm::vec4 vector(std::size_t element) const noexcept;
    /// For an accessor that `holds_indices`.
    [[nodiscard]] std::uint32_t index(std::size_t element) const noexcept;

private:
    [[nodiscard]] Result<void> open_sparse(const GltfDocument& document, const tinygltf::Accessor& accessor,
                                           const std::string& name);
    [[nodiscard]] std::uint32_t sparse_index(std::size_t entry) const noexcept;
    [[nodiscard]] const std::byte* find(std::size_t element) const noexcept;

    const std::byte* data_ = nullptr;  ///< Null if the elements are zeros.
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    std::size_t element_bytes_ = 0;
    int component_type_ = 0;
    int components_ = 0;
    bool normalized_ = false;

    const std::byte* sparse_indices_ = nullptr;
    const std::byte* sparse_values_ = nullptr;
    std::size_t sparse_size_ = 0;
    int sparse_index_type_ = 0;
};

}  // namespace kitloft::detail
