#include "formats/aseprite/loaders.hpp"

#include <kitloft/formats/loaders.hpp>

#include "formats/audio/loaders.hpp"
#include "formats/font/loaders.hpp"
#include "formats/image/loaders.hpp"
#include "formats/model/loaders.hpp"
#include "formats/po/loaders.hpp"
#include "formats/tiled/loaders.hpp"

namespace kitloft {

void add_format_loaders(Assets& assets, const FormatLimits& limits) {
    detail::add_image_loader(assets, limits);
    detail::add_audio_loaders(assets, limits);
    detail::add_font_loader(assets, limits);
    detail::add_sheet_loaders(assets, limits);
    detail::add_tiled_loaders(assets, limits);
    detail::add_model_loaders(assets, limits);
    detail::add_translation_loader(assets, limits);
}

}  // namespace kitloft
