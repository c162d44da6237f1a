#include <cstdint>

#include <kitloft/media.hpp>

#include "assets/paths.hpp"
#include "inspect/asset_facts.hpp"

namespace kitloft::tool {
namespace {

Facts describe_sheet(const SpriteSheet& sheet) {
    // Past these are only the copies that an atlas's animations play.
    const SheetTag& own = sheet.main_tag;
    std::int64_t duration_ms = 0;
    for (int frame = own.first; frame <= own.last; ++frame) duration_ms += sheet.frames[frame].duration_ms;
    return {{"kind", "sprite_sheet"},
            {"frames", std::int64_t{own.last} - own.first + 1},
            {"duration_ms", duration_ms},
            {"tags", std::ssize(sheet.tags)},
            {"tag_names", names_of(sheet.tags)},
            {"slices", std::ssize(sheet.slices)},
            {"slice_names", names_of(sheet.slices)},
            {"image", std::string{detail::name_of(sheet.image.path())}},
            {"width", sheet.image->width},
            {"height", sheet.image->height}};
}

}  // namespace

Result<Facts> sheet_facts(Assets& assets, const std::string& path) {
    return load_facts<SpriteSheet>(assets, path, describe_sheet);
}

}  // namespace kitloft::tool
