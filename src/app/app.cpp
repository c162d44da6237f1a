#include <algorithm>
#include <random>

#include <kitloft/draw_gl/custom_drawing.hpp>
#include <kitloft/draw_gl/gl_renderer.hpp>

#include "app/app_state.hpp"

namespace kitloft {
namespace {

/// Set by linking a tool, before `main`.
constinit detail::ExtensionMaker extension_maker = nullptr;

Result<void> check(const AppOptions& options) {
    if (options.steps_per_second < 1 || options.steps_per_second > 1000) {
        return Error{"AppOptions: steps_per_second must be from 1 to 1000.", ErrorCode::over_limit};
    }
    const glm::ivec2 logical = options.logical_size;
    if (logical != glm::ivec2{0, 0} && (logical.x <= 0 || logical.y <= 0)) {
        return Error{"AppOptions: both sides of logical_size must be above 0, or both 0 for none."};
    }
    if (!options.record.empty() && !options.replay.empty()) {
        return Error{"A run cannot be both recorded and replayed. Give --record or --replay.", ErrorCode::bad_usage};
    }
    return {};
}

std::uint64_t fresh_seed() {
    std::random_device random;
    return std::uniform_int_distribution<std::uint64_t>{}(random);
}

void share_log(const Log& log, Log& own) {
    if (!own.sink && own.level == Log{}.level) own = log;
}

}  // namespace

void detail::set_extension_maker(ExtensionMaker maker) noexcept {
    extension_maker = maker;
}

detail::Extension* detail::extension_of(App& app) noexcept {
    return app.state_->extension.get();
}

App::State::State(App& owner, AppOptions given, std::unique_ptr<Window> opened, Renderer made, Audio started)
    : app(owner),
      options(std::move(given)),
      window(std::move(opened)),
      renderer(std::move(made)),
      assets(options.assets),
      audio(std::move(started)),
      devices(detail::InputState::of(input)),
      stack(owner, options.system_workers, options.log) {}

Result<std::unique_ptr<App>> App::create(AppOptions options) {
    if (const Result<void> checked = check(options); !checked) return checked.error();
    share_log(options.log, options.assets.log);
    share_log(options.log, options.renderer.log);
    if (options.frames != 0) options.repeatable = true;
    if (!options.seed) options.seed = options.repeatable ? 1 : fresh_seed();
    using Replay = Result<std::unique_ptr<detail::Player>>;
    Replay player = options.replay.empty() ? Replay{std::unique_ptr<detail::Player>{}} : detail::Player::open(options);
    if (!player) return player.error();

    Result<std::unique_ptr<Window>> window = detail::WindowState::open(options);
    if (!window) return window.error();
    Result<Renderer> renderer = options.display == Display::none
                                    ? Result<Renderer>{make_null_renderer(options.renderer)}
                                    : make_gl_renderer(options.renderer);
    if (!renderer) return renderer.error();
    // Where nobody can see the game, nobody should hear it.
    if ((*window)->display() != Display::window && options.audio.output == AudioOutput::device) {
        options.audio.output = AudioOutput::silent;
    }
    Result<Audio> audio = Audio::create(options.audio, options.log);
    if (!audio) return audio.error();

    std::unique_ptr<App> app{new App};
    app->state_ =
        std::make_unique<State>(*app, std::move(options), std::move(*window), std::move(*renderer), std::move(*audio));
    add_format_loaders(app->assets(), app->options().limits);
    gl::add_effect_loader(app->assets());
    for (const AppMount& mount : app->options().mounts) {
        if (const Result<void> mounted = app->assets().mount(mount.source()); !mounted) return mounted.error();
    }
    State& state = *app->state_;
    state.player = std::move(*player);
    if (state.player) state.player->start(*app);
    if (!state.options.record.empty()) {
        if (const Result<void> started = state.recorder.emplace(*app).start(); !started) return started.error();
    }
    if (extension_maker != nullptr) state.extension = extension_maker(*app);
    return app;
}

App::App() = default;

App::~App() {
    if (!state_) return;
    state_->system().make_current();
    if (state_->recorder) state_->recorder->end({});
    if (state_->player) detail::AssetTape::stop(assets());
    state_->extension.reset();
    // These run the game's code, which may still use the app.
    state_->stack.clear();
    state_->step_hooks.clear();
    state_->draw_hooks.clear();
    state_->event_hooks.clear();
    state_->digest_hooks.clear();
    state_->stack.clear();
}

Assets& App::assets() const noexcept {
    return state_->assets;
}

Audio& App::audio() const noexcept {
    return state_->audio;
}

Input& App::input() const noexcept {
    return state_->input;
}

Renderer& App::renderer() const noexcept {
    state_->system().make_current();
    return state_->renderer;
}

Screens& App::screens() const noexcept {
    return state_->stack.screens();
}

Window& App::window() const noexcept {
    return *state_->window;
}

World& App::world() {
    return state_->stack.top_or_plain().world();
}

Schedule& App::schedule() {
    return state_->stack.top_or_plain().schedule();
}

const AppOptions& App::options() const noexcept {
    return state_->options;
}

std::optional<std::string_view> App::argument(std::string_view name) const {
    const auto found = std::ranges::find(options().arguments, name, &Argument::name);
    if (found == options().arguments.end()) {
        detail::stop({"App::argument: \"", name, "\" is not among AppOptions::arguments. Add it there."});
    }
    return found->value;
}

bool App::has_display() const noexcept {
    return window().display() == Display::window;
}

std::uint64_t App::seed() const noexcept {
    return options().seed.value_or(0);
}

Result<std::string> App::data_folder() {
    if (state_->player) return state_->player->data_folder();
    Result<std::string> folder = detail::make_data_folder(options());
    if (folder && state_->recorder) state_->recorder->note_data_folder(*folder);
    return folder;
}

bool App::recording() const noexcept {
    return state_->recorder && state_->recorder->active();
}

bool App::replaying() const noexcept {
    return state_->player != nullptr;
}

void App::end_recording(std::string_view reason) {
    if (state_->recorder) state_->recorder->end(std::string{reason.empty() ? "the game ended it" : reason});
}

void App::set_frames(std::uint64_t frames) noexcept {
    state_->options.frames = frames;
    if (frames != 0) state_->options.repeatable = true;
}

void App::set_screenshot(std::string file) {
    state_->options.screenshot = std::move(file);
}

void App::set_background(Color color) noexcept {
    state_->options.background = color;
}

void App::set_effect(Effect effect) noexcept {
    state_->effect = std::move(effect);
}

void App::set_speed(double factor) noexcept {
    constexpr double fastest = 100;
    state_->speed = factor > 0 ? std::min(factor, fastest) : 0;
}

double App::speed() const noexcept {
    return state_->speed;
}

Canvas App::canvas() const noexcept {
    if (options().logical_size.x > 0) return {window().pixel_size(), options().logical_size, options().scaling};
    return {window().pixel_size(), window().size(), Scaling::expand};
}

void App::on_step(std::function<void()> hook) {
    if (hook) state_->step_hooks.push_back(std::move(hook));
}

void App::on_draw(std::function<void(DrawList&)> hook) {
    if (hook) state_->draw_hooks.push_back(std::move(hook));
}

void App::on_event(std::function<bool(const SDL_Event&)> hook) {
    if (hook) state_->event_hooks.push_back(std::move(hook));
}

void App::on_digest(std::function<void(Digest&)> hook) {
    if (hook) state_->digest_hooks.push_back(std::move(hook));
}

void App::quit() noexcept {
    state_->ended = true;
}

void App::fail(Error error) {
    if (state_->result) state_->result = std::move(error);
    quit();
}

Result<void> App::result() const {
    return state_->result;
}

std::uint64_t App::frames() const noexcept {
    return state_->frames;
}

std::uint64_t App::steps() const noexcept {
    return state_->steps;
}

}  // namespace kitloft
