#pragma once

#include <cstddef>

namespace bench {

/// Mesa's software driver leaves the pixels alone when `rasterise` is false, which times what a GPU would leave to the
/// processor. Other drivers always draw.
void sprite_row(bool rasterise);
void model_row();
void character_row();
void streaming_row(std::size_t reserved_pages, bool through_sdl = false);

}  // namespace bench
