#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include <imgui.h>

// ImGui treats text as a format string, or cuts it at "##". These show it unchanged, so they are safe for a game's
// text.

namespace kitloft::detail {

enum class TextColor { plain, dim, good, notice, bad };

[[nodiscard]] ImU32 to_imgui_color(TextColor color);
void show_text(std::string_view text, TextColor color = TextColor::plain);
void show_wrapped(std::string_view text, TextColor color = TextColor::plain);
/// Shows it while the last item is hovered.
void show_tooltip(std::string_view text);

/// A row that can be clicked. Rows need an ImGui id each. Unless given a height, it is one line high.
bool show_selectable(std::string_view text, bool chosen = false, ImGuiSelectableFlags flags = 0, float height = 0);
/// A header that starts open, and returns whether it is. Headers need an ImGui id each. With `kept`, it has a button
/// that sets that to false.
bool show_header(std::string_view text, bool* kept = nullptr);
/// As `ImGui::BeginCombo`.
bool begin_combo(const char* id, std::string_view preview);

bool edit_text(const char* id, std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0);

/// A filled graph over the rest of the line, the newest value at the right. `room` values fill it.
void show_graph(const std::deque<float>& values, std::size_t room, float top, float height);

/// Calls `row(index)`, under an ImGui id of its own, for each visible row of a long list of equal rows.
template <class Row>
void each_visible_row(std::size_t count, Row row, float height = -1) {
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

/// Returns `count` times the font size. The layout is measured in these, so that it suits any font.
[[nodiscard]] inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

}  // namespace kitloft::detail
