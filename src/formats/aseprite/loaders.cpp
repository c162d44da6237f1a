#include "formats/aseprite/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/ase/loaders.hpp"
#include "formats/aseprite/read_sheet.hpp"
#include "formats/file_kind.hpp"

namespace kitloft::detail {

void add_sheet_loaders(Assets& assets, const FormatLimits& limits) {
    const LoaderOptions options{extensions_of(FileKind::sprite_sheet)};
    assets.add_loader<SpriteSheet>([limits](LoadContext& in) { return read_sheet(in, limits); },
                                   [](LoadContext&, SheetDraft& draft) { return finish_sheet(draft); }, options);
    ase::add_loaders(assets, limits);
    assets.add_part_loader<SpriteSheet, SpriteSheet>(
        [](const SpriteSheet& sheet) {
            std::vector<std::string> names;
            names.reserve(sheet.tags.size());
            for (const SheetTag& tag : sheet.tags) names.push_back(tag.name);
            return names;
        },
        [](LoadContext& in, const Handle<SpriteSheet>& whole, std::size_t index) {
            return sheet_of_tag(in, *whole, whole->tags[index]);
        },
        options);
}

}  // namespace kitloft::detail
