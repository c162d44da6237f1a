#pragma once

#include "formats/ase/cursor.hpp"
#include "formats/ase/file.hpp"

namespace kitloft::detail::ase {

// Each applies one chunk's changes. Entries past the 256 that a pixel can name are dropped.

void read_palette(Cursor& in, Palette& palette);
/// For the two older chunks, which have no alpha.
void read_old_palette(Cursor& in, bool six_bits, Palette& palette);

}  // namespace kitloft::detail::ase
