#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include <kitloft/media.hpp>

#include "formats/font/bmfont.hpp"
#include "inspect/asset_facts.hpp"
#include "inspect/checksum.hpp"

namespace kitloft::tool {
namespace {

Facts describe_image(const Image& image) {
    std::array<double, 3> mean{};
    bool opaque = true;
    for (const Color pixel : image.pixels) {
        mean = {mean[0] + pixel.r, mean[1] + pixel.g, mean[2] + pixel.b};
        opaque = opaque && pixel.a == 255;
    }
    for (double& channel : mean) channel = rounded(channel / static_cast<double>(image.pixels.size()));
    return {{"kind", "image"},  {"width", image.width}, {"height", image.height},
            {"opaque", opaque}, {"mean_rgb", mean},     {"crc32", Checksum{}.add(image.pixels, 1).text()}};
}

Facts describe_audio(const AudioClip& clip) {
    return {{"kind", "audio"},
            {"sample_rate", clip.sample_rate},
            {"channels", clip.channels},
            {"frames", static_cast<std::int64_t>(clip.frames())},
            {"seconds", rounded(clip.seconds())},
            {"pcm16_crc32", Checksum{}.add(clip.samples).text()}};
}

/// What a bitmap font's file says, of which a `Font` keeps only part. Nothing for a font of outlines.
using BitmapFontFile = std::optional<detail::BmFont>;

Result<BitmapFontFile> read_bitmap_font_file(LoadContext& in) {
    if (!detail::is_bmfont(in)) return BitmapFontFile{};
    Result<detail::BmFont> font = detail::read_bmfont(in, {});
    if (!font) return font.error();
    return BitmapFontFile{std::move(*font)};
}

Facts describe_font(const Font& font, const BitmapFontFile& file) {
    Facts facts{
        {"kind", "font"}, {"glyphs", font.metrics().glyph_count}, {"units_per_em", font.metrics().units_per_em}};
    if (!file) return facts;
    facts.insert(facts.end(), {{"line_height", static_cast<std::int64_t>(std::lround(file->line_height))},
                               {"pages", static_cast<std::int64_t>(file->pages.size())},
                               {"kernings", static_cast<std::int64_t>(file->kernings.size())},
                               {"encoding", std::string{file->encoding}},
                               {"distance_field", file->field != detail::DistanceField::none}});
    return facts;
}

}  // namespace

Result<Facts> image_facts(Assets& assets, const std::string& path) {
    return load_facts<Image>(assets, path, describe_image);
}

Result<Facts> audio_facts(Assets& assets, const std::string& path) {
    return load_facts<AudioClip>(assets, path, describe_audio);
}

Result<Facts> font_facts(Assets& assets, const std::string& path) {
    const Handle<Font> font = assets.load_now<Font>(path);
    if (!font.ready()) return *font.error();
    assets.add_loader<BitmapFontFile>(read_bitmap_font_file);
    return load_facts<BitmapFontFile>(assets, path,
                                      [&](const BitmapFontFile& file) { return describe_font(*font, file); });
}

}  // namespace kitloft::tool
