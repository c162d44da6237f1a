#pragma once

#include <cstdint>
#include <optional>

#include <kitloft/app/menu_screen.hpp>

#include "app/menus/menu_assets.hpp"
#include "app/menus/menu_controls.hpp"

namespace kitloft::detail {

/// The menu of a `MenuScreen`, joined to the app's input, sound and language.
class ScreenMenu {
public:
    explicit ScreenMenu(MenuScreen& screen);

    /// For the screen that is about to be stepped.
    void step();
    /// For any other: lays it out again if what it shows is out of date.
    void refresh();
    /// Call it when the screen stops being stepped.
    void suspend();

    ui::Menu menu;
    ui::MenuReport report;

private:
    [[nodiscard]] ui::MenuReport run(ui::MenuInput input);
    [[nodiscard]] Rect area() const noexcept;

    MenuScreen& screen_;
    const MenuAssets& assets_;
    MenuControls controls_;
    bool typing_ = false;

    // As last laid out.
    std::optional<LanguageAssets> language_;
    bool right_to_left_ = false;
    std::uint32_t version_ = 0;
    Rect area_;
};

}  // namespace kitloft::detail
