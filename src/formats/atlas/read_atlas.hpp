#pragma once

#include "formats/aseprite/read_sheet.hpp"

namespace kitloft::detail {

/// Reads a libGDX or Spine texture atlas, for `finish_sheet`.
Result<SheetDraft> read_atlas(LoadContext& in, const FormatLimits& limits);

}  // namespace kitloft::detail
