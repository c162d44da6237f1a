#pragma once

#include <string>
#include <vector>

#include <kitloft/media/sprite_sheet.hpp>

#include "formats/ase/cursor.hpp"

namespace kitloft::detail::ase {

/// Appends the tags of a Tags chunk.
void read_tags(Cursor& in, std::vector<SheetTag>& tags);

[[nodiscard]] SheetSlice read_slice(Cursor& in);

/// A script can leave a tag past the last frame. It is shortened or dropped, and the first such is warned of.
void fit_tags(SpriteSheet& sheet, std::vector<std::string>& warnings);

}  // namespace kitloft::detail::ase
