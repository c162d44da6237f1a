#include <algorithm>

#include <glm/common.hpp>

#include <kitloft/app/detail/extension.hpp>

#include "app/window/window_state.hpp"

namespace kitloft {
namespace detail {

glm::ivec2 default_window_size(const AppOptions& options) noexcept {
    constexpr glm::ivec2 usual{1280, 720};
    const glm::ivec2 logical = options.logical_size;
    if (options.window.size.x > 0 && options.window.size.y > 0) return options.window.size;
    if (logical.x <= 0 || logical.y <= 0) return usual;
    return logical * std::max(1, std::min(usual.x / logical.x, usual.y / logical.y));
}

Result<std::unique_ptr<Window>> WindowState::open(const AppOptions& options, WindowOptions settings,
                                                  const WindowOpener& opener) {
    if (settings.size.x <= 0 || settings.size.y <= 0) settings.size = default_window_size(options);
    Result<std::unique_ptr<WindowBackend>> backend = opener(options.title, settings, options.display);
    if (!backend) return backend.error();

    std::unique_ptr<Window> window{new Window};
    of(*window).backend_ = std::move(*backend);
    of(*window).title_ = options.title;
    window->set_vsync(settings.vsync);
    window->set_fullscreen(settings.fullscreen);
    return window;
}

double WindowState::shortest_frame_seconds() const noexcept {
    if (!vsync_) return 0;
    const int refresh_rate = backend_->refresh_rate();
    // A little under the display's period, so that it never makes a working vsync miss.
    return 0.9 / (refresh_rate > 0 ? refresh_rate : 60);
}

Canvas canvas_of(const Window& window, const AppOptions& options) noexcept {
    if (options.logical_size.x > 0) return {window.pixel_size(), options.logical_size, options.scaling};
    return {window.pixel_size(), window.size(), Scaling::expand};
}

void show_real_cursor(Window& window) {
    if (window.cursor() != Cursor::shown) WindowState::of(window).backend().set_cursor(Cursor::shown);
}

}  // namespace detail

Window::Window() : state_(std::make_unique<detail::WindowState>()) {}
Window::~Window() = default;

Display Window::display() const noexcept {
    return state_->pinned_ ? state_->pinned_->display : state_->backend().display();
}

const std::string& Window::title() const noexcept {
    return state_->title_;
}

void Window::set_title(std::string title) {
    state_->title_ = std::move(title);
    state_->backend().set_title(state_->title_);
}

glm::ivec2 Window::size() const noexcept {
    return state_->status().size;
}

void Window::set_size(glm::ivec2 points) {
    points = glm::max(points, 1);
    if (std::optional<detail::WindowStatus>& pinned = state_->pinned_) {
        const glm::ivec2 density = glm::max(pinned->pixel_size / glm::max(pinned->size, 1), 1);
        pinned->size = points;
        pinned->pixel_size = points * density;
    }
    state_->backend().set_size(points);
}

glm::ivec2 Window::pixel_size() const noexcept {
    return state_->status().pixel_size;
}

bool Window::fullscreen() const noexcept {
    return state_->status().fullscreen;
}

void Window::set_fullscreen(bool on) {
    if (state_->pinned_) state_->pinned_->fullscreen = on;
    state_->backend().set_fullscreen(on);
}

bool Window::vsync() const noexcept {
    return state_->vsync_;
}

void Window::set_vsync(bool on) {
    state_->vsync_ = on;
    state_->backend().set_vsync(on);
}

Cursor Window::cursor() const noexcept {
    return state_->cursor_;
}

void Window::set_cursor(Cursor cursor) {
    state_->cursor_ = cursor;
    state_->backend().set_cursor(cursor);
}

bool Window::focused() const noexcept {
    return state_->status().focused;
}

std::string Window::key_label(Key key) const {
    const std::string label = state_->backend().key_label(key);
    return label.empty() ? control_name(key) : label;
}

SDL_Window* Window::native() const noexcept {
    return state_->backend().native();
}

}  // namespace kitloft
