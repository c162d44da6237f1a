#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include <kitloft/app/app.hpp>
#include <kitloft/core/worker_pool.hpp>
#include <kitloft/scene/painter.hpp>

#include "app/hooks.hpp"

namespace kitloft::detail {

class ScreenMenu;

/// The screens, the changes that wait to be made to them, and the fade over them.
class ScreenStack {
public:
    struct Change {
        enum class Removes { nothing, top, all };
        Removes removes = Removes::nothing;
        std::unique_ptr<Screen> screen{};  ///< What goes on top afterwards, if anything.
        Transition transition{};
    };

    ScreenStack(App& app, unsigned system_workers, const Log& log);

    [[nodiscard]] static WorkerPool& pool_of(App& app) noexcept { return app.screens().stack_.pool_; }
    static void attach_menu(Screen& screen, ScreenMenu& menu) noexcept;
    /// Whether it is the screen that is stepped, as it no longer is once it has asked for a change.
    [[nodiscard]] static bool is_active(const Screen& screen) noexcept {
        return screen.screens().stack_.active() == &screen;
    }
    [[nodiscard]] Screens& screens() noexcept { return screens_; }
    [[nodiscard]] HookList<void(Screen&)>& step_hooks() noexcept { return step_hooks_; }
    [[nodiscard]] HookList<void(Screen&, float)>& step_end_hooks() noexcept { return step_end_hooks_; }

    void request(Change change) { changes_.push_back(std::move(change)); }
    /// Moves the fade on by one step, and makes the changes whose time has come.
    void advance(float step_seconds);
    void set_paused(bool paused) noexcept { paused_ = paused ? top() : nullptr; }
    [[nodiscard]] bool paused() const noexcept { return paused_ != nullptr; }
    /// Puts a newly loaded language into use, steps the active screen's menu, and keeps the others' up to date.
    void step_menus();
    /// Returns the screen that was stepped, if any. A paused one does not count.
    Screen* step();
    void add_to_digest(Digest& digest) const;
    [[nodiscard]] bool send(const SDL_Event& event, const std::optional<AppEvent>& own);
    void draw(DrawList& list, const Canvas& canvas, float fraction);
    void draw_fade(DrawList& list, const Canvas& canvas, float fraction) const;
    /// Stops and destroys every screen, from the top down.
    void clear();

    [[nodiscard]] Screen* top() const noexcept;
    [[nodiscard]] Screen& top_or_create();
    [[nodiscard]] Screen& at(std::size_t index) const noexcept {
        return index < stack_.size() ? *stack_[index] : *loading_;
    }
    [[nodiscard]] std::size_t size() const noexcept { return stack_.size() + (loading_ ? 1 : 0); }
    [[nodiscard]] bool changing() const noexcept { return !changes_.empty() || fade_opacity_ > 0; }
    [[nodiscard]] LoadProgress progress() const noexcept;
    /// Whether a screen has started since this was last asked.
    [[nodiscard]] bool take_started() noexcept { return std::exchange(started_, false); }

private:
    /// The screen that is stepped and gets events, if any.
    [[nodiscard]] Screen* active() const noexcept;
    /// True once nothing of the old screen shows.
    [[nodiscard]] bool fade_out(const Transition& transition, float step_seconds);
    void show_loading_screen(Transition& transition);
    void apply(Change change);
    void start_top();
    std::unique_ptr<Screen> stop_top();
    std::unique_ptr<Screen> take_top();

    App& app_;
    WorkerPool pool_;
    Painter painter_;
    Screens screens_{*this};
    std::vector<std::unique_ptr<Screen>> stack_;
    std::unique_ptr<Screen> loading_;
    std::deque<Change> changes_;
    const Screen* last_stepped_ = nullptr;
    const Screen* paused_ = nullptr;
    /// As `paused_` was when this step began. One press would otherwise be seen on both sides of a change, and undo it.
    const Screen* paused_this_step_ = nullptr;
    bool started_ = false;
    HookList<void(Screen&)> step_hooks_;
    HookList<void(Screen&, float)> step_end_hooks_;

    float fade_opacity_ = 0;  ///< How much of the picture the fade hides, from 0 to 1.
    float previous_fade_opacity_ = 0;
    float fade_per_step_ = 1;
    Color fade_color_{};
};

}  // namespace kitloft::detail
