#pragma once

#include <vector>

#include <glm/vec2.hpp>
#include <imgui.h>

#include <kitloft/stream/regions.hpp>

namespace kitloft::detail {

[[nodiscard]] ImU32 region_color(RegionState state);

/// Such a region has a colour of its own.
[[nodiscard]] inline bool sleeps_with_memories(const RegionInfo& region) noexcept {
    return region.state == RegionState::asleep && region.remembered_bytes + region.spilled_bytes > 0;
}
inline constexpr ImU32 remembering_color = IM_COL32(100, 108, 128, 255);

/// A `StreamAnchor`, seen from above.
struct MapAnchor {
    glm::vec2 position{0, 0};
    float radius = 0;
    float sleep_radius = 0;
    int depth = 0;
};

/// What a `RegionMap` shows.
struct MapContents {
    const RegionList& list;
    const std::vector<MapAnchor>& anchors;
    int depth = 0;
    const RegionInfo* selected = nullptr;
};

/// The regions of one depth, seen from above, which the mouse pans and zooms.
class RegionMap {
public:
    struct Pointing {
        const RegionInfo* hovered = nullptr;
        bool clicked = false;
    };

    /// Fills the rest of the window.
    Pointing draw(const MapContents& contents);
    /// Shows all of the regions, until the user next pans or zooms.
    void fit() noexcept { mode_ = Mode::fitted; }
    /// Zooms to the first anchor and keeps it in the middle, until the user next pans.
    void follow(bool on) noexcept { mode_ = on ? Mode::starting_to_follow : Mode::free; }
    [[nodiscard]] bool follows() const noexcept { return mode_ == Mode::following; }

private:
    enum class Mode { unchosen, fitted, starting_to_follow, following, free };

    struct Plot {
        const RegionInfo* region;
        glm::vec2 low;  ///< On the screen, and no more than a little outside the map.
        glm::vec2 high;
    };

    void aim(const MapContents& contents);
    void fit_to(const MapContents& contents);
    void pan_and_zoom();
    [[nodiscard]] glm::vec2 on_screen(glm::vec2 point) const noexcept;
    void find_plots(const MapContents& contents);
    void draw_plots() const;
    void draw_as_cells() const;
    void draw_names() const;
    void draw_anchor(const MapAnchor& anchor) const;

    glm::vec2 corner_{0, 0};
    glm::vec2 size_{1, 1};
    glm::vec2 middle_{0, 0};  ///< In the world.
    float zoom_ = 1;
    Mode mode_ = Mode::unchosen;
    bool dragged_ = false;
    std::vector<Plot> plots_;  ///< Those in view in this frame, from back to front.
};

}  // namespace kitloft::detail
