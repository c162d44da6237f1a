#pragma once

namespace bench {

void frame_rows();
void large_map_row();

}  // namespace bench
