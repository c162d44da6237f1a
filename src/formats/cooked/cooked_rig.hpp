#pragma once

#include <cstdint>
#include <span>

#include "cooked/record.hpp"
#include "formats/model/model_file.hpp"

namespace kitloft::detail {

void put_rig(CookedWriter& out, const ModelFile::Rig& rig);

/// It checks the meshes and the limit, and leaves the rest to `ModelRig::create`. `file` has all else that was read.
[[nodiscard]] ModelFile::Rig get_rig(CookedReader& in, const ModelFile& file, std::uint64_t allowed_bytes);

}  // namespace kitloft::detail
