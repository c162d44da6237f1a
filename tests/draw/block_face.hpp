#pragma once

#include <atomic>
#include <cmath>
#include <memory>
#include <utility>

#include <kitloft/media/font.hpp>

namespace drawing_test {

/// A font whose every glyph is a solid square on the baseline. It counts how many it has rasterised.
class BlockFace : public kitloft::FontFace {
public:
    explicit BlockFace(int side, kitloft::Color color = {}) : side_(side), color_(color) {}

    [[nodiscard]] kitloft::FontMetrics metrics() const override {
        const auto side = static_cast<float>(side_);
        return {.size = side, .ascent = side, .line_height = side + 1};
    }
    [[nodiscard]] kitloft::GlyphId glyph(char32_t code_point) const override { return code_point; }
    [[nodiscard]] float advance(kitloft::GlyphId) const override { return static_cast<float>(side_ + 1); }
    [[nodiscard]] float kerning(kitloft::GlyphId, kitloft::GlyphId) const override { return 0; }
    [[nodiscard]] kitloft::GlyphBitmap bitmap(kitloft::GlyphId) const override {
        ++rasterised;
        return {kitloft::Image::filled(side_, side_, color_), 0, -side_};
    }

    mutable std::atomic<int> rasterised = 0;

private:
    int side_;
    kitloft::Color color_;
};

/// The same, but scalable, and at any other size each square is a frame one pixel thick.
class FrameFace final : public BlockFace {
public:
    using BlockFace::BlockFace;

    [[nodiscard]] bool is_scalable() const override { return true; }
    [[nodiscard]] kitloft::GlyphBitmap scaled_bitmap(kitloft::GlyphId, float scale, float) const override {
        ++rasterised;
        const auto side = static_cast<int>(std::lround(metrics().size * scale));
        kitloft::Image image = kitloft::Image::filled(side, side, {255, 255, 255, 0});
        for (int at = 0; at < side; ++at) {
            image.at(at, 0) = image.at(0, at) = image.at(at, side - 1) = image.at(side - 1, at) = kitloft::Color{};
        }
        return {std::move(image), 0, -side};
    }
};

inline kitloft::Font block_font(int side, kitloft::Color color = {}) {
    return kitloft::Font{std::make_shared<BlockFace>(side, color)};
}

}  // namespace drawing_test
