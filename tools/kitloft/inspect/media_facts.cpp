#include <array>

#include <kitloft/media.hpp>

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

Facts describe_font(const Font& font) {
    return {{"kind", "font"}, {"glyphs", font.metrics().glyph_count}, {"units_per_em", font.metrics().units_per_em}};
}

}  // namespace

Result<Facts> image_facts(Assets& assets, const std::string& path) {
    return load_facts<Image>(assets, path, describe_image);
}

Result<Facts> audio_facts(Assets& assets, const std::string& path) {
    return load_facts<AudioClip>(assets, path, describe_audio);
}

Result<Facts> font_facts(Assets& assets, const std::string& path) {
    return load_facts<Font>(assets, path, describe_font);
}

}  // namespace kitloft::tool
