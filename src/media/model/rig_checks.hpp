#pragma once

#include <kitloft/media/model_rig.hpp>

namespace kitloft::detail {

/// The first rule of model_rig.hpp that the data breaks, or null. It takes time in proportion to the data.
[[nodiscard]] const char* rig_fault(const RigData& rig);

}  // namespace kitloft::detail
