#include "inspector_panels/region_map.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>
#include <utility>

#include <glm/common.hpp>

#include "inspector_panels/widgets.hpp"

namespace kitloft::detail {
namespace {

// Together these keep the map under 65,536 vertices, which is all that some of ImGui's back ends can draw in a window.
constexpr int map_cells_a_side = 90;
constexpr std::size_t most_plots = std::size_t{map_cells_a_side} * map_cells_a_side;
constexpr std::size_t most_map_names = 128;
constexpr std::size_t longest_map_name = 32;
constexpr std::size_t most_map_anchors = 16;

constexpr float closest_map_zoom = 1e6F;

ImVec2 to_imgui(glm::vec2 point) noexcept {
    return {point.x, point.y};
}

glm::vec2 from_imgui(ImVec2 point) noexcept {
    return {point.x, point.y};
}

glm::vec2 seen_from_above(glm::vec3 point, bool is_3d) noexcept {
    return {point.x, is_3d ? point.z : point.y};
}

/// Where regions overlap, the one that says most is in front.
int prominence(RegionState state) noexcept {
    return state == RegionState::asleep ? 0 : state == RegionState::failed ? 2 : 1;
}

ImU32 plot_color(const RegionInfo& region) {
    return sleeps_with_memories(region) ? remembering_color : region_color(region.state);
}

}  // namespace

ImU32 region_color(RegionState state) {
    switch (state) {
        case RegionState::loading:
            return IM_COL32(48, 116, 200, 255);
        case RegionState::waking:
            return IM_COL32(176, 140, 36, 255);
        case RegionState::awake:
            return IM_COL32(48, 140, 84, 255);
        case RegionState::falling_asleep:
            return IM_COL32(148, 88, 180, 255);
        case RegionState::failed:
            return IM_COL32(212, 60, 56, 255);
        case RegionState::asleep:
            break;
    }
    return IM_COL32(54, 58, 68, 255);
}

RegionMap::Pointing RegionMap::draw(const MapContents& contents) {
    corner_ = from_imgui(ImGui::GetCursorScreenPos());
    size_ = glm::max(from_imgui(ImGui::GetContentRegionAvail()), 1.0F);
    const bool released = ImGui::InvisibleButton("map", to_imgui(size_));
    pan_and_zoom();
    aim(contents);
    find_plots(contents);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(to_imgui(corner_), to_imgui(corner_ + size_), IM_COL32(14, 15, 19, 255));
    plots_.size() <= most_plots ? draw_plots() : draw_as_cells();
    draw_names();
    std::size_t anchors = 0;
    for (const MapAnchor& anchor : contents.anchors) {
        if (anchor.depth == contents.depth && anchors++ < most_map_anchors) draw_anchor(anchor);
    }

    const glm::vec2 mouse = from_imgui(ImGui::GetMousePos());
    const Plot* hovered = nullptr;
    for (const Plot& plot : plots_) {
        if (glm::clamp(mouse, plot.low, plot.high) == mouse) hovered = &plot;
    }
    if (!ImGui::IsItemHovered()) hovered = nullptr;
    for (const Plot& plot : plots_) {
        if (&plot != hovered && plot.region != contents.selected) continue;
        canvas.AddRect(to_imgui(plot.low - 1.0F), to_imgui(plot.high + 1.0F),
                       to_imgui_color(plot.region == contents.selected ? TextColor::notice : TextColor::plain));
    }
    return {hovered != nullptr ? hovered->region : nullptr, released && !dragged_};
}

void RegionMap::aim(const MapContents& contents) {
    // More than this are too small to tell apart when all are shown.
    constexpr std::size_t most_shown_at_first = 400;
    if (mode_ == Mode::unchosen) {
        const bool is_large = contents.list.regions.size() > most_shown_at_first;
        mode_ = is_large && !contents.anchors.empty() ? Mode::starting_to_follow : Mode::fitted;
    }
    if (mode_ == Mode::fitted) fit_to(contents);
    if (contents.anchors.empty()) return;
    const MapAnchor& anchor = contents.anchors.front();
    if (mode_ == Mode::starting_to_follow) {
        fit_to(contents);
        if (anchor.sleep_radius > 0)
            zoom_ =
                std::min(std::max(zoom_, 0.4F * std::min(size_.x, size_.y) / anchor.sleep_radius), closest_map_zoom);
        mode_ = Mode::following;
    }
    if (mode_ == Mode::following) middle_ = anchor.position;
}

void RegionMap::fit_to(const MapContents& contents) {
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high = -low;
    for (const RegionInfo& region : contents.list.regions) {
        low = glm::min(low, seen_from_above(region.low, contents.list.is_3d));
        high = glm::max(high, seen_from_above(region.high, contents.list.is_3d));
    }
    if (low.x > high.x) return;
    const glm::vec2 scale = size_ / glm::max(high - low, 1e-3F);
    middle_ = (low + high) / 2.0F;
    zoom_ = 0.96F * std::min(scale.x, scale.y);
}

void RegionMap::pan_and_zoom() {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) dragged_ = false;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        middle_ -= from_imgui(dragged_ ? io.MouseDelta : ImGui::GetMouseDragDelta()) / zoom_;
        dragged_ = true;
        mode_ = Mode::free;
    }
    if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
    const glm::vec2 from_middle = from_imgui(io.MousePos) - corner_ - size_ / 2.0F;
    const float zoom = std::clamp(zoom_ * std::exp2(io.MouseWheel / 2), 1e-9F, closest_map_zoom);
    middle_ += from_middle / zoom_ - from_middle / zoom;
    zoom_ = zoom;
    if (mode_ != Mode::following) mode_ = Mode::free;
}

