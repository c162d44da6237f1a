#include "inspector_panels/region_panel.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/tile_map.hpp>
#include <kitloft/save/prefab.hpp>
#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>
#include <kitloft/stream/components.hpp>

#include "inspector_panels/widgets.hpp"
#include "inspector_panels/words.hpp"

namespace kitloft::detail {
namespace {

std::string_view region_state_text(RegionState state) {
    constexpr std::array words{"asleep", "loading", "waking", "awake", "falling asleep", "failed"};
    return words.at(static_cast<std::size_t>(state));
}

template <class Local, class Placed>
std::vector<MapAnchor> find_anchors(const World& world) {
    std::vector<MapAnchor> anchors;
    world.query<const StreamAnchor, const Local, const Placed>().each(
        [&](Entity entity, const StreamAnchor& anchor, const Local& local, const Placed& placed) {
            const auto position = world.parent(entity) ? placed.position() : local.position;
            const glm::vec2 from_above{position.x, position[position.length() - 1]};
            if (!std::isfinite(from_above.x + from_above.y)) return;
            anchors.push_back(
                {from_above, anchor.radius, anchor.radius * (1 + anchor.look_ahead + anchor.margin), anchor.depth});
        });
    return anchors;
}

/// Goes on the line so far, if it fits.
void show_legend_entry(ImU32 color, const std::string& text, bool dim) {
    if (ImGui::GetContentRegionAvail().x < ems(1.2F) + ImGui::CalcTextSize(text.c_str()).x) ImGui::NewLine();
    ImGui::Dummy({ems(1), ems(1)});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color);
    ImGui::SameLine(0, ems(0.2F));
    show_text(text, dim ? TextColor::dim : TextColor::plain);
    ImGui::SameLine();
}

void show_region_memory(std::size_t entities, std::uint64_t remembered_bytes, std::uint64_t spilled_bytes) {
    show_wrapped(std::to_string(entities) + (entities == 1 ? " entity" : " entities"));
    show_wrapped(bytes_text(static_cast<std::size_t>(remembered_bytes)) + " remembered, " +
                 bytes_text(static_cast<std::size_t>(spilled_bytes)) + " spilled");
}

}  // namespace

bool RegionPanel::has_regions(const Inspection& inspection) {
    const auto has_any = [this] { return !list_.regions.empty() || !list_.error.empty(); };
    // Listing no regions costs nothing.
    refresh(inspection, has_any() ? 2 : 0);
    return has_any();
}

void RegionPanel::refresh(const Inspection& inspection, double least_seconds) {
    // Listing is linear in the regions and the entities, so in a large world it is done less often.
    const std::size_t work = list_.regions.empty() ? 0 : 20 * list_.regions.size() + inspection.target.world->size();
    const double wait = least_seconds + static_cast<double>(work) / 1'000'000;
    if (listed_at_ && changes_seen_ == inspection.changes && ImGui::GetTime() < *listed_at_ + wait) return;
    listed_at_ = ImGui::GetTime();
    changes_seen_ = inspection.changes;
    list_ = list_regions(*inspection.target.world);
    file_bytes_.reset();

    totals_ = {};
    std::set<int> depths;
    for (const RegionInfo& region : list_.regions) {
        depths.insert(region.depth);
        ++totals_.in_state.at(static_cast<std::size_t>(region.state));
        if (sleeps_with_memories(region)) ++totals_.remembering;
        totals_.entities += region.entities;
        totals_.remembered_bytes += region.remembered_bytes;
        totals_.spilled_bytes += region.spilled_bytes;
    }
    depths_.assign(depths.begin(), depths.end());
}

