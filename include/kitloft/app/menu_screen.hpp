#pragma once

// <kitloft/app.hpp> leaves this header out, since a game that has no menus may have a `ui` of its own.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/app/screen.hpp>
#include <kitloft/media/translate.hpp>
#include <kitloft/ui/menu.hpp>
#include <kitloft/ui/menu_input.hpp>

namespace kitloft {

namespace detail {
class ScreenMenu;
}

/// A screen with a menu, which works by mouse, touch, keyboard and pad with no bindings, and is drawn after `draw`.
/// It has the theme and sounds of `AppOptions::menus`, and the font and direction of the player's language.
///
/// The menu acts first in each step, before any hook. What it takes is hidden from `Input`, from the press until after
/// the release, even if the screen has gone by then. Event hooks still see it.
class MenuScreen : public Screen {
public:
    explicit MenuScreen(App& app, ScreenOptions options = {});
    ~MenuScreen() override;

    /// For its focus and its widgets' areas, or to give it a theme of its own.
    [[nodiscard]] ui::Menu& menu() const noexcept;
    /// What happened in the menu's last step.
    [[nodiscard]] const ui::MenuReport& menu_report() const noexcept;
    /// As `PlayerSettings::translate`.
    [[nodiscard]] std::string translated(std::string_view source,
                                         const std::vector<PlaceholderValue>& values = {}) const;

protected:
    /// Declare the widgets here, and act on what they return. It is called in each step while the screen is on top,
    /// even if paused. Under another screen it is called, with no input for the menu, when the language, theme or
    /// canvas changes. If it asks for a change of screens, `step` is not called afterwards.
    virtual void widgets(ui::Menu& menu) = 0;
    /// Called after `widgets` if the player has pressed Escape or the pad's east button, and the menu has taken that.
    virtual void back() {}

private:
    friend class detail::ScreenMenu;
    std::unique_ptr<detail::ScreenMenu> menu_;
};

}  // namespace kitloft
