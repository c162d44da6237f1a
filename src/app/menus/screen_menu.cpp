#include "app/menus/screen_menu.hpp"

#include <utility>

#include <kitloft/media/translate.hpp>

#include "app/app_access.hpp"
#include "app/screens/screen_stack.hpp"

namespace kitloft {
namespace detail {

ScreenMenu::ScreenMenu(MenuScreen& screen)
    : screen_(screen),
      assets_(AppAccess::menu_assets(screen.app())),
      controls_(InputState::of(screen.input()), AppAccess::press_filter(screen.app())) {
    if (!assets_.theme.empty()) menu.set_theme(assets_.theme);
}

Rect ScreenMenu::area() const noexcept {
    const glm::vec2 size = screen_.app().canvas().size();
    return {0, 0, size.x, size.y};
}

ui::MenuReport ScreenMenu::run(ui::MenuInput input) {
    // Only at a change, so that a screen may set its own.
    const LanguageAssets& language = assets_.language;
    const LanguageAssets before = language_.value_or(LanguageAssets{});
    if (language.font != before.font) menu.set_font(language.font);
    if (language.tag != before.tag) menu.set_language(language.tag);
    const bool right_to_left = is_right_to_left(language.translations);
    if (std::exchange(right_to_left_, right_to_left) != right_to_left) menu.set_right_to_left(right_to_left);
    language_ = language;
    version_ = assets_.version();
    input.area = area_ = area();
    input.step_seconds = screen_.time().step_seconds;
    return menu.step(input, [this] { screen_.widgets(menu); });
}

void ScreenMenu::step() {
    ui::MenuInput read = controls_.read();
    if (screen_.app().window().cursor() == Cursor::locked && read.pointer.kind == ui::PointerKind::mouse) {
        read.pointer = {};
    }
    report = run(std::move(read));
    controls_.take(report.taken);

    Input& input = screen_.input();
    if (std::exchange(typing_, report.typing) != report.typing) input.set_typing(report.typing);
    if (report.typing) input.set_caret(report.caret);
    if (!report.copied.empty()) input.set_clipboard(report.copied);
    if (report.pressed || report.back || report.moved || report.changed) {
        screen_.audio().play(report.pressed || report.back ? assets_.press_sound : assets_.move_sound,
                             {.limit = ClipLimit{}});
    }
    if (report.back && ScreenStack::is_active(screen_)) screen_.back();
}

void ScreenMenu::refresh() {
    if (language_ != assets_.language || version_ != assets_.version() || area_ != area()) static_cast<void>(run({}));
}

void ScreenMenu::suspend() {
    if (std::exchange(typing_, false)) screen_.input().set_typing(false);
    controls_.forget_pointer();
}

}  // namespace detail

MenuScreen::MenuScreen(App& app, ScreenOptions options)
    : Screen(app, options), menu_(std::make_unique<detail::ScreenMenu>(*this)) {
    detail::ScreenStack::attach_menu(*this, *menu_);
}

MenuScreen::~MenuScreen() = default;

ui::Menu& MenuScreen::menu() const noexcept {
    return menu_->menu;
}

const ui::MenuReport& MenuScreen::menu_report() const noexcept {
    return menu_->report;
}

std::string MenuScreen::translated(std::string_view source, const std::vector<PlaceholderValue>& values) const {
    return app().settings().translate(source, values);
}

}  // namespace kitloft
