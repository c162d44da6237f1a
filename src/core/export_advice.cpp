#include "core/export_advice.hpp"

#include <array>
#include <cstddef>

#include "core/word_list.hpp"

namespace kitloft::detail {
namespace {

using namespace std::string_view_literals;

constexpr ExportTarget as_png{".png", "Export it as PNG."};
constexpr ExportTarget as_sized_png{".png", "Export it as PNG, at the size that it is drawn."};
constexpr ExportTarget as_png_or_sheet{".png", "Export it as PNG, or an animation as a sprite sheet."};
constexpr ExportTarget as_png_or_jpeg{".png", "Export it as PNG or JPEG."};
constexpr ExportTarget as_gltf{".glb", "Export it as glTF 2.0 (.glb), from its own program or through Blender."};
constexpr ExportTarget from_blender{".glb", "Export it as glTF 2.0 (.glb), with File > Export > glTF 2.0."};
constexpr ExportTarget as_ogg{".ogg", "Export it as Ogg Vorbis, FLAC or WAV."};
constexpr ExportTarget as_rendered_ogg{".ogg", "Render it, and export that as Ogg Vorbis, FLAC or WAV."};
constexpr ExportTarget as_ttf{".ttf", "Export it as TrueType (.ttf) or OpenType (.otf)."};
constexpr ExportTarget as_bmfont{".fnt", "Export it as a BMFont (.fnt) with PNG pages."};
constexpr ExportTarget as_palette_png{".png", "Export its colours as a PNG."};
constexpr ExportTarget as_po{".po", "Use the .po file that it was made from, or convert it with msgunfmt."};
constexpr ExportTarget as_sheet{".json", "Publish it as a sprite sheet with JSON data."};

bool holds_at(std::string_view file, std::size_t at, std::string_view bytes) {
    return file.size() >= at && file.substr(at).starts_with(bytes);
}

/// Whether `tag` opens the first element of an XML text.
bool has_xml_root(std::string_view file, std::string_view tag) {
    file = file.substr(0, 4096);
    if (file.starts_with("\xEF\xBB\xBF")) file.remove_prefix(3);
    std::size_t at = file.find_first_not_of(" \t\r\n");
    while (holds_at(file, at, "<?") || holds_at(file, at, "<!")) {
        at = file.find('<', holds_at(file, at, "<!--") ? file.find("-->", at) : at + 1);
    }
    return holds_at(file, at, tag);
}

/// A ZIP whose first entry is its type, stored plainly.
bool is_zip_of_type(std::string_view file, std::string_view type) {
    return file.starts_with("PK") && holds_at(file, 30, "mimetype") &&
           file.substr(0, 128).find(type) != std::string_view::npos;
}

using Text = std::string_view;

// The first match wins, so a brand of ISO media file comes before MPEG-4 at large.
constexpr auto unread_formats = std::to_array<UnreadFormat>({
    {"a Photoshop document", "psd psb", as_png, [](Text file) { return file.starts_with("8BPS"); }},
    {"a GIMP document", "xcf", as_png, [](Text file) { return file.starts_with("gimp xcf "); }},
    {"a Krita document", "kra krz", as_png, [](Text file) { return is_zip_of_type(file, "application/x-kr"); }},
    {"an OpenRaster document", "ora", as_png, [](Text file) { return is_zip_of_type(file, "image/openraster"); }},
    {"a Paint.NET document", "pdn", as_png, [](Text file) { return file.starts_with("PDN3"); }},
    {"a Clip Studio Paint document", "clip", as_png, [](Text file) { return file.starts_with("CSFCHUNK"); }},
    {"an Affinity document", "afphoto afdesign", as_png},
    {"a Procreate document", "procreate", as_png},
    {"a pixel editor's document", "pyxel piskel pxo", as_png_or_sheet},
    {"an SVG drawing", "svg svgz", as_sized_png, [](Text file) { return has_xml_root(file, "<svg"); }},
    {"an Illustrator or PDF document", "ai pdf", as_sized_png, [](Text file) { return file.starts_with("%PDF-"); }},
    {"a PostScript drawing", "eps", as_sized_png, [](Text file) { return file.starts_with("%!PS-Adobe-"); }},
    {"a GIF picture", "gif", as_png_or_sheet,
     [](Text file) { return file.starts_with("GIF87a") || file.starts_with("GIF89a"); }},
    {"a TIFF picture", "tif tiff", as_png,
     [](Text file) { return file.starts_with("II*\0"sv) || file.starts_with("MM\0*"sv); }},
    {"an AVIF picture", "avif", as_png_or_jpeg, [](Text file) { return holds_at(file, 4, "ftypavi"); }},
    {"a HEIF picture", "heic heif", as_png_or_jpeg,
     [](Text file) { return holds_at(file, 4, "ftyphei") || holds_at(file, 4, "ftypmif1"); }},
    {"a JPEG XL picture", "jxl", as_png_or_jpeg,
     [](Text file) { return file.starts_with("\xFF\x0A") || holds_at(file, 4, "JXL \r\n"); }},
    {"an OpenEXR picture", "exr", as_png, [](Text file) { return file.starts_with("v/1\x01"); }},
    {"a Radiance HDR picture", "hdr", as_png, [](Text file) { return file.starts_with("#?RADIANCE"); }},
    {"a DDS texture", "dds", as_png, [](Text file) { return file.starts_with("DDS |"); }},
    {"a KTX texture", "ktx ktx2", as_png, [](Text file) { return file.starts_with("\xABKTX "); }},
    {"a QOI picture", "qoi", as_png, [](Text file) { return file.starts_with("qoif"); }},
    {"a PCX picture", "pcx", as_png},
    {"a Windows icon", "ico", as_png, [](Text file) { return file.starts_with("\0\0\1\0"sv); }},
    {"an Adobe Swatch Exchange file", "", as_palette_png, [](Text file) { return file.starts_with("ASEF"); }, "ase"},
    {"a Defold atlas", "", as_sheet,
     [](Text file) { return file.starts_with("images {") || file.starts_with("animations {"); }, "atlas"},
    {"a TexturePacker project", "tps", as_sheet},

    {"an FBX model", "fbx", as_gltf,
     [](Text file) { return file.starts_with("Kaydara FBX Binary") || file.starts_with("; FBX "); }},
    {"a Blender project", "blend blend1", from_blender, [](Text file) { return file.starts_with("BLENDER"); }},
    {"a COLLADA model", "dae", as_gltf, [](Text file) { return has_xml_root(file, "<COLLADA"); }},
    {"a 3ds Max file", "max 3ds", as_gltf, [](Text file) { return file.starts_with("*3DSMAX_ASCIIEXPORT"); }, "ase"},
    {"a Maya scene", "ma mb", as_gltf, [](Text file) { return file.starts_with("//Maya ASCII"); }},
    {"a Cinema 4D project", "c4d", as_gltf},
    {"a SketchUp model", "skp", as_gltf},
    {"a USD scene", "usd usda usdc usdz", as_gltf,
     [](Text file) { return file.starts_with("PXR-USDC") || file.starts_with("#usda "); }},
    {"an STL model", "stl", as_gltf, [](Text file) { return file.starts_with("solid "); }},
    {"a PLY model", "ply", as_gltf, [](Text file) { return file.starts_with("ply\n") || file.starts_with("ply\r"); }},
    {"a MagicaVoxel model", "vox", as_gltf, [](Text file) { return file.starts_with("VOX "); }},
    {"a Blockbench project", "bbmodel", as_gltf},

    {"an AAC sound or MPEG-4 file", "m4a aac mp4 mov", as_ogg, [](Text file) { return holds_at(file, 4, "ftyp"); }},
    {"a Windows Media sound", "wma", as_ogg, [](Text file) { return file.starts_with("\x30\x26\xB2\x75"); }},
    {"a WebM or Matroska file", "webm mka mkv", as_ogg, [](Text file) { return file.starts_with("\x1A\x45\xDF\xA3"); }},
    {"an AIFF sound", "aif aiff aifc", as_ogg},
    {"a Core Audio sound", "caf", as_ogg},
    {"a MIDI score", "mid midi", as_rendered_ogg, [](Text file) { return file.starts_with("MThd"); }},
    {"an Audacity project", "aup aup3", as_ogg},
    {"a music program's project", "flp als rpp mmp mmpz xrns ftm", as_rendered_ogg},

    {"a compiled gettext catalog", "mo gmo", as_po,
     [](Text file) { return file.starts_with("\xDE\x12\x04\x95") || file.starts_with("\x95\x04\x12\xDE"); }},

    {"a web font", "woff woff2 eot", as_ttf,
     [](Text file) { return file.starts_with("wOFF") || file.starts_with("wOF2"); }},
    {"a font editor's project", "sfd glyphs", as_ttf, [](Text file) { return file.starts_with("SplineFontDB"); }},
    {"a bitmap font tool's project", "hiero bmfc sbf glyphproject", as_bmfont},
    {"an X11 or Windows bitmap font", "bdf pcf fon", as_bmfont,
     [](Text file) { return file.starts_with("STARTFONT"); }},
});

}  // namespace

std::string UnreadFormat::refusal() const {
    return "this is " + std::string{name} + ", which Kitloft does not read. " + std::string{target.advice};
}

const UnreadFormat* unread_format_named(std::string_view path) noexcept {
    const std::size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) return nullptr;
    for (const UnreadFormat& format : unread_formats) {
        if (lists_word(format.extensions, path.substr(dot + 1))) return &format;
    }
    return nullptr;
}

const UnreadFormat* unread_format_in(std::string_view contents) noexcept {
    for (const UnreadFormat& format : unread_formats) {
        if (format.matches != nullptr && format.matches(contents)) return &format;
    }
    return nullptr;
}

}  // namespace kitloft::detail
