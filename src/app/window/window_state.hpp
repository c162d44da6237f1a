#pragma once

#include <memory>
#include <optional>
#include <string>

#include <kitloft/app/options.hpp>
#include <kitloft/core/result.hpp>

#include "app/window/window_backend.hpp"

namespace kitloft::detail {

/// The inside of a `Window`: its back end, the game's settings, and the status that a recording or a replay has pinned.
class WindowState {
public:
    /// `settings` takes the place of `AppOptions::window`.
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(const AppOptions& options, WindowOptions settings,
                                                              const WindowOpener& opener);
    [[nodiscard]] static WindowState& of(const Window& window) noexcept { return *window.state_; }

    /// The real window, whatever is pinned.
    [[nodiscard]] WindowBackend& backend() const noexcept { return *backend_; }
    /// Whether the real window is shown.
    [[nodiscard]] bool shown() const noexcept { return backend_->display() == Display::window; }
    /// The least time that a frame should take when `present` does not wait; 0 with vsync off.
    [[nodiscard]] double shortest_frame_seconds() const noexcept;

    /// Makes `Window` report this instead of the real status, so that a game sees it change only at recorded moments.
    void pin(const WindowStatus& status) noexcept { pinned_ = status; }
    void unpin() noexcept { pinned_.reset(); }

private:
    friend class kitloft::Window;

    [[nodiscard]] WindowStatus status() const noexcept { return pinned_ ? *pinned_ : backend_->status(); }

    std::unique_ptr<WindowBackend> backend_;
    std::optional<WindowStatus> pinned_;
    std::string title_;
    Cursor cursor_ = Cursor::shown;
    bool vsync_ = true;
};

/// The size that the game asks for, or that `WindowOptions::size` has by default.
[[nodiscard]] glm::ivec2 default_window_size(const AppOptions& options) noexcept;

/// What `App::canvas` returns.
[[nodiscard]] Canvas canvas_of(const Window& window, const AppOptions& options) noexcept;

}  // namespace kitloft::detail
