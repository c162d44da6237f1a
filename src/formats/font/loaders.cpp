#include "formats/font/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/file_kind.hpp"
#include "formats/font/open_font.hpp"

namespace kitloft::detail {

void add_font_loader(Assets& assets, const FormatLimits& limits) {
    assets.add_loader<Font>([limits](LoadContext& in) { return load_font(in, limits); },
                            {extensions_of(FileKind::font)});
}

}  // namespace kitloft::detail
