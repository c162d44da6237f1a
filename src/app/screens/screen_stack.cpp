#include "app/screens/screen_stack.hpp"

#include <algorithm>
#include <cmath>

#include <kitloft/scene/step.hpp>

#include "app/app_access.hpp"
#include "app/menus/screen_menu.hpp"
#include "app/screens/screen_state.hpp"
#include "app/settings/settings_state.hpp"

namespace kitloft::detail {
namespace {

/// Steps of a fade add up to 1 only within rounding.
constexpr float fade_tolerance = 1e-4F;

bool is_loaded(const std::unique_ptr<Screen>& screen) {
    return !screen || screen->group().progress().done();
}

}  // namespace

ScreenStack::ScreenStack(App& app, unsigned system_workers, const Log& log)
    : app_(app), pool_(system_workers), painter_(log) {}

void ScreenStack::attach_menu(Screen& screen, ScreenMenu& menu) noexcept {
    screen.state_->menu = &menu;
}

Screen* ScreenStack::top() const noexcept {
    return size() > 0 ? &at(size() - 1) : nullptr;
}

Screen& ScreenStack::top_or_create() {
    if (size() == 0) stack_.push_back(std::make_unique<Screen>(app_));
    return *top();
}

Screen* ScreenStack::active() const noexcept {
    return loading_ || changes_.empty() ? top() : nullptr;
}

LoadProgress ScreenStack::progress() const noexcept {
    for (const Change& change : changes_) {
        if (change.screen) return change.screen->group().progress();
    }
    return {};
}

void ScreenStack::advance(float step_seconds) {
    previous_fade_opacity_ = fade_opacity_;
    last_stepped_ = nullptr;
    paused_this_step_ = paused_;
    while (!changes_.empty() && app_.result()) {
        if (!stack_.empty() && stack_.back()->state_->menu != nullptr) stack_.back()->state_->menu->suspend();
        // A screen's start may have asked for the next screen's assets in this very step.
        if (app_.options().repeatable) app_.assets().wait();
        Change& change = changes_.front();
        const bool loaded = is_loaded(change.screen) && !AppAccess::menu_assets(app_).loading();
        if (loading_ && !loaded) break;
        const bool fades = change.transition.fade_seconds > 0;
        if (fades && !fade_out(change.transition, step_seconds)) return;
        if (!loaded) {
            show_loading_screen(change.transition);
            if (fades) return;
            break;
        }
        Change due = std::move(change);
        changes_.pop_front();
        apply(std::move(due));
        paused_this_step_ = paused_;  // A screen may set it in `start` or `resume`.
    }
    if (fade_opacity_ == 1 && previous_fade_opacity_ < 1) return;  // The change itself is never seen.
    fade_opacity_ = fade_opacity_ - fade_per_step_ > fade_tolerance ? fade_opacity_ - fade_per_step_ : 0;
}

bool ScreenStack::fade_out(const Transition& transition, float step_seconds) {
    fade_color_ = transition.fade_color;
    fade_per_step_ = 2 * step_seconds / transition.fade_seconds;
    fade_opacity_ += fade_per_step_;
    if (size() > 0 && fade_opacity_ < 1 - fade_tolerance) return false;
    fade_opacity_ = 1;
    return true;
}

void ScreenStack::show_loading_screen(Transition& transition) {
    if (!transition.loading_screen || !is_loaded(transition.loading_screen)) return;
    loading_ = std::move(transition.loading_screen);
    start_top();
}

void ScreenStack::apply(Change change) {
    // Those that leave are destroyed last, and so hold their assets while the new one starts.
    std::vector<std::unique_ptr<Screen>> leaving;
    if (loading_) leaving.push_back(stop_top());
    if (change.removes == Change::Removes::nothing && !stack_.empty()) stack_.back()->pause();
    while (change.removes != Change::Removes::nothing && !stack_.empty()) {
        leaving.push_back(stop_top());
        if (change.removes == Change::Removes::top) break;
    }

    if (change.screen) {
        stack_.push_back(std::move(change.screen));
        start_top();
    } else if (!stack_.empty()) {
        stack_.back()->resume();
    } else if (changes_.empty()) {
        app_.quit();
    }
}

void ScreenStack::start_top() {
    Screen& screen = *top();
    started_ = true;
    if (const Result<void> result = screen.start(); !result) {
        app_.fail(result.error());
        // Half made, it would stop the program in `draw` or `stop` before its error could be reported.
        take_top();
        return;
    }
    // It may be covered before its first step, and must then be fit to draw.
    if (app_.options().repeatable) app_.assets().wait();
    end_step(screen.world(), 0);
}

void ScreenStack::step_menus() {
    SettingsState::of(app_).language.step();
    const Screen* const stepped = active();
    for (std::size_t index = 0; index < size(); ++index) {
        ScreenMenu* const menu = at(index).state_->menu;
        if (menu != nullptr) &at(index) == stepped ? menu->step() : menu->refresh();
    }
}

Screen* ScreenStack::step() {
    Screen* const screen = active();
    if (screen == nullptr) return nullptr;
    Screen::State& state = *screen->state_;
    state.time.fraction = 1;
    begin_step(state.world);
    step_hooks_.each([screen](const auto& hook) { hook(*screen); });
    const auto finish = [&](float seconds) {
        step_end_hooks_.each([screen, seconds](const auto& hook) { hook(*screen, seconds); });
        end_step(state.world, seconds);
    };
    if (screen == paused_this_step_) {
        screen->step_while_paused();
        finish(0);
        return nullptr;
    }
    last_stepped_ = screen;
    screen->step();
    state.schedule.run(state.world);
    finish(state.time.step_seconds);
    state.time.seconds = static_cast<double>(++state.time.steps) / app_.options().steps_per_second;
    return screen;
}

void ScreenStack::add_to_digest(Digest& digest) const {
    for (std::size_t index = 0; index < size(); ++index) at(index).add_to_digest(digest);
}

bool ScreenStack::send(const SDL_Event& event, const std::optional<AppEvent>& own) {
    Screen* const screen = active();
    return screen != nullptr && (screen->event(event) || (own && screen->app_event(*own)));
}

void ScreenStack::draw(DrawList& list, const Canvas& canvas, float fraction) {
    if (size() == 0) return;
    std::size_t lowest = size() - 1;
    while (lowest > 0 && at(lowest).state_->options.overlay) --lowest;
    for (std::size_t index = lowest; index < size(); ++index) {
        Screen& screen = at(index);
        // A screen that is not stepped would otherwise jitter between its last two steps.
        screen.state_->time.fraction = &screen == last_stepped_ ? fraction : 1;
        list.set_view(canvas.view());
        screen.draw_behind(list);
        painter_.paint(screen.world(), list, canvas, screen.time().fraction);
        if (Extension* extension = extension_of(app_)) extension->painted(screen, painter_.stats());
        list.set_view(canvas.view());
        screen.draw(list);
        if (screen.state_->menu == nullptr) continue;
        list.set_view(canvas.view());
        screen.state_->menu->menu.draw(list);
    }
}

void ScreenStack::draw_fade(DrawList& list, const Canvas& canvas, float fraction) const {
    // Just after a change, what is below is already the new screen.
    const float opacity = fade_opacity_ == 1 ? 1 : std::lerp(previous_fade_opacity_, fade_opacity_, fraction);
    if (opacity <= 0) return;
    Color color = fade_color_;
    color.a = static_cast<std::uint8_t>(std::lround(opacity * static_cast<float>(color.a)));
    list.set_view({});
    list.fill_rect(canvas.area(), {.color = color});
}

std::unique_ptr<Screen> ScreenStack::stop_top() {
    top()->stop();
    return take_top();
}

std::unique_ptr<Screen> ScreenStack::take_top() {
    if (Extension* extension = extension_of(app_)) extension->screen_ends(*top());
    // A loading screen's menu is stepped to the last.
    if (ScreenMenu* const menu = top()->state_->menu) menu->suspend();
    if (paused_ == top()) paused_ = nullptr;
    if (paused_this_step_ == top()) paused_this_step_ = nullptr;
    if (loading_) return std::move(loading_);
    std::unique_ptr<Screen> stopped = std::move(stack_.back());
    stack_.pop_back();
    return stopped;
}

void ScreenStack::clear() {
    while (size() > 0) stop_top();
    while (!changes_.empty()) std::exchange(changes_, {}).clear();
}

}  // namespace kitloft::detail
