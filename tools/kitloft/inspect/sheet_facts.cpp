#include <cstdint>

#include <kitloft/media.hpp>

#include "assets/paths.hpp"
#include "inspect/asset_facts.hpp"

namespace kitloft::tool {
namespace {

/// The size of such a page is of Kitloft's choosing, so the canvas's is told instead.
bool is_aseprite_page(std::string_view path) {
    const std::string folded = detail::fold_case(path);
    return folded.ends_with(".aseprite#page0") || folded.ends_with(".ase#page0");
}

Facts describe_sheet(const SpriteSheet& sheet) {
    // Past these are only the copies that an atlas's animations play.
    const SheetTag& own = sheet.main_tag;
    std::int64_t duration_ms = 0;
    for (int frame = own.first; frame <= own.last; ++frame) duration_ms += sheet.frames[frame].duration_ms;
    const bool native = is_aseprite_page(sheet.image.path());
    const glm::ivec2 size =
        native ? glm::ivec2{sheet.frames.front().size} : glm::ivec2{sheet.image->width, sheet.image->height};
    Facts facts{{"kind", "sprite_sheet"},
                {"frames", std::int64_t{own.last} - own.first + 1},
                {"duration_ms", duration_ms},
                {"tags", std::ssize(sheet.tags)},
                {"tag_names", names_of(sheet.tags)},
                {"slices", std::ssize(sheet.slices)},
                {"slice_names", names_of(sheet.slices)},
                {"image", std::string{detail::name_of(sheet.image.path())}},
                {"width", size.x},
                {"height", size.y}};
    if (native) {
        facts.push_back({"layers", std::ssize(sheet.layers)});
        facts.push_back({"layer_names", names_of(sheet.layers)});
        std::int64_t tiles_with_data = 0;
        for (const SheetTileset& tileset : sheet.tilesets) tiles_with_data += std::ssize(tileset.tiles);
        facts.push_back({"tileset_names", names_of(sheet.tilesets)});
        facts.push_back({"tiles_with_user_data", tiles_with_data});
    }
    return facts;
}

}  // namespace

Result<Facts> sheet_facts(Assets& assets, const std::string& path) {
    return load_facts<SpriteSheet>(assets, path, describe_sheet);
}

}  // namespace kitloft::tool
