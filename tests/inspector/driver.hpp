#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <SDL_events.h>
#include <gmock/gmock.h>

#include <kitloft/app.hpp>
#include <kitloft/inspector.hpp>
#include <kitloft/save.hpp>

namespace kitloft {

/// A run of characters on one line of the screen.
struct ScreenText {
    std::string text;
    glm::vec2 corner;
};

/// Reads the current ImGui context's last frame back from its triangles, from the back window to the front.
[[nodiscard]] std::vector<ScreenText> read_imgui_frame();

/// A game with no window, and a user who reads its inspector and works it with SDL's events.
class Driver {
public:
    explicit Driver(AppOptions options = usual_options());
    /// No worker and no time limits, so that no result depends on how busy the machine is.
    [[nodiscard]] static AppOptions usual_options();

    void frames(int count = 1) const;
    /// Presses F1, and waits for the windows to settle.
    void toggle() const;

    /// All that can be read, a run to a line.
    [[nodiscard]] std::string screen() const;
    /// Inside the first character of the frontmost run that is exactly `text`, or else starts with it.
    [[nodiscard]] glm::vec2 find(std::string_view text) const;
    /// The same for the run after that one: a field's value, given its name.
    [[nodiscard]] glm::vec2 after(std::string_view text, std::size_t runs = 1) const;

    void move(glm::vec2 point) const;
    void button(glm::vec2 point, bool down) const;
    /// The move, press and release all arrive within one frame, as a touchpad's tap does.
    void click(glm::vec2 point) const;
    void click(std::string_view text) const { click(find(text)); }
    void wheel(int notches) const;
    void key(SDL_Keycode written, SDL_Scancode place, bool down, Uint16 modifiers = 0) const;
    void type(std::string_view text) const;
    /// Clicks a box, replaces what it holds and presses Enter.
    void enter(glm::vec2 point, std::string_view text) const;

    std::unique_ptr<App> app;
    Inspector& inspector;

private:
    [[nodiscard]] std::vector<ScreenText> read() const;
};

}  // namespace kitloft
