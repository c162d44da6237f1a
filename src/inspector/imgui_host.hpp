#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <SDL_events.h>
#include <imgui.h>

#include <kitloft/app/window.hpp>
#include <kitloft/assets/assets.hpp>
#include <kitloft/draw/draw_list.hpp>

namespace kitloft::detail {

/// Makes an ImGui context the current one for a while. The game may have one of its own.
class ImGuiContextScope {
public:
    explicit ImGuiContextScope(ImGuiContext* context) : before_(ImGui::GetCurrentContext()) {
        ImGui::SetCurrentContext(context);
    }
    ~ImGuiContextScope() { ImGui::SetCurrentContext(before_); }
    ImGuiContextScope(const ImGuiContextScope&) = delete;
    ImGuiContextScope& operator=(const ImGuiContextScope&) = delete;

private:
    ImGuiContext* before_;
};

/// Runs Dear ImGui on an app's window with none of its back ends: SDL's events in, a `DrawList` out.
class ImGuiHost {
public:
    explicit ImGuiHost(Window& window);
    ~ImGuiHost();
    ImGuiHost(const ImGuiHost&) = delete;
    ImGuiHost& operator=(const ImGuiHost&) = delete;

    /// Keeps the event for the next frame. True if the game should not see it.
    bool offer(const SDL_Event& event);
    /// Runs one ImGui frame around `widgets`.
    void frame(double elapsed_seconds, const std::function<void()>& widgets);
    /// For when frames stop coming: releases the keys and buttons, ends any edit, and drops the frame's images.
    void release_input();
    /// Adds the last frame to a list, in the window's pixels.
    void draw(DrawList& list);
    /// The texture id under which an image is drawn in this frame. The image is held until the next.
    [[nodiscard]] std::uint64_t texture_of(const Handle<Image>& image);

    [[nodiscard]] bool typing() const noexcept { return typing_; }
    [[nodiscard]] ImGuiContext* context() const noexcept { return context_; }

private:
    void feed_events();
    void update_font_textures();
    std::uint64_t keep_font_texture(int number, const unsigned char* pixels, int width, int height);
    void draw_command(DrawList& list, const ImDrawList& source, const ImDrawCmd& command, Filter filter);

    Window& window_;
    ImGuiContext* context_ = nullptr;
    /// Separate from the game's, so that its list, ids and budget are as they would be with no inspector.
    Assets own_assets_{{.budget_bytes = 0, .workers = 0}};
    std::map<std::uint64_t, Handle<Image>> font_textures_;
    std::vector<Handle<Image>> frame_textures_;
    std::deque<SDL_Event> events_;
    std::string clipboard_;
    std::vector<DrawVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    bool wants_mouse_ = false;
    bool took_touch_ = false;
    bool typing_ = false;
};

}  // namespace kitloft::detail
