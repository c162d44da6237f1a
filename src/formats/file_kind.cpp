#include "formats/file_kind.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>

#include "assets/paths.hpp"
#include "core/export_advice.hpp"
#include "core/word_list.hpp"
#include "formats/aseprite/parse_sheet.hpp"
#include "formats/audio/tracker_layout.hpp"
#include "formats/bytes.hpp"
#include "formats/document/document.hpp"
#include "formats/errors.hpp"
#include "formats/font/bmfont.hpp"
#include "formats/ldtk/file_marks.hpp"

namespace kitloft::detail {
namespace {

/// A failed save or download, which may be of any format.
bool has_no_contents(std::string_view bytes) {
    return bytes.find_first_not_of('\0') == std::string_view::npos || is_lfs_pointer(bytes);
}

bool mentions_any(const AssetFile& file, std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks,
                               [&](std::string_view mark) { return file.text().find(mark) != std::string_view::npos; });
}

/// Such as go.mod, Fortran's modules and README.it.
bool is_no_tracker_music(const AssetFile& file) {
    const std::string_view bytes = as_text(file.bytes());
    return !has_no_contents(bytes) && !measure_tracker_module(bytes, true, 0);
}

/// Such as Windows' and games' own fonts.
bool is_no_bmfont(const AssetFile& file) {
    return !has_no_contents(as_text(file.bytes())) && !looks_like_bmfont(file);
}

/// Adobe's swatches, 3ds Max's scenes and Defold's atlases. A sheet's first bytes are its size or a name, so they may
/// look like anything, and it is the others that must be recognised.
bool is_no_sheet(const AssetFile& file) {
    const UnreadFormat* format = unread_format_in(as_text(file.bytes()));
    return format != nullptr && format->shared_extension == file.extension();
}

/// Defold's, and games' own lists of rectangles. Ours have libGDX's fields or TexturePacker's, even if cut short.
bool is_no_atlas(const AssetFile& file) {
    return is_no_sheet(file) ||
           (!has_no_contents(as_text(file.bytes())) && !mentions_any(file, {"size:", "bounds:", "xy:", "\"frames\""}));
}

/// Such as a game's own levels and saves.
bool is_no_tiled_world(const AssetFile& file) {
    return !has_no_contents(as_text(file.bytes())) &&
           !mentions_any(file, {"\"maps\"", "\"patterns\"", "\"onlyShowAdjacentMaps\""});
}

enum class Since { first_release, later };

struct Extensions {
    FileKind kind;
    std::string_view names;  ///< With spaces between them.
    Since since;
    /// Only where other programs use these extensions too: whether a file is theirs, and what ours would have been.
    bool (*is_foreign)(const AssetFile&) = nullptr;
    std::string_view description{};
};

constexpr auto known_extensions = std::to_array<Extensions>({
    {FileKind::image, "png jpg jpeg jpe jfif bmp tga", Since::first_release},
    {FileKind::image, "webp", Since::later},
    {FileKind::audio, "wav wave ogg oga opus flac mp3", Since::first_release},
    {FileKind::audio, "s3m xm mptm", Since::later},
    {FileKind::audio, "mod it", Since::later, is_no_tracker_music, tracker_description},
    {FileKind::font, "ttf otf ttc", Since::first_release},
    {FileKind::font, "fnt", Since::later, is_no_bmfont, bmfont_description},
    {FileKind::tile_map, "tmx tmj json xml", Since::first_release},
    {FileKind::tileset, "tsx tsj json xml", Since::first_release},
    {FileKind::sprite_sheet, "json", Since::first_release},
    {FileKind::sprite_sheet, "aseprite", Since::later},
    {FileKind::sprite_sheet, "ase", Since::later, is_no_sheet, "an Aseprite file"},
    {FileKind::sprite_sheet, "atlas", Since::later, is_no_atlas, "a libGDX, Spine or TexturePacker atlas"},
    {FileKind::model, "obj gltf glb", Since::first_release},
    {FileKind::world, "ldtk", Since::later},
    {FileKind::world, "world", Since::later, is_no_tiled_world, "a Tiled world"},
    {FileKind::translations, "po", Since::later},
});

/// The first row that has it, or null.
const Extensions* find_extension(std::string_view name) {
    const auto found =
        std::ranges::find_if(known_extensions, [&](const Extensions& known) { return lists_word(known.names, name); });
    return found != known_extensions.end() ? &*found : nullptr;
}

/// Null unless other programs use the file's extension too.
const Extensions* find_shared_extension(const AssetFile& file) {
    const Extensions* known = find_extension(file.extension());
    return known != nullptr && known->is_foreign != nullptr ? known : nullptr;
}

FileKind kind_of_document(const Node& root) {
    using enum FileKind;
    const auto has = [&](std::string_view key) { return root.find(key) != nullptr; };
    if (root.name == "tileset") return tileset;
    if (root.name == "map") return has("tilewidth") || has("tiledversion") || has("orientation") ? tile_map : unknown;
    if (is_bmfont(root)) return font;
    if (!root.name.empty()) return unknown;
    if (is_ldtk_project(root)) return world;
    if (has("layers") && (has("tilewidth") || has("tilesets"))) return tile_map;
    if (has("tilewidth") && (has("image") || has("tiles") || has("tilecount"))) return tileset;
    return is_sprite_sheet(root) ? sprite_sheet : unknown;
}

}  // namespace

