#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/ui/menu_input.hpp>

#include "app/input/press_filter.hpp"

namespace kitloft::detail {

/// Turns a step's input into a menu's, by fixed controls that no rebinding can change, and takes what the menu used.
class MenuControls {
public:
    MenuControls(InputState& input, PressFilter& filter) noexcept : input_(input), filter_(filter) {}

    /// Call it before `PressFilter::hide`. It leaves the area and the time to the caller.
    [[nodiscard]] ui::MenuInput read();
    void take(const ui::TakenInput& taken);
    /// Call it when the menu misses steps. Whatever the pointer does meanwhile is not the menu's.
    void forget_pointer() noexcept;

private:
    void read_key(Control control, ui::MenuKey key, ui::MenuInput& into);
    void read_text(ui::MenuInput& into) const;
    [[nodiscard]] ui::Pointer read_pointer();
    [[nodiscard]] const Button::Step& step_of(Control control) const noexcept;

    InputState& input_;
    PressFilter& filter_;
    std::vector<std::pair<Control, ui::MenuKey>> presses_;  ///< Of this step.
    std::optional<std::int64_t> finger_;                    ///< The one that is the pointer.
    std::optional<glm::vec2> mouse_position_;
    bool mouse_in_use_ = false;  ///< A mouse that only rests over a widget must not hold the focus.
};

}  // namespace kitloft::detail
