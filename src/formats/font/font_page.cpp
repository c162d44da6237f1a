#include "formats/font/font_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace kitloft::detail {
namespace {

Image copy_of_area(const Image& picture, glm::ivec2 corner, glm::ivec2 size) {
    Image copy{size.x, size.y};
    copy.pixels.reserve(static_cast<std::size_t>(size.x) * size.y);
    for (int y = corner.y; y < corner.y + size.y; ++y) {
        const Color* row = picture.pixels.data() + static_cast<std::size_t>(y) * picture.width + corner.x;
        copy.pixels.insert(copy.pixels.end(), row, row + size.x);
    }
    return copy;
}

bool is_grey(Color pixel) {
    return pixel.r == pixel.g && pixel.g == pixel.b;
}

Color grey_pixel(int level, int alpha) {
    const auto byte = static_cast<std::uint8_t>(level);
    return {byte, byte, byte, static_cast<std::uint8_t>(alpha)};
}

}  // namespace

FontPage::FontPage(const BmFont& font, const Image& picture, glm::ivec2 from, glm::ivec2 to)
    : pixels_(copy_of_area(picture, from, to - from)),
      corner_(from),
      channels_(find_channels(font, picture)),
      packed_(font.packed),
      packs_outline_(font.has_outline && font.alpha == BmChannel::glyph_and_outline),
      field_(font.field),
      distance_range_(font.distance_range) {}

/// Most tools write the same channel numbers whatever their pages hold, and an 8-bit page has only what the file calls
/// alpha. So the pixels decide where the shape is, and the numbers only what it means.
FontPage::Channels FontPage::find_channels(const BmFont& font, const Image& picture) const {
    using enum BmChannel;
    const auto is_encoded = [&](BmChannel channel) { return font.has_outline && channel == glyph_and_outline; };
    const std::uint8_t unused_alpha = font.alpha == zero ? picture.pixels.front().a : 255;
    if (std::ranges::any_of(picture.pixels, [&](Color pixel) { return pixel.a != unused_alpha; })) {
        return is_encoded(font.alpha) ? Channels{&Color::a, nullptr, true} : Channels{};
    }
    if (std::ranges::all_of(pixels_.pixels, is_grey)) {
        return {&Color::r, nullptr, is_encoded(font.alpha < zero ? font.alpha : font.rgb[0])};
    }
    if (font.rgb[0] == font.rgb[1] && font.rgb[1] == font.rgb[2]) return {};

    const auto holding = [&](BmChannel wanted) -> Channel {
        constexpr std::array<Channel, 4> members{&Color::r, &Color::g, &Color::b, nullptr};
        return members[static_cast<std::size_t>(std::ranges::find(font.rgb, wanted) - font.rgb.begin())];
    };
    if (holding(glyph_and_outline) != nullptr) return {holding(glyph_and_outline), nullptr, font.has_outline};
    if (holding(outline) != nullptr) return {holding(outline), font.has_outline ? holding(glyph) : nullptr};
    return {holding(glyph)};
}

FontPage::Channels FontPage::channels_of(const BmChar& glyph) const {
    if (!packed_) return channels_;
    constexpr std::array<Channel, 4> by_bit{&Color::b, &Color::g, &Color::r, &Color::a};
    for (std::size_t bit = 0; bit < by_bit.size(); ++bit) {
        if (glyph.channels == 1 << bit) return {by_bit[bit], nullptr, packs_outline_};
    }
    return {};
}

Image FontPage::cut_out(const BmChar& glyph) const {
    Image image = copy_of_area(pixels_, glm::ivec2{glyph.x, glyph.y} - corner_, {glyph.width, glyph.height});
    Channels from = channels_of(glyph);
    // BMFont by default puts the shape in all four channels, which as straight alpha would have a dark fringe.
    const auto is_only_shape = [](Color pixel) { return pixel.a == 0 || (is_grey(pixel) && pixel.r == pixel.a); };
    if (from.shape == nullptr && std::ranges::all_of(image.pixels, is_only_shape)) from.shape = &Color::a;
    if (from.shape == nullptr) return image;
    for (Color& pixel : image.pixels) {
        const int level = pixel.*from.shape;
        pixel = from.both_in_one ? grey_pixel(std::max(2 * level - 255, 0), std::min(2 * level, 255))
                                 : grey_pixel(from.fill != nullptr ? pixel.*from.fill : 255, level);
    }
    return image;
}

float FontPage::distance_at(const BmChar& glyph, glm::vec2 point) const {
    const glm::vec2 cell = glm::floor(point - 0.5F);
    const glm::vec2 share = point - 0.5F - cell;
    const Channel single = channels_of(glyph).shape;
    const auto sample = [&](int right, int down) {
        const glm::ivec2 at = glm::ivec2{cell} + glm::ivec2{right, down};
        if (at.x < 0 || at.y < 0 || at.x >= glyph.width || at.y >= glyph.height) return glm::vec4{0};
        const Color pixel = pixels_.at(glyph.x - corner_.x + at.x, glyph.y - corner_.y + at.y);
        return glm::vec4{pixel.r, pixel.g, pixel.b, single != nullptr ? pixel.*single : pixel.a} / 255.F;
    };
    const glm::vec4 level =
        glm::mix(glm::mix(sample(0, 0), sample(1, 0), share.x), glm::mix(sample(0, 1), sample(1, 1), share.x), share.y);
    if (field_ == DistanceField::single_channel) return level.w;
    return std::clamp(level.z, std::min(level.x, level.y), std::max(level.x, level.y));  // The median.
}

Image FontPage::trace(const BmChar& glyph, glm::vec2 corner, glm::ivec2 size, float scale, bool smooth) const {
    // When it is drawn very small, the field's whole range is less than a pixel, and must still end in nothing.
    const float steepness = std::max(distance_range_ * scale, 1.F);
    // A pixel that spans several of the page's is sampled in several places, or thin strokes would drop out.
    const int samples = std::clamp(static_cast<int>(std::ceil(1 / scale)), 1, 4);
    const auto count = static_cast<float>(samples);
    Image image = Image::filled(size.x, size.y, {255, 255, 255, 0});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            float covered = 0;
            for (int index = 0; index < samples * samples; ++index) {
                const glm::vec2 within = (glm::vec2{glm::ivec2{index % samples, index / samples}} + 0.5F) / count;
                const float distance = distance_at(glyph, corner + (glm::vec2{x, y} + within) / scale);
                covered += std::clamp((distance - 0.5F) * steepness * count + 0.5F, 0.F, 1.F) / (count * count);
            }
            image.at(x, y).a = static_cast<std::uint8_t>(std::lround(255 * (smooth ? covered : std::round(covered))));
        }
    }
    return image;
}

bool FontPage::has_hard_edges() const {
    const auto is_hard = [](std::uint8_t level) { return level == 0 || level == 255; };
    const Channel shape = channels_.shape != nullptr ? channels_.shape : &Color::a;
    return std::ranges::all_of(pixels_.pixels, [&](Color pixel) {
        return is_hard(pixel.*shape) && (!packed_ || (is_hard(pixel.r) && is_hard(pixel.g) && is_hard(pixel.b)));
    });
}

}  // namespace kitloft::detail
