#pragma once

#include <optional>
#include <vector>

#include <glm/vec2.hpp>

namespace kitloft::detail::inline drawing {

/// Finds room for rectangles in a page, in rows of like height, and takes it back.
class ShelfPacker {
public:
    explicit ShelfPacker(int side) : ShelfPacker(glm::ivec2{side, side}) {}
    explicit ShelfPacker(glm::ivec2 size);

    /// The top left corner of a free place, if there is one. Both sides of `size` are positive.
    [[nodiscard]] std::optional<glm::ivec2> take(glm::ivec2 size);
    /// Whether `take` would find one.
    [[nodiscard]] bool fits(glm::ivec2 size) const noexcept;
    /// Frees a place that `take` gave for that size.
    void release(glm::ivec2 corner, glm::ivec2 size);

    [[nodiscard]] bool empty() const noexcept { return shelves_.size() == 1 && unused(shelves_[0]); }

private:
    struct Gap {
        int x;
        int width;
    };
    struct Shelf {
        int y;
        int height;
        std::vector<Gap> gaps;  ///< From left to right; no two touch.
    };

    [[nodiscard]] bool unused(const Shelf& shelf) const noexcept {
        return shelf.gaps.size() == 1 && shelf.gaps[0].width == width_;
    }

    int width_;
    std::vector<Shelf> shelves_;  ///< From top to bottom, covering the page; no two unused ones touch.
};

}  // namespace kitloft::detail::inline drawing