void RegionPanel::draw(const Inspection& inspection) {
    refresh(inspection, 0);
    if (!list_.error.empty()) show_wrapped(list_.error, TextColor::bad);
    if (list_.regions.empty()) return show_text("There are no regions.", TextColor::dim);

    const World& world = *inspection.target.world;
    const std::vector<MapAnchor> anchors = list_.is_3d ? find_anchors<Transform3d, WorldTransform3d>(world)
                                                       : find_anchors<Transform, WorldTransform>(world);
    depth_ = chosen_depth_.value_or(anchors.empty() ? 0 : anchors.front().depth);
    if (!std::ranges::binary_search(depths_, depth_)) depth_ = depths_.front();
    const auto found = std::ranges::find(list_.regions, selected_, &RegionInfo::name);
    const RegionInfo* selected = found != list_.regions.end() ? &*found : nullptr;
    draw_legend();

    RegionMap::Pointing pointing;
    const float side = std::min(ems(22), ImGui::GetContentRegionAvail().x / 2);
    if (ImGui::BeginChild("map", {-side, 0}, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
        pointing = map_.draw({list_, anchors, depth_, selected});
    ImGui::EndChild();
    if (pointing.clicked) selected_ = pointing.hovered != nullptr ? pointing.hovered->name : std::string{};

    ImGui::SameLine();
    if (ImGui::BeginChild("facts")) {
        draw_controls();
        draw_totals();
        ImGui::Separator();
        if (const RegionInfo* shown = pointing.hovered != nullptr ? pointing.hovered : selected) {
            draw_region(inspection, *shown);
        } else {
            show_wrapped("Point at a region, or click it. Drag to pan, and turn the wheel to zoom.", TextColor::dim);
        }
    }
    ImGui::EndChild();
}

void RegionPanel::draw_legend() const {
    for (std::size_t index = 0; index < totals_.in_state.size(); ++index) {
        const auto state = static_cast<RegionState>(index);
        const std::size_t count = totals_.in_state.at(index);
        show_legend_entry(region_color(state), std::to_string(count).append(" ").append(region_state_text(state)),
                          count == 0);
        if (state != RegionState::asleep) continue;
        show_legend_entry(remembering_color, "(" + std::to_string(totals_.remembering) + " with memories)",
                          totals_.remembering == 0);
    }
    ImGui::NewLine();
}

void RegionPanel::draw_controls() {
    if (ImGui::Button("Fit")) map_.fit();
    ImGui::SameLine();
    if (bool follows = map_.follows(); ImGui::Checkbox("Follow", &follows)) map_.follow(follows);
    show_tooltip("Keeps the anchor in the middle. Regions load inside its bright circle, and sleep outside the other.");
    if (depths_.size() < 2) return;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!begin_combo("##depth", "Depth " + std::to_string(depth_))) return;
    each_visible_row(depths_.size(), [&](std::size_t index) {
        const int depth = depths_[index];
        if (show_selectable("Depth " + std::to_string(depth), depth == depth_)) chosen_depth_ = depth;
    });
    ImGui::EndCombo();
}

void RegionPanel::draw_totals() const {
    show_wrapped(count_text(list_.regions.size(), "region") + (list_.is_3d ? ", from above" : ""));
    show_region_memory(totals_.entities, totals_.remembered_bytes, totals_.spilled_bytes);
}

void RegionPanel::draw_region(const Inspection& inspection, const RegionInfo& region) {
    show_wrapped(region.name, TextColor::notice);
    if (region.path != region.name) show_wrapped(region.path, TextColor::dim);
    show_text(std::string{"State: "}.append(region_state_text(region.state)));
    if (!region.error.empty()) show_wrapped(region.error, TextColor::bad);
    show_region_memory(region.entities, region.remembered_bytes, region.spilled_bytes);
    if (inspection.target.assets != nullptr) show_wrapped(file_text(*inspection.target.assets, region));
}

std::string RegionPanel::file_text(const Assets& assets, const RegionInfo& region) {
    if (!file_bytes_) {
        file_bytes_.emplace();
        for (const AssetInfo& asset : assets.list()) {
            const bool is_region = asset.type == type_id<TileMap>() || asset.type == type_id<Scene>();
            if (is_region && asset.state == AssetState::ready) file_bytes_->emplace(asset.path, asset.size_bytes);
        }
    }
    const auto found = file_bytes_->find(region.path);
    return found != file_bytes_->end() ? "Its asset takes " + bytes_text(found->second) : "Its asset is not loaded";
}

}  // namespace kitloft::detail
