#pragma once

#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/app/options.hpp>

#include "app/settings/settings_store.hpp"

namespace kitloft::detail {

/// The game's window options with the player's choices in them.
[[nodiscard]] WindowOptions saved_window_options(const WindowOptions& defaults, const SettingsStore& store);

/// Stores each change to a window's size, fullscreen and vsync, whoever made it.
class WindowSettings {
public:
    /// `desktop` is the room for a window, in points, or (0, 0) where the game has no say in its size.
    WindowSettings(const AppOptions& options, Window& window, SettingsStore& store, glm::ivec2 desktop);

    void notice_changes();
    void reset();
    [[nodiscard]] std::vector<glm::ivec2> sizes() const;
    [[nodiscard]] glm::ivec2 desktop() const noexcept { return desktop_; }

private:
    const AppOptions& options_;
    Window& window_;
    SettingsStore& store_;
    glm::ivec2 desktop_;

    // As last seen.
    glm::ivec2 size_{};
    bool fullscreen_ = false;
    bool vsync_ = false;
};

}  // namespace kitloft::detail
