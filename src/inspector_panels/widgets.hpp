#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include <imgui.h>

// ImGui takes text for a format, or cuts it at "##". These show it as it is, so a game's own may be given.

namespace kitloft::detail {

enum class Ink { plain, dim, good, notice, bad };

[[nodiscard]] ImU32 ink_color(Ink ink);
void show_text(std::string_view text, Ink ink = Ink::plain);
void show_wrapped(std::string_view text, Ink ink = Ink::plain);
/// While the last item is hovered.
void show_tip(std::string_view text);

/// A row that can be clicked. Rows need an ImGui id each. Unless given a height, it is one line high.
bool show_choice(std::string_view text, bool chosen = false, ImGuiSelectableFlags flags = 0, float height = 0);

bool edit_text(const char* id, std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0);

/// A filled graph over the rest of the line, the newest value at the right. `room` values fill it.
void show_graph(const std::deque<float>& values, std::size_t room, float top, float height);

/// Calls `row(index)`, under an ImGui id of its own, for only those of many rows of one height that can be seen.
template <class Row>
void each_row_in_sight(std::size_t count, Row row, float height = -1) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            row(static_cast<std::size_t>(index));
            ImGui::PopID();
        }
    }
}

/// So many times the font's size, by which all is measured so that it suits any font.
[[nodiscard]] inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

}  // namespace kitloft::detail
