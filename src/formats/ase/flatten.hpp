#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/common.hpp>

#include <kitloft/media/image.hpp>

#include "formats/ase/file.hpp"

namespace kitloft::detail::ase {

/// Pixels of the canvas, from `low` up to but not including `high`.
struct Area {
    glm::ivec2 low{0, 0};
    glm::ivec2 high{0, 0};

    [[nodiscard]] bool empty() const noexcept { return high.x <= low.x || high.y <= low.y; }
    [[nodiscard]] glm::ivec2 size() const noexcept { return empty() ? glm::ivec2{0, 0} : high - low; }
    [[nodiscard]] std::uint64_t pixels() const noexcept { return static_cast<std::uint64_t>(size().x) * size().y; }

    /// Grows to contain the other.
    void add(const Area& other) noexcept {
        if (!other.empty()) *this = empty() ? other : Area{glm::min(low, other.low), glm::max(high, other.high)};
    }
};

[[nodiscard]] inline std::uint64_t largest_picture_pixels(const FormatLimits& limits) noexcept {
    return static_cast<std::uint64_t>(limits.image_side_pixels) * limits.image_side_pixels;
}

/// For what may have as many pixels as that many of the largest pictures. `what` ends in its verb.
[[nodiscard]] inline Error too_many_pixels(const std::string& what, std::uint64_t pictures,
                                           const FormatLimits& limits) {
    const std::string times = pictures > 1 ? ", times " + std::to_string(pictures) : "";
    return past_limit(what + " too many pixels", "image_side_pixels squared" + times,
                      pictures * largest_picture_pixels(limits));
}

/// Composites the visible layers of a file's frames, as the editor shows them.
class Flattener {
public:
    Flattener(const File& file, const FormatLimits& limits);

    /// The frame is transparent outside this.
    [[nodiscard]] Area painted_area(const Frame& frame) const;

    /// Allocates nothing of the pixels. Fails if drawing this frame, and those admitted before, is past the limits.
    Result<void> admit(const Frame& frame);

    /// Draws an admitted frame. `area` must contain its painted area, and goes at `corner` in `image`, which must be
    /// transparent there.
    Result<void> draw(const Frame& frame, const Area& area, Image& image, glm::ivec2 corner);

private:
    /// An image, and where the canvas's top left lies in it.
    struct Target {
        Image& image;
        glm::ivec2 origin;

        [[nodiscard]] Color* at(int x, int y) const { return &image.at(origin.x + x, origin.y + y); }
    };

    [[nodiscard]] Area area_of(const Cel& cel) const;
    [[nodiscard]] Area area_of(std::span<const Cel> cels) const;
    /// The layer itself, or the isolated group at that depth that it is in.
    [[nodiscard]] int drawn_as(int layer, int depth) const;
    Result<void> admit_grid(int grid, const Cel& user);
    Result<void> admit_tileset(const Tiles& tiles, const Cel& user);

    Result<void> draw_layers(std::span<const Cel> cels, int depth, const Target& target);
    Result<void> draw_group(int group, std::span<const Cel> cels, const Target& target);
    Result<void> draw_cel(const Cel& cel, const Target& target);
    void draw_tiles(const Cel& cel, std::string_view cells, std::string_view pixels, const Target& target);
    /// Blends stored pixels, which lie `step` pixels apart, into a row of the target.
    void draw_run(const Cel& cel, const char* pixels, std::ptrdiff_t step, int count, Color* backdrop);
    /// The view lasts until the next call, or with `keep` as long as this does.
    Result<std::string_view> unpack(int grid, bool keep, const Cel& user);

    const File& file_;
    const FormatLimits& limits_;
    std::uint64_t picture_pixels_;  // Of the largest picture that the limits allow.
    bool fills_canvas_ = false;
    std::vector<int> uses_;  // Of each grid, by the admitted frames.
    std::uint64_t work_pixels_ = 0;
    std::set<int> tileset_grids_;
    std::uint64_t tileset_pixels_ = 0;

    Palette palette_{};
    std::map<int, std::string> kept_;
    std::uint64_t kept_cel_bytes_ = 0;
    std::string unpacked_;
    std::vector<Color> row_;
};

}  // namespace kitloft::detail::ase
