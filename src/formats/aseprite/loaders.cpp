#include "formats/aseprite/loaders.hpp"

#include <kitloft/assets/assets.hpp>

#include "formats/ase/loaders.hpp"
#include "formats/aseprite/read_sheet.hpp"
#include "formats/atlas/read_atlas.hpp"
#include "formats/file_kind.hpp"
#include "formats/text.hpp"

namespace kitloft::detail {
namespace {

constexpr const char* spine_unity_extension = "atlas.txt";

/// Some engines give TexturePacker's JSON the extension "atlas".
bool is_json_object(std::string_view text) {
    return without_indent(text).starts_with('{');
}

}  // namespace

void add_sheet_loaders(Assets& assets, const FormatLimits& limits) {
    const auto finish = [](LoadContext&, SheetDraft& draft) { return finish_sheet(draft); };
    assets.add_loader<SpriteSheet>([limits](LoadContext& in) { return read_sheet(in, limits); }, finish,
                                   {.extensions = {"json"}});
    assets.add_loader<SpriteSheet>(
        [limits](LoadContext& in) {
            return is_json_object(in.text()) ? read_sheet(in, limits) : read_atlas(in, limits);
        },
        finish, {.extensions = {"atlas", spine_unity_extension}, .yields = true});
    ase::add_loaders(assets, limits);

    std::vector<std::string> extensions = extensions_of(FileKind::sprite_sheet);
    extensions.emplace_back(spine_unity_extension);
    for (const LoaderOptions& options : first_and_later({extensions})) {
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
}

}  // namespace kitloft::detail