glm::vec2 RegionMap::on_screen(glm::vec2 point) const noexcept {
    return corner_ + size_ / 2.0F + (point - middle_) * zoom_;
}

void RegionMap::find_plots(const MapContents& contents) {
    plots_.clear();
    const glm::vec2 first = corner_ - 4.0F;
    const glm::vec2 last = corner_ + size_ + 4.0F;
    for (const int layer : {0, 1, 2}) {
        for (const RegionInfo& region : contents.list.regions) {
            if (region.depth != contents.depth || prominence(region.state) != layer) continue;
            const glm::vec2 low = glm::round(on_screen(seen_from_above(region.low, contents.list.is_3d)));
            const glm::vec2 high = glm::round(on_screen(seen_from_above(region.high, contents.list.is_3d)));
            if (low.x >= last.x || low.y >= last.y || high.x <= first.x || high.y <= first.y) continue;
            plots_.push_back({&region, glm::max(low, first), glm::min(glm::max(high, low + 1.0F), last)});
        }
    }
}

void RegionMap::draw_plots() const {
    for (const Plot& plot : plots_) {
        const glm::vec2 size = plot.high - plot.low;
        const float gap = std::min(size.x, size.y) >= 5 ? 1 : 0;
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(plot.low), to_imgui(plot.high - gap),
                                                  plot_color(*plot.region));
    }
}

/// Each cell of a coarse grid takes the colour of the frontmost region in it.
void RegionMap::draw_as_cells() const {
    const glm::vec2 cell = size_ / static_cast<float>(map_cells_a_side);
    const auto cell_at = [&](glm::vec2 point) {
        return glm::clamp(glm::ivec2{(point - corner_) / cell}, 0, map_cells_a_side - 1);
    };
    std::vector<ImU32> colors(most_plots);
    for (const Plot& plot : plots_) {
        const glm::ivec2 first = cell_at(plot.low);
        const glm::ivec2 last = cell_at(plot.high - 0.5F);
        for (std::ptrdiff_t row = first.y; row <= last.y; ++row)
            std::fill_n(colors.begin() + row * map_cells_a_side + first.x, last.x - first.x + 1,
                        plot_color(*plot.region));
    }
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const glm::uvec2 place{index % map_cells_a_side, index / map_cells_a_side};
        const glm::vec2 low = corner_ + cell * glm::vec2{place};
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(low), to_imgui(low + cell), colors[index]);
    }
}

void RegionMap::draw_names() const {
    std::size_t names = 0;
    for (const Plot& plot : plots_) {
        const glm::vec2 low = glm::max(plot.low, corner_) + 2.0F;
        if (plot.high.x - low.x < ems(4) || plot.high.y - low.y < ems(1)) continue;
        std::string_view name = plot.region->name;
        if (name.starts_with(plot.region->path)) name.remove_prefix(plot.region->path.find_last_of("/#") + 1);
        name = name.substr(0, longest_map_name);
        if (name.empty()) continue;
        const ImVec4 clip{low.x, low.y, plot.high.x - 3, plot.high.y - 1};
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_imgui(low), IM_COL32(255, 255, 255, 190), &name.front(),
                                            &name.back() + 1, 0, &clip);
        if (++names == most_map_names) return;
    }
}

void RegionMap::draw_anchor(const MapAnchor& anchor) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 middle = to_imgui(on_screen(anchor.position));
    constexpr int segments = 48;
    for (const auto& [radius, alpha] : {std::pair{anchor.radius, 230}, {anchor.sleep_radius, 80}}) {
        if (std::isfinite(radius * zoom_))
            canvas.AddCircle(middle, radius * zoom_, IM_COL32(255, 255, 255, alpha), segments);
    }
    canvas.AddCircleFilled(middle, 2.5F, IM_COL32_WHITE, 8);
}

}  // namespace kitloft::detail
