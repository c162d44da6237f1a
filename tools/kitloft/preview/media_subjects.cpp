#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "preview/font_specimen.hpp"
#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

class ImageSubject final : public Subject2d<Image> {
    using Subject2d::Subject2d;
    [[nodiscard]] Rect bounds() const override { return rect_of({value().width, value().height}); }
    [[nodiscard]] std::string facts() const override { return size_text(value().width, value().height); }
    void arrange(World& world, Entity root) const override {
        add_sprite(world, root, {}, {.image = asset().as<Image>()});
    }
};

class FontSubject final : public Subject2d<Font> {
    using Subject2d::Subject2d;
    static constexpr float margin = 8;

    [[nodiscard]] Rect bounds() const override {
        return rect_of(glm::ceil(measure_text(value(), specimen_for(value()))) + 2 * margin);
    }
    [[nodiscard]] std::string facts() const override {
        return std::to_string(value().metrics().glyph_count) + " glyphs";
    }

    /// A bitmap font's glyphs may be dark themselves.
    [[nodiscard]] Color paper() const {
        const Image sample = value().bitmap(value().glyph('A')).image;
        const auto is_bright = [](Color pixel) { return pixel.a > 0 && std::max({pixel.r, pixel.g, pixel.b}) > 96; };
        return sample.pixels.empty() || std::ranges::any_of(sample.pixels, is_bright) ? Color{24, 26, 34}
                                                                                      : Color{220, 222, 228};
    }

    void arrange(World& world, Entity root) const override {
        add_sprite(world, root, {}, {.size = own_size(), .tint = paper()});
        world.set_parent(world.spawn(Transform{glm::vec2{margin}}, Text{specimen_for(value()), asset().as<Font>()}),
                         root);
    }
};

class SoundSubject final : public Subject2d<AudioClip> {
    using Subject2d::Subject2d;
    static constexpr int width = 640;
    static constexpr float height = 160;

    [[nodiscard]] Rect bounds() const override { return {0, 0, width, height}; }

    [[nodiscard]] std::string facts() const override {
        return std::to_string(std::lround(value().seconds() * 1000)) + " ms, " + std::to_string(value().sample_rate) +
               " Hz   space: play";
    }

    void advance(App& app, float seconds) override {
        played_seconds_ += seconds;
        if (played_version_ == asset().version() && !app.input().pressed(Key::space)) return;
        app.audio().stop(voice_);
        voice_ = app.audio().play(asset().as<AudioClip>());
        played_version_ = asset().version();
        played_seconds_ = 0;
    }

    /// The lowest and highest sample under each column, from -1 to 1.
    const std::vector<glm::vec2>& peaks() const {
        if (std::exchange(peaks_version_, asset().version()) == asset().version()) return peaks_;
        const std::vector<std::int16_t>& samples = value().samples;
        peaks_.assign(width, {0, 0});
        for (std::size_t at = 0; at < samples.size(); ++at) {
            glm::vec2& peak = peaks_[at * width / samples.size()];
            const float level = static_cast<float>(samples[at]) / 32768;
            peak = {std::min(peak.x, level), std::max(peak.y, level)};
        }
        return peaks_;
    }

    void arrange(World& world, Entity root) const override {
        int x = 0;
        for (const glm::vec2 peak : peaks()) {
            const bool heard = x * value().seconds() < played_seconds_ * width;
            add_sprite(world, root, {x++, (1 - peak.y) * height / 2},
                       {.size = {1, std::max(1.0F, (peak.y - peak.x) * height / 2)},
                        .tint = heard ? Color{255, 196, 80, 255} : Color{90, 170, 230, 255}});
        }
    }

    Voice voice_{};
    std::uint32_t played_version_ = 0;
    double played_seconds_ = 0;
    mutable std::uint32_t peaks_version_ = 0;
    mutable std::vector<glm::vec2> peaks_;
};

}  // namespace

std::unique_ptr<Subject> image_subject(Assets& assets, const std::string& path) {
    return std::make_unique<ImageSubject>(assets.load_now<Image>(path));
}

std::unique_ptr<Subject> font_subject(Assets& assets, const std::string& path) {
    return std::make_unique<FontSubject>(assets.load_now<Font>(path, {.settings = FontSettings{32}}));
}

std::unique_ptr<Subject> sound_subject(Assets& assets, const std::string& path) {
    return std::make_unique<SoundSubject>(assets.load_now<AudioClip>(path));
}

std::unique_ptr<Subject> failed_subject(const AnyHandle& failed) {
    return std::make_unique<ImageSubject>(failed);
}

}  // namespace kitloft::tool
