#pragma once

#include <cstddef>
#include <vector>

#include "formats/ase/flatten.hpp"

namespace kitloft::detail::ase {

/// Lays out a file's frames on pages, and draws those. The layout needs no pixels, so it is quick, and what is past the
/// limits is refused before any is allocated.
class Pages {
public:
    /// Where a frame's pixels go. Frames that look the same share one.
    struct Place {
        int frame = 0;  ///< The first that it is for.
        Area area{};    ///< Empty for a frame that was trimmed to nothing.
        std::size_t page = 0;
        glm::ivec2 corner{0, 0};
    };

    /// Both must outlive it.
    Pages(const File& file, const FormatLimits& limits) : file_(file), limits_(limits), flattener_(file, limits) {}

    /// Call it once, before the rest.
    Result<void> lay_out();

    /// At least 1.
    [[nodiscard]] std::size_t count() const noexcept { return sizes_.size(); }
    [[nodiscard]] const Place& place_of(std::size_t frame) const { return places_[place_indices_[frame]]; }

    Result<Image> draw(std::size_t page);

private:
    void pack();

    const File& file_;
    const FormatLimits& limits_;
    Flattener flattener_;
    std::vector<Place> places_;
    std::vector<std::size_t> place_indices_;  // Of each frame.
    std::vector<glm::ivec2> sizes_;           // Of each page.
};

}  // namespace kitloft::detail::ase
