#include "inspector_panels/entity_panel.hpp"

#include <algorithm>
#include <utility>

#include "inspector_panels/widgets.hpp"

namespace kitloft::detail {

void EntityPanel::draw(Inspection& inspection) {
    ImGui::SetNextItemWidth(-ems(10));
    if (edit_text("##search", search_text_, "Search entities")) rows_.search(search_text_);
    show_tooltip(
        "Words that must all be found in an entity's id, name, components, text, or picture's or model's path.");
    refresh(inspection);

    ImGui::SameLine();
    const std::size_t all = inspection.target.world->size();
    const std::size_t living = all - std::min(all, rows_.left_out());
    if (rows_.searching()) {
        show_text(std::to_string(rows_.rows().size()) + (rows_.complete() ? " found" : " so far"), TextColor::dim);
    } else {
        show_text(std::to_string(living) + (living == 1 ? " entity" : " entities"), TextColor::dim);
    }

    if (ImGui::BeginChild("rows")) {
        const float row_height = ImGui::GetTextLineHeightWithSpacing();
        if (std::exchange(inspection.reveal_selected, false)) scroll_to(inspection.selected, row_height);
        each_visible_row(
            rows_.rows().size(), [&](std::size_t index) { draw_row(inspection, rows_.rows()[index]); }, row_height);
    }
    ImGui::EndChild();
}

void EntityPanel::refresh(Inspection& inspection) {
    const World& world = *inspection.target.world;
    if (const Entity entity = std::exchange(toggled_, {})) rows_.set_expanded(entity, !rows_.expanded(entity));
    // A search that started over at each edit would empty the list while a number is dragged.
    if (!rows_.searching()) {
        const bool was_away = ImGui::GetTime() - drawn_at_ > 1;
        if (changes_seen_ != inspection.changes || inspection.reveal_selected || was_away) rows_.restart();
    }
    if (inspection.reveal_selected) {
        for (Entity above = world.parent(inspection.selected); above; above = world.parent(above)) {
            rows_.set_expanded(above, true);
        }
    }
    changes_seen_ = inspection.changes;
    drawn_at_ = ImGui::GetTime();
    rows_.advance(world, inspection.schema);
}

void EntityPanel::scroll_to(Entity entity, float row_height) const {
    const auto found = std::ranges::find(rows_.rows(), entity, &EntityRows::Row::entity);
    if (found == rows_.rows().end()) return;
    const float y = row_height * static_cast<float>(found - rows_.rows().begin());
    const float height = ImGui::GetWindowHeight();
    if (y < ImGui::GetScrollY() || y + row_height > ImGui::GetScrollY() + height) ImGui::SetScrollY(y - height / 2);
}

void EntityPanel::draw_row(Inspection& inspection, const EntityRows::Row& row) {
    const World& world = *inspection.target.world;
    if (!world.alive(row.entity)) return show_text("");

    constexpr int deepest_shown = 12;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float arrow_x = start.x + ems(static_cast<float>(std::min(row.depth, deepest_shown)));
    const float text_x = arrow_x + ems(1);
    const bool folds = !rows_.searching() && world.first_child(row.entity);
    if (show_selectable("", row.entity == inspection.selected)) {
        if (folds && ImGui::GetMousePos().x < text_x) {
            toggled_ = row.entity;
        } else {
            inspection.selected = row.entity == inspection.selected ? Entity{} : row.entity;
        }
    }

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (folds) {
        const auto at = [&](float x, float y) { return ImVec2{arrow_x + ems(x), start.y + ems(y)}; };
        if (rows_.expanded(row.entity)) {
            canvas.AddTriangleFilled(at(0.1F, 0.3F), at(0.8F, 0.3F), at(0.45F, 0.8F), to_imgui_color(TextColor::dim));
        } else {
            canvas.AddTriangleFilled(at(0.2F, 0.2F), at(0.7F, 0.55F), at(0.2F, 0.9F), to_imgui_color(TextColor::dim));
        }
    }
    const std::string id = to_string(row.entity) + " ";
    canvas.AddText({text_x, start.y}, to_imgui_color(TextColor::dim), id.c_str());
    const TextColor color = world.enabled(row.entity) ? TextColor::plain : TextColor::dim;
    canvas.AddText({text_x + ImGui::CalcTextSize(id.c_str()).x, start.y}, to_imgui_color(color),
                   entity_text(world, inspection.schema, row.entity).c_str());
}

}  // namespace kitloft::detail
