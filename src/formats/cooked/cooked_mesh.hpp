#pragma once

#include <cstdint>

#include <kitloft/media/model.hpp>

#include "cooked/record.hpp"

namespace kitloft::detail {

void put_mesh(CookedWriter& out, const ModelMesh& mesh);

/// Checks every promise of a loaded mesh, and takes its size from `allowed_bytes`.
[[nodiscard]] ModelMesh get_mesh(CookedReader& in, std::size_t material_count, std::uint64_t& allowed_bytes);

}  // namespace kitloft::detail