std::array<LoaderOptions, 2> first_and_later(const LoaderOptions& options) {
    const auto is_first = [](const std::string& extension) {
        const Extensions* known = find_extension(extension);
        return known != nullptr && known->since == Since::first_release;
    };
    std::array parts{options, options};
    std::erase_if(parts[0].extensions, std::not_fn(is_first));
    std::erase_if(parts[1].extensions, is_first);
    parts[1].yields = true;
    return parts;
}

std::vector<std::string> extensions_of(FileKind kind) {
    std::vector<std::string> names;
    for (const Extensions& known : known_extensions) {
        if (known.kind != kind) continue;
        for (std::string_view rest = known.names; !rest.empty();) names.emplace_back(take_listed_word(rest));
    }
    return names;
}

std::optional<FileKind> kind_by_extension(std::string_view path) {
    if (fold_case(path).ends_with(".scene.json")) return FileKind::scene;
    if (fold_case(path).ends_with(".atlas.txt")) return FileKind::sprite_sheet;
    const std::size_t dot = path.rfind('.');
    const std::string name = dot != std::string_view::npos ? fold_case(path.substr(dot + 1)) : std::string{};
    const Extensions* known = find_extension(name);
    if (known == nullptr) return FileKind::unknown;
    if (name == "json" || name == "xml" || known->is_foreign != nullptr) return std::nullopt;
    return known->kind;
}

Result<FileKind> find_kind(const AssetFile& file, const FormatLimits& limits) {
    if (const std::optional<FileKind> kind = kind_by_extension(file.name())) return *kind;
    if (const Extensions* shared = find_shared_extension(file))
        return shared->is_foreign(file) ? FileKind::unknown : shared->kind;
    // A game's own file may have this ending too. Ours may have comments, which the parser below refuses.
    if (fold_case(file.name()).ends_with(".world.json") && mentions_any(file, {"\"kitloft_world\""}))
        return FileKind::scene_world;
    if (fold_case(file.name()).ends_with(".particles.json") && mentions_any(file, {"\"kitloft_particles\""}))
        return FileKind::particles;
    if (fold_case(file.name()).ends_with(".theme.json") && mentions_any(file, {"\"kitloft_theme\""}))
        return FileKind::theme;
    const Result<Node> root =
        parse_document(file, limits, file.extension() == "json" ? "a JSON object or array" : "XML", parse_json_outline);
    if (root) return kind_of_document(*root);
    // A game's own data is not Kitloft's to refuse for its size.
    if (is_past_tree_bytes(root.error()) && !mentions_any(file, {"\"tilewidth\"", "tilewidth=", "\"frame\""}))
        return FileKind::unknown;
    if (parse_unescaped_sheet(file.text(), limits)) return FileKind::sprite_sheet;
    return root.error();
}

Error refuse_unknown_file(const AssetFile& file) {
    if (const Extensions* shared = find_shared_extension(file); shared != nullptr && shared->is_foreign(file))
        return {unknown_contents(file.text(), shared->description).message, ErrorCode::unsupported};
    if (fold_case(file.name()).ends_with(".theme.json"))
        return {R"(it is not marked as a theme. If it is one, add "kitloft_theme": 1.)", ErrorCode::unsupported};
    if (file.extension() == "ldtkl") return ldtk_level_file_refusal();
    const UnreadFormat* format = unread_format_named(file.name());
    if (format == nullptr) format = unread_format_in(file.text());
    if (format != nullptr) return {format->refusal(), ErrorCode::unsupported};
    return {"this is not a kind of file that Kitloft reads. docs/formats.md lists those.", ErrorCode::unsupported};
}

}  // namespace kitloft::detail
