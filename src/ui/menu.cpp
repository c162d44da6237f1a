#include <bit>
#include <cmath>
#include <memory>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/ui/menu.hpp>
#include <kitloft/ui/theme.hpp>

#include "ui/layout.hpp"
#include "ui/menu_state.hpp"
#include "ui/paint.hpp"
#include "ui/scrolling.hpp"

namespace kitloft::ui {
namespace {

using detail::MenuState;
using detail::no_widget;

Rect usable_area(const Rect& area) {
    const auto place = [](float value) { return std::isfinite(value) ? value : 0; };
    return {place(area.x), place(area.y), std::floor(detail::sane_length(area.width)),
            std::floor(detail::sane_length(area.height))};
}

void choose_skin(MenuState& menu) {
    static const Theme built_in;
    const Theme& theme = menu.theme_asset.ready() ? *menu.theme_asset : (menu.own_theme ? *menu.own_theme : built_in);
    detail::SkinSettings settings = detail::settings_for(theme, menu.next.area, menu.settings);
    const bool same =
        menu.shown.skin && menu.theme_version == menu.theme_asset.version() && menu.shown.skin->settings == settings;
    menu.next.skin = same ? menu.shown.skin : std::make_shared<detail::Skin>(theme, std::move(settings));
    menu.theme_version = menu.theme_asset.version();
}

void lay_out(MenuState& menu) {
    detail::size_widgets(menu.next);
    detail::settle_focus(menu);
    detail::place_widgets(menu.next);
    const int focus = menu.next.find(menu.focus.key);
    // A row that is millions of units away has only a rough place until it is near.
    for (int pass = 0; pass < 2 && focus != no_widget && menu.focus.followed; ++pass) {
        if (!detail::scroll_into_view(menu.next, focus)) break;
        detail::place_widgets(menu.next);
    }
    detail::place_fields(menu);
}

/// Ends the step even if the game's own code throws.
class StepScope {
public:
    explicit StepScope(MenuState& menu) noexcept : menu_(menu) {
        if (menu.stepping) detail::stop({"ui::Menu::step was called inside step. Use dialog or anchor to show more."});
        menu.stepping = true;
    }
    StepScope(const StepScope&) = delete;
    StepScope& operator=(const StepScope&) = delete;
    ~StepScope() {
        menu_.stepping = false;
        menu_.next.clear();
        menu_.next.skin.reset();
    }

private:
    MenuState& menu_;
};

}  // namespace

Menu::Menu() : state_(std::make_unique<MenuState>()) {}
Menu::Menu(const Menu& other) : state_(std::make_unique<MenuState>(*other.state_)) {
    state_->stepping = false;
    state_->next.clear();
}
Menu::Menu(Menu&& other) noexcept = default;
Menu& Menu::operator=(const Menu& other) {
    return *this = Menu{other};
}
Menu& Menu::operator=(Menu&& other) noexcept {
    if (state_ && state_->stepping) detail::stop({"A ui::Menu was assigned to inside its step. Do that after it."});
    state_ = std::move(other.state_);
    return *this;
}
Menu::~Menu() = default;

void Menu::set_theme(Handle<Theme> theme) {
    if (theme == state_->theme_asset && !state_->own_theme) return;
    state_->own_theme.reset();
    state_->theme_version.reset();
    state_->theme_asset = std::move(theme);
}

void Menu::set_theme(const Theme& theme) {
    state_->own_theme = std::make_shared<Theme>(theme);
    state_->theme_asset.reset();
    state_->theme_version.reset();
}

void Menu::set_font(Handle<Font> font) {
    state_->settings.font = std::move(font);
}

void Menu::set_right_to_left(bool on) {
    state_->settings.mirrored = on;
}

void Menu::set_language(TextLanguage language) {
    state_->settings.language = language;
}

MenuReport Menu::step(const MenuInput& input, Contents<> widgets) {
    MenuState& menu = *state_;
    const StepScope scope{menu};
    MenuInput usable = input;
    usable.step_seconds = detail::sane_length(input.step_seconds);
    menu.report = {};
    menu.requests = {};
    menu.ended_edit = {};
    menu.occurrences.clear();
    menu.next.area = usable_area(input.area);
    choose_skin(menu);

    detail::apply_keys(menu, usable);
    detail::apply_pointer(menu, usable);
    detail::advance_flings(menu.shown, usable.step_seconds);

    menu.container = no_widget;
    detail::declare_inside(menu, detail::declare_anchor(menu, Anchor::center, false, {}, Site::current()), widgets);
    detail::finish_fields(menu);
    lay_out(menu);
    std::swap(menu.shown, menu.next);
    return std::move(menu.report);
}

void Menu::draw(DrawList& list) const {
    detail::paint_menu(*state_, list);
}

void Menu::focus(WidgetId id) {
    state_->focus.asked_id = id;
    state_->focus.asked_row.reset();
}

void Menu::focus(WidgetId list_id, std::size_t row_index) {
    state_->focus.asked_id = list_id;
    state_->focus.asked_row = row_index;
}

bool Menu::has_focus(WidgetId id) const {
    const detail::WidgetTree& tree = state_->shown;
    const detail::WidgetKey key = state_->edit.field != 0 ? state_->edit.field : state_->focus.key;
    for (int at = tree.find(key); at != no_widget && id != WidgetId{}; at = tree[at].parent) {
        if (tree[at].options.id == id) return true;
    }
    return false;
}

std::optional<Rect> Menu::find_area(WidgetId id) const {
    const int index = state_->shown.find_id(id);
    return index != no_widget ? std::optional{state_->shown[index].area} : std::nullopt;
}

std::uint64_t Menu::state_hash() const {
    const MenuState& menu = *state_;
    // Indices and not keys, since those change with the compiler and with every edit of the game's source.
    std::uint64_t hash = 0;
    const auto add = [&](auto... values) {
        ((hash = detail::mix_hash(hash, static_cast<std::uint64_t>(values))), ...);
    };
    add(menu.shown.count(), menu.shown.find(menu.focus.key), menu.shown.find(menu.edit.field), menu.pointer.grab);
    // Otherwise they are `npos`, which is another number in a 32-bit build.
    if (menu.edit.field != 0) add(menu.edit.caret, menu.edit.anchor);
    for (const detail::Widget& widget : menu.shown.widgets) {
        if (widget.overflows()) add(std::bit_cast<std::uint64_t>(widget.scroll.offset));
    }
    return hash;
}

}  // namespace kitloft::ui
