#pragma once

#include "support/compare.hpp"

namespace bench {

void frame_rows();
void large_map_row();
void effect_rows();

inline constexpr int frames_in_a_pass = 20;
/// The loop by hand, for 100,000 sprites. Its checksum is the number of quads.
[[nodiscard]] Side sprites_by_hand(double target);

}  // namespace bench
