#include "formats/file_kind.hpp"

#include <array>
#include <functional>

#include "assets/paths.hpp"
#include "core/export_advice.hpp"
#include "formats/aseprite/parse_sheet.hpp"
#include "formats/audio/tracker_layout.hpp"
#include "formats/bytes.hpp"
#include "formats/document/document.hpp"
#include "formats/errors.hpp"
#include "formats/font/bmfont.hpp"
#include "formats/ldtk/file_marks.hpp"

namespace kitloft::detail {
namespace {

struct Extensions {
    FileKind kind;
    std::string_view names;  ///< Each between spaces.
};

constexpr auto known_extensions = std::to_array<Extensions>({
    {FileKind::image, " png jpg jpeg jpe jfif bmp tga webp "},
    {FileKind::audio, " wav wave ogg oga opus flac mp3 mod s3m xm it mptm "},
    {FileKind::font, " ttf otf ttc fnt "},
    {FileKind::tile_map, " tmx tmj json xml "},
    {FileKind::tileset, " tsx tsj json xml "},
    {FileKind::sprite_sheet, " json aseprite ase atlas "},
    {FileKind::model, " obj gltf glb "},
    {FileKind::world, " ldtk world "},
});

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

/// Other programs use these too: go.mod, Fortran's modules, README.it, and Windows' and games' own fonts.
bool is_also_for_other_files(std::string_view extension) {
    return extension == "mod" || extension == "it" || extension == "fnt";
}

/// Sprite sheets share these with Adobe's swatches, 3ds Max's scenes and Defold's atlases.
bool is_also_for_unread_formats(std::string_view extension) {
    return extension == "ase" || extension == "atlas";
}

/// A sheet's first bytes are its size or a name, so they may look like anything.
bool is_unread_namesake(const AssetFile& file) {
    const UnreadFormat* format = unread_format_in(as_text(file.bytes()));
    return format != nullptr && format->shared_extension == file.extension();
}

/// A file that has such an extension, and is neither in our format nor a failed save or download of one.
bool is_other_namesake(const AssetFile& file) {
    const std::string_view bytes = as_text(file.bytes());
    const bool is_blank = bytes.find_first_not_of('\0') == std::string_view::npos;
    if (!is_also_for_other_files(file.extension()) || is_blank || is_lfs_pointer(bytes)) return false;
    return file.extension() == "fnt" ? !looks_like_bmfont(file) : !measure_tracker_module(bytes, true, 0);
}

}  // namespace

std::array<LoaderOptions, 2> first_and_later(const LoaderOptions& options) {
    const auto is_first = [](const std::string& extension) {
        constexpr std::string_view first =
            " png jpg jpeg jpe jfif bmp tga wav wave ogg oga opus flac mp3 ttf otf ttc json ";
        return first.find(' ' + extension + ' ') != std::string_view::npos;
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
        for (std::size_t start = 1; start < known.names.size(); start += names.back().size() + 1) {
            names.emplace_back(known.names.substr(start, known.names.find(' ', start) - start));
        }
    }
    return names;
}

std::optional<FileKind> kind_by_extension(std::string_view path) {
    if (fold_case(path).ends_with(".scene.json")) return FileKind::scene;
    if (fold_case(path).ends_with(".atlas.txt")) return FileKind::sprite_sheet;
    const std::size_t dot = path.rfind('.');
    const std::string name = dot != std::string_view::npos ? fold_case(path.substr(dot + 1)) : std::string{};
    if (name == "json" || name == "xml" || is_also_for_other_files(name) || is_also_for_unread_formats(name))
        return std::nullopt;
    if (name.find(' ') != std::string::npos) return FileKind::unknown;
    const auto found = std::ranges::find_if(known_extensions, [&](const Extensions& known) {
        return known.names.find(' ' + name + ' ') != std::string_view::npos;
    });
    return found != known_extensions.end() ? found->kind : FileKind::unknown;
}

Result<FileKind> find_kind(const AssetFile& file, const FormatLimits& limits) {
    if (const std::optional<FileKind> kind = kind_by_extension(file.name())) return *kind;
    if (is_other_namesake(file)) return FileKind::unknown;
    if (is_also_for_other_files(file.extension())) return file.extension() == "fnt" ? FileKind::font : FileKind::audio;
    if (is_also_for_unread_formats(file.extension()))
        return is_unread_namesake(file) ? FileKind::unknown : FileKind::sprite_sheet;
    const Result<Node> root =
        parse_document(file, limits, file.extension() == "json" ? "a JSON object or array" : "XML", parse_json_outline);
    if (root) return kind_of_document(*root);
    // A game's own data is not Kitloft's to refuse for its size.
    const auto mentions = [&](std::string_view key) { return file.text().find(key) != std::string_view::npos; };
    if (is_past_tree_bytes(root.error()) && !mentions("\"tilewidth\"") && !mentions("tilewidth=") &&
        !mentions("\"frame\""))
        return FileKind::unknown;
    if (parse_unescaped_sheet(file.text(), limits)) return FileKind::sprite_sheet;
    return root.error();
}

Error refuse_unknown_file(const AssetFile& file) {
    if (is_other_namesake(file)) {
        const std::string_view wanted = file.extension() == "fnt" ? bmfont_description : tracker_description;
        return {unknown_contents(file.text(), wanted).message, ErrorCode::unsupported};
    }
    if (file.extension() == "ldtkl") return ldtk_level_file_refusal();
    const UnreadFormat* format = unread_format_named(file.name());
    if (format == nullptr) format = unread_format_in(file.text());
    if (format != nullptr) return {format->refusal(), ErrorCode::unsupported};
    return {"this is not a kind of file that Kitloft reads. docs/formats.md lists those.", ErrorCode::unsupported};
}

}  // namespace kitloft::detail
