#include "inspector/app_inspector.hpp"

#include <algorithm>
#include <utility>

#include <kitloft/ecs/world.hpp>

namespace kitloft::detail {
namespace {

std::unique_ptr<Extension> make_app_inspector(App& app) {
    return std::make_unique<AppInspector>(app);
}

}  // namespace
}  // namespace kitloft::detail

/// The build tells a game's linker to keep this symbol, and with it this file and the static initializer below.
extern "C" bool kitloft_attach_inspector() noexcept {
    kitloft::detail::set_extension_maker(kitloft::detail::make_app_inspector);
    return true;
}

namespace kitloft {
namespace detail {
namespace {

[[maybe_unused]] const bool attached = kitloft_attach_inspector();

}  // namespace

AppInspector::AppInspector(App& app) : app_(app) {
    inspector_.set_open(false);
}

AppInspector& AppInspector::of(App& app) {
    Extension* extension = extension_of(app);
    if (extension == nullptr) {
        stop({"inspector_of: this App has no inspector, since it was made before main began or is being destroyed.\n",
              "Call attach_inspector(app) first."});
    }
    return static_cast<AppInspector&>(*extension);
}

bool AppInspector::event(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN && key_ == static_cast<Key>(event.key.keysym.scancode)) {
        if (event.key.repeat == 0) inspector_.set_open(!inspector_.is_open());
        return true;
    }
    return inspector_.is_open() && shown_ && host_->offer(event);
}

std::optional<std::uint64_t> AppInspector::held_steps() {
    if (!inspector_.paused()) return {};
    return inspector_.take_step() ? 1 : 0;
}

void AppInspector::stepped(Screen& screen) {
    if (list_screens() || screen_to_show() != watched_) watch();
    inspector_.stepped(screen.world(), screen.time().step_seconds);
}

void AppInspector::screen_ends(Screen& screen) {
    std::erase(screens_, &screen);
    if (chosen_ == &screen) chosen_ = nullptr;
    watch();
}

bool AppInspector::list_screens() {
    const Screens& stack = app_.screens();
    // Screens join only at the top, and those that leave are taken out as they do.
    const std::size_t known = screens_.size();
    while (screens_.size() < stack.size()) screens_.push_back(&stack.at(screens_.size()));
    return screens_.size() != known;
}

Screen* AppInspector::screen_to_show() const {
    if (chosen_ != nullptr || screens_.empty()) return chosen_;
    std::size_t index = screens_.size() - 1;
    while (index > 0 && screens_[index]->is_overlay() && screens_[index]->world().size() == 0) --index;
    return screens_[index];
}

void AppInspector::watch() {
    watched_ = screen_to_show();
    Inspected inspected{
        .assets = &app_.assets(),
        .canvas = app_.canvas(),
        .render_stats = [this] { return game_render_stats(); },
        .texture_of = [this](const Handle<Image>& image) { return host_ ? host_->texture_of(image) : 0; },
        .read_only_reason = app_.replaying() ? "A replay cannot be edited or rewound." : "",
        .changed = [this](std::string_view what) { app_.end_recording(std::string{what} + " in the inspector"); },
        .chosen = [this](std::size_t index) { chosen_ = screens_[index]; },
    };
    if (watched_ != nullptr) {
        inspected.world = &watched_->world();
        inspected.schedule = &watched_->schedule();
        inspected.paint_stats = std::exchange(paint_stats_, {});
        inspected.fraction = inspector_.paused() ? 1 : watched_->time().fraction;
    }
    for (const Screen* screen : screens_) {
        inspected.other_worlds.push_back(&screen->world());
        inspected.choices.push_back({&screen->world(), "Screen " + std::to_string(inspected.choices.size() + 1)});
    }
    inspector_.watch(std::move(inspected));
}

void AppInspector::frame(double elapsed_seconds) {
    if (!inspector_.is_open()) {
        if (!std::exchange(shown_, false)) return;
        host_->release_input();
        own_stats_ = {};
        app_.window().set_cursor(app_.window().cursor());
        return;
    }
    if (!host_) host_ = std::make_unique<ImGuiHost>(app_.window());
    shown_ = true;
    show_real_cursor(app_.window());
    list_screens();
    watch();

    const std::uint64_t steps_before = inspector_.steps();
    host_->frame(elapsed_seconds, [&] { inspector_.draw(); });
    // The screen's clock is a borrowed resource of its world, so snapshots leave it out.
    if (Time* time = inspector_.steps() != steps_before ? watched_->world().find_resource<Time>() : nullptr) {
        time->steps += inspector_.steps() - steps_before;
        time->seconds = static_cast<double>(time->steps) / app_.options().steps_per_second;
    }
    if (std::exchange(stats_asked_, false)) count_own_drawing();
}

void AppInspector::painted(const Screen& screen, const PaintStats& stats) {
    if (&screen == watched_) paint_stats_ = stats;
}

void AppInspector::count_own_drawing() {
    if (!null_renderer_) null_renderer_ = make_null_renderer({.upload_allowance = RendererOptions::unlimited});
    host_->draw(counted_list_);
    if (null_renderer_->render(counted_list_, app_.window().pixel_size())) own_stats_ = null_renderer_->stats();
    counted_list_.reset();
}

RenderStats AppInspector::game_render_stats() {
    stats_asked_ = true;
    RenderStats stats = app_.renderer().stats();
    stats.draw_calls -= std::min(stats.draw_calls, own_stats_.draw_calls);
    stats.triangles -= std::min(stats.triangles, own_stats_.triangles);
    return stats;
}

void AppInspector::draw(DrawList& list) {
    if (shown_) {
        host_->draw(list);
    } else if (inspector_.paused()) {
        const std::string note = "Paused by the inspector" + (key_ ? ": " + app_.window().key_label(*key_) : "");
        const glm::vec2 size = measure_text(Font{}, note) * 2.0F;
        list.fill_rect({0, 0, size.x + 12, size.y + 12}, {.color = {21, 24, 33}});
        list.text(note, Affine::place({6, 6}, 0, {2, 2}), {.color = {255, 200, 88}});
    }
}

bool AppInspector::typing() const {
    return shown_ && host_->typing();
}

}  // namespace detail

Inspector& attach_inspector(App& app) {
    detail::attach_extension(app, detail::make_app_inspector);
    return inspector_of(app);
}

Inspector& inspector_of(App& app) {
    return detail::AppInspector::of(app).inspector();
}

void set_inspector_key(App& app, std::optional<Key> key) {
    detail::AppInspector::of(app).set_key(key);
}

}  // namespace kitloft
