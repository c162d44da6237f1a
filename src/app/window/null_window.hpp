#pragma once

#include <SDL_keyboard.h>

#include "app/window/window_backend.hpp"

namespace kitloft::detail {

/// The window of `Display::none`. It remembers its size, has no events, and gives the renderer that only counts.
class NullWindow : public WindowBackend {
public:
    explicit NullWindow(glm::ivec2 size) noexcept : status_{size, size} {}

    [[nodiscard]] Display display() const noexcept override { return Display::none; }
    [[nodiscard]] WindowStatus status() const noexcept override { return status_; }
    [[nodiscard]] int refresh_rate() const noexcept override { return 0; }
    /// From SDL's table of US names, which works without starting SDL.
    [[nodiscard]] std::string key_label(Key key) const override {
        return SDL_GetScancodeName(static_cast<SDL_Scancode>(key));
    }
    [[nodiscard]] SDL_Window* native() const noexcept override { return nullptr; }

    void set_title(const std::string& /*title*/) override {}
    void set_size(glm::ivec2 points) override { status_.size = status_.pixel_size = points; }
    void set_fullscreen(bool on) override { status_.fullscreen = on; }
    void set_vsync(bool /*on*/) override {}
    void set_cursor(Cursor /*cursor*/) override {}
    void set_text_input(bool /*on*/) override {}
    [[nodiscard]] std::string clipboard() const override { return clipboard_; }
    void set_clipboard(const std::string& text) override { clipboard_ = text; }

    [[nodiscard]] bool poll_event(SDL_Event& /*event*/) override { return false; }

    [[nodiscard]] Result<Renderer> make_renderer(const RendererOptions& options) override {
        return make_null_renderer(options);
    }
    void make_current() noexcept override {}
    void present() noexcept override {}

private:
    WindowStatus status_;
    std::string clipboard_;
};

}  // namespace kitloft::detail
