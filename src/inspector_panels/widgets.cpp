#include "inspector_panels/widgets.hpp"

#include <algorithm>

namespace kitloft::detail {
namespace {

/// Writes over a framed widget, in the part of it that is `width` wide from `corner`.
void write_in_frame(ImDrawList& canvas, ImVec2 corner, float width, std::string_view text) {
    if (text.empty()) return;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec4 clip{corner.x, corner.y, corner.x + width, corner.y + ImGui::GetFrameHeight()};
    canvas.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, to_imgui_color(TextColor::plain),
                   &text.front(), &text.back() + 1, 0, &clip);
}

}  // namespace

ImU32 to_imgui_color(TextColor color) {
    switch (color) {
        case TextColor::dim:
            return ImGui::GetColorU32(ImGuiCol_TextDisabled);
        case TextColor::good:
            return IM_COL32(124, 208, 140, 255);
        case TextColor::notice:
            return IM_COL32(255, 200, 88, 255);
        case TextColor::bad:
            return IM_COL32(255, 124, 116, 255);
        case TextColor::plain:
            break;
    }
    return ImGui::GetColorU32(ImGuiCol_Text);
}

void show_text(std::string_view text, TextColor color) {
    if (text.empty()) text = " ";
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui_color(color));
    ImGui::TextUnformatted(&text.front(), &text.back() + 1);
    ImGui::PopStyleColor();
}

void show_wrapped(std::string_view text, TextColor color) {
    ImGui::PushTextWrapPos(0);
    show_text(text, color);
    ImGui::PopTextWrapPos();
}

void show_tooltip(std::string_view text) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ems(32));
    show_text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool show_selectable(std::string_view text, bool chosen, ImGuiSelectableFlags flags, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable("##choice", chosen, flags, {0, height});
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText(corner, to_imgui_color(TextColor::plain), &text.front(), &text.back() + 1);
    return clicked;
}

bool show_header(std::string_view text, bool* kept) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float arrow = ImGui::GetTreeNodeToLabelSpacing();
    const float width = ImGui::GetContentRegionAvail().x - arrow - (kept != nullptr ? ImGui::GetFrameHeight() : 0);
    const bool open = ImGui::CollapsingHeader("##header", kept, ImGuiTreeNodeFlags_DefaultOpen);
    write_in_frame(*ImGui::GetWindowDrawList(), {corner.x + arrow, corner.y}, width, text);
    return open;
}

bool begin_combo(const char* id, std::string_view preview) {
    // Taken first, since an open list is a window of its own.
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
    const bool open = ImGui::BeginCombo(id, nullptr);
    write_in_frame(canvas, corner, width, preview);
    return open;
}

bool edit_text(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto& edited = *static_cast<std::string*>(data->UserData);
        edited.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = edited.data();
        return 0;
    };
    flags |= ImGuiInputTextFlags_CallbackResize;
    if (text.find('\n') == std::string::npos) {
        return ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1, flags, grow, &text);
    }
    return ImGui::InputTextMultiline(id, text.data(), text.capacity() + 1, {0, ems(4)}, flags, grow, &text);
}

void show_graph(const std::deque<float>& values, std::size_t room, float top, float height) {
    ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (!(top > 0)) return;
    const auto edge = [&](std::size_t index) {
        return high.x - (high.x - low.x) * static_cast<float>(values.size() - index) / static_cast<float>(room);
    };
    for (std::size_t index = 0; index < values.size(); ++index) {
        const float rise = height * std::min(values[index] / top, 1.0F);
        canvas.AddRectFilled({edge(index), high.y - rise}, {edge(index + 1), high.y},
                             ImGui::GetColorU32(ImGuiCol_PlotLines));
    }
}

}  // namespace kitloft::detail
