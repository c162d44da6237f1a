#pragma once

// A step goes: keys.cpp and pointer.cpp turn the input into `Requests`, by the tree that was shown; widgets.cpp and
// text_field.cpp carry those out as they declare the next tree; layout.cpp lays that out; focus.cpp settles the focus.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/ui/menu_input.hpp>
#include <kitloft/ui/theme.hpp>
#include <kitloft/ui/widget_options.hpp>

#include "ui/text_edit.hpp"
#include "ui/widget_tree.hpp"

namespace kitloft::detail::inline menus {

/// What the player asked of widgets in this step.
struct Requests {
    WidgetKey press = 0;
    WidgetKey nudge = 0;  ///< A slider or a choice, to be moved by `nudge_steps`.
    int nudge_steps = 0;
    WidgetKey slide = 0;  ///< A slider, to be set to `slide_fraction`.
    float slide_fraction = 0;
};

/// Where the focus was when a page went, or a dialog covered it.
struct LeftFocus {
    WidgetKey key = 0;
    std::vector<std::pair<WidgetKey, ScrollState>> scrollers{};
};

struct FocusState {
    WidgetKey key = 0;
    bool lit = true;       ///< False while the player uses a finger.
    bool followed = true;  ///< It is kept in view: false once the player scrolls some other way.
    std::vector<LeftFocus> trail{};
    ui::WidgetId asked_id{};
    std::optional<std::size_t> asked_row{};
};

struct KeyState {
    ui::MenuKeys taken{};
    std::optional<ui::MenuKey> repeating{};
    float seconds_to_repeat = 0;
    WidgetKey pressed_widget = 0;  ///< While the key that pressed it is held.
};

struct PointerState {
    enum class Grab { none, press, scroll, thumb, slider, selection };

    Grab grab = Grab::none;  ///< What a press on the menu is doing.
    WidgetKey target = 0;
    WidgetKey scroller = 0;
    glm::vec2 start{0, 0};
    float thumb_hold = 0;  ///< From the top of the thumb to the pointer.
    float speed = 0;       ///< Of a finger that scrolls.
    std::optional<glm::vec2> last{};
    WidgetKey hovered = 0;
    bool on_target = false;
};

struct MenuState {
    Handle<ui::Theme> theme_asset{};
    std::shared_ptr<const ui::Theme> own_theme{};
    std::optional<std::uint32_t> theme_version{};  ///< Of the asset that the skin was made from.
    SkinSettings settings{};

    WidgetTree shown{};
    FocusState focus{};
    KeyState keys{};
    PointerState pointer{};
    TextEdit edit{};

    // These matter only during a step.
    bool stepping = false;
    WidgetTree next{};
    int container = no_widget;
    std::unordered_map<WidgetKey, std::uint32_t> occurrences{};
    Requests requests{};
    TextEdit ended_edit{};  ///< Its field still gets this step's typing.
    ui::MenuReport report{};
};

// keys.cpp and pointer.cpp
void apply_keys(MenuState& menu, const ui::MenuInput& input);
void apply_pointer(MenuState& menu, const ui::MenuInput& input);

// focus.cpp
/// The player moves the focus to a widget of the tree that is shown.
void move_focus(MenuState& menu, int index);
/// Finds the focus in the tree that has just been sized.
void settle_focus(MenuState& menu);
/// The scrolling that the widget had when it was last declared, if that is remembered.
[[nodiscard]] ScrollState remembered_scroll(const MenuState& menu, WidgetKey key);

// widgets.cpp
/// Adds a widget to the current container, and returns its index. `style` is its own.
int declare(MenuState& menu, WidgetKind kind, std::string_view style, const ui::WidgetOptions& options,
            const std::source_location& site);
int declare_anchor(MenuState& menu, ui::Anchor place, bool modal, const ui::WidgetOptions& options,
                   const std::source_location& site);
void declare_inside(MenuState& menu, int container, ui::Contents<> contents);
void set_text(MenuState& menu, int index, MeasuredText Widget::* which, std::string_view text);

// text_field.cpp
/// The player presses a widget of the tree that is shown.
void press_widget(MenuState& menu, int index, bool by_pad);
void end_editing(MenuState& menu, bool submitted);
/// Ends the editing once the fields have been declared.
void drop_editing(MenuState& menu);
/// The offset in a shown field's text that is nearest to the point.
[[nodiscard]] std::size_t field_offset_at(const Widget& field, glm::vec2 point);
/// Ends the editing if its field has gone, and otherwise declares the on-screen keyboard if that is open.
void finish_fields(MenuState& menu);
/// Finds where each placed field's text, caret and selection go.
void place_fields(MenuState& menu);

}  // namespace kitloft::detail::inline menus
