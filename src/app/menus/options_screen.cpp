#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <kitloft/app/app.hpp>
#include <kitloft/app/options_screen.hpp>
#include <kitloft/ui/theme.hpp>

#include "app/app_access.hpp"
#include "app/menus/menu_assets.hpp"
#include "app/menus/rebind_page.hpp"
#include "app/menus/settings_rows.hpp"

namespace kitloft {
namespace {

/// The labels of the default `SettingsOptions::buses`, for the list of texts.
[[maybe_unused]] constexpr const char* default_bus_labels[] = {translatable("Music"), translatable("Sounds")};

const char* rebind_page_title(bool pad) {
    return pad ? translatable("Gamepad") : translatable("Keyboard and mouse");
}

ui::WidgetId rebind_page_id(bool pad) {
    return pad ? "gamepad" : "keyboard";
}

}  // namespace

class OptionsScreen::Pages {
public:
    explicit Pages(OptionsScreen& screen) noexcept : screen_(screen), settings_(screen.app().settings()) {}

    void declare(ui::Menu& menu) {
        if (const ui::WidgetId id = std::exchange(next_focus_, {}); id != ui::WidgetId{}) menu.focus(id);
        const glm::vec2 canvas = screen_.app().canvas().size();
        const float width = std::min(canvas.x, 1.4F * canvas.y);
        // The page changes only between steps, so that no step declares half of each.
        Next next;
        menu.panel({.width = width}, [&] {
            menu.label(
                settings_.translate(rebinding_ ? rebind_page_title(rebinding_->is_for_pad()) : translatable("Options")),
                {.style = "title", .align = ui::Align::center});
            notices(menu);
            if (rebinding_) {
                menu.scroll({.id = "actions"}, [&] { rebinding_->rows(menu, width); });
                const std::string& note = rebinding_->note;
                menu.label(note.empty() ? settings_.translate("Choose a control to change it.") : note,
                           {.style = "note", .align = ui::Align::center});
            } else {
                menu.scroll({.id = "settings"}, [&] { first_page(menu, next); });
            }
            menu.row({}, [&] {
                next.back = menu.button(settings_.translate("Back"), {.id = "back", .grow = 1});
                confirming_ |= menu.button(settings_.translate("Reset to defaults"), {.id = "reset", .grow = 1});
            });
        });
        if (rebinding_) rebinding_->dialog(menu);
        if (confirming_) confirm_reset(menu);
        if (next.back) screen_.back();
        if (!next.rebinds_pad) return;
        rebinding_.emplace(screen_.app(), *next.rebinds_pad);
        next_focus_ = "actions";
    }

    /// Returns false if only the screen itself is left to close.
    bool back() {
        if (std::exchange(confirming_, false)) return true;
        if (!rebinding_) return false;
        next_focus_ = rebind_page_id(rebinding_->is_for_pad());
        rebinding_.reset();
        return true;
    }

    void stop_waiting() {
        if (rebinding_) rebinding_->cancel();
    }

private:
    struct Next {
        bool back = false;
        std::optional<bool> rebinds_pad;
    };

    void notices(ui::Menu& menu) const {
        const ui::WidgetOptions notice{.style = "note", .align = ui::Align::center};
        if (const std::string file = settings_.damaged_file(); !file.empty() && !rebinding_) {
            menu.label(
                settings_.translate("The settings were damaged, and have been reset. The old file is kept as {file}.",
                                    {{"file", file}}),
                notice);
        }
        if (settings_.save_failed()) menu.label(settings_.translate("The settings cannot be saved."), notice);
    }

    void first_page(ui::Menu& menu, Next& next) {
        detail::language_row(menu, screen_.app());
        detail::volume_rows(menu, settings_);
        detail::window_rows(menu, settings_, screen_.app().window());
        detail::value_rows(menu, settings_);
        for (const bool pad : {false, true}) {
            if (!detail::RebindPage::is_needed(settings_.options(), pad)) continue;
            if (menu.button(settings_.translate(rebind_page_title(pad)), {.id = rebind_page_id(pad)})) {
                next.rebinds_pad = pad;
            }
        }
        screen_.more_widgets(menu);
    }

    void confirm_reset(ui::Menu& menu) {
        menu.dialog({}, [&] {
            menu.label(settings_.translate(rebinding_ ? translatable("Reset all controls?")
                                                      : translatable("Reset all settings?")),
                       {.align = ui::Align::center});
            menu.row({}, [&] {
                if (menu.button(settings_.translate("Cancel"), {.id = "cancel", .grow = 1})) confirming_ = false;
                if (!menu.button(settings_.translate("Reset"), {.id = "confirm", .grow = 1})) return;
                confirming_ = false;
                rebinding_ ? settings_.reset_bindings() : settings_.reset();
                if (rebinding_) rebinding_->note.clear();
            });
        });
    }

    OptionsScreen& screen_;
    PlayerSettings& settings_;
    std::optional<detail::RebindPage> rebinding_;
    ui::WidgetId next_focus_;
    bool confirming_ = false;
};

OptionsScreen::OptionsScreen(App& app) : MenuScreen(app, {.overlay = true}), pages_(std::make_unique<Pages>(*this)) {}

OptionsScreen::~OptionsScreen() = default;

void OptionsScreen::widgets(ui::Menu& menu) {
    pages_->declare(menu);
}

void OptionsScreen::back() {
    if (pages_->back()) return;
    app().settings().dismiss_damaged_file();
    screens().pop();
}

void OptionsScreen::draw(DrawList& list) {
    static const Color default_dim = ui::Theme{}.dim;
    const Handle<ui::Theme>& theme = detail::AppAccess::menu_assets(app()).theme;
    const glm::vec2 size = app().canvas().size();
    list.fill_rect({0, 0, size.x, size.y}, {.color = theme.ready() ? theme->dim : default_dim});
}

void OptionsScreen::pause() {
    pages_->stop_waiting();
}

void OptionsScreen::stop() {
    pages_->stop_waiting();
}

}  // namespace kitloft
