#include <algorithm>
#include <random>
#include <utility>

#include <kitloft/draw_gl/custom_drawing.hpp>

#include "app/app_access.hpp"
#include "app/audio/audio_access.hpp"
#include "app/host/host.hpp"
#include "app/input/press_filter.hpp"
#include "app/loop/live_driver.hpp"
#include "app/loop/main_loop.hpp"
#include "app/menus/menu_assets.hpp"
#include "app/replay/recorder.hpp"
#include "app/replay/replay_driver.hpp"
#include "app/screens/screen_stack.hpp"
#include "app/settings/settings_state.hpp"
#include "app/window/window_state.hpp"

namespace kitloft {
namespace {

/// Set before `main` by linking the inspector.
constinit detail::ExtensionMaker extension_maker = nullptr;

Result<void> check_app_options(const AppOptions& options) {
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
    if (options.settings) {
        if (Result<void> checked = detail::check_settings_options(*options.settings); !checked) return checked;
    }
    return detail::check_screenshot_file(options);
}

std::uint64_t random_seed() {
    std::random_device random;
    return std::uniform_int_distribution<std::uint64_t>{}(random);
}

detail::SettingsStore open_settings(const AppOptions& options, const detail::Player* player) {
    if (player == nullptr) return detail::SettingsStore::open(options);
    return player->settings() != nullptr ? detail::SettingsStore::from_text(player->settings()->text)
                                         : detail::SettingsStore{};
}

void load_menu_assets(Assets& assets, const AppMenuOptions& paths, detail::MenuAssets& into) {
    if (!paths.theme.empty()) into.theme = assets.load<ui::Theme>(paths.theme);
    if (!paths.move_sound.empty()) into.move_sound = assets.load<AudioClip>(paths.move_sound);
    if (!paths.press_sound.empty()) into.press_sound = assets.load<AudioClip>(paths.press_sound);
}

void share_log(const Log& log, Log& own) {
    if (!own.sink && own.level == Log{}.level) own = log;
}

}  // namespace

/// Owns the parts of an app and connects them. Members are destroyed from the bottom up: screens before the assets that
/// they hold, and those before the renderer and its window.
struct App::State {
    State(App& app, AppOptions given, std::unique_ptr<detail::Player> replay, std::unique_ptr<Window> opened,
          Renderer made, Audio started, const detail::PlayersSystem& system)
        : options(std::move(given)),
          player(std::move(replay)),
          recorder(app),
          queries(app, recorder, player.get(), system),
          window(std::move(opened)),
          renderer(std::move(made)),
          audio(std::move(started)),
          screens(app, options.system_workers, options.log) {}

    [[nodiscard]] detail::LoopParts loop_parts() noexcept {
        return {options, status, clock, *window, audio, events, simulation, compositor, extension};
    }
    [[nodiscard]] std::unique_ptr<detail::FrameDriver> make_driver() {
        if (player) return std::make_unique<detail::ReplayDriver>(loop_parts(), *player);
        return std::make_unique<detail::LiveDriver>(loop_parts(), recorder, settings);
    }

    AppOptions options;
    detail::RunStatus status;
    detail::StepClock clock{options.steps_per_second, options.longest_frame_seconds};
    /// Null unless replaying. Its data folder outlasts the assets, which may have it mounted.
    std::unique_ptr<detail::Player> player;
    detail::Recorder recorder;
    detail::SystemQueries queries;

    std::unique_ptr<Window> window;
    Renderer renderer;
    Assets assets{options.assets};
    Audio audio;
    Input input;
    detail::PressFilter press_filter{detail::InputState::of(input)};
    detail::MenuAssets menu_assets;
    std::unique_ptr<PlayerSettings> settings;  ///< Null only until `create` has made it.
    detail::ScreenStack screens;
    detail::ExtensionSlot extension;

    detail::EventRouter events{options, *window, input, screens, status};
    detail::Simulation simulation{options, *window, assets, audio, input, press_filter, screens, status};
    detail::Compositor compositor{options, *window, renderer, screens, extension};
    detail::MainLoop loop{loop_parts(), input, make_driver()};
};

namespace detail {

ExtensionMaker set_extension_maker(ExtensionMaker maker) noexcept {
    return std::exchange(extension_maker, maker);
}

Extension* extension_of(App& app) noexcept {
    return AppAccess::extension(app).get();
}

void attach_extension(App& app, ExtensionMaker maker) {
    if (extension_of(app) == nullptr) AppAccess::extension(app).set(maker(app));
}

ExtensionSlot& AppAccess::extension(App& app) noexcept {
    return app.state_->extension;
}

MainLoop& AppAccess::loop(App& app) noexcept {
    return app.state_->loop;
}

MenuAssets& AppAccess::menu_assets(App& app) noexcept {
    return app.state_->menu_assets;
}

PressFilter& AppAccess::press_filter(App& app) noexcept {
    return app.state_->press_filter;
}

Result<std::unique_ptr<App>> AppAccess::create(AppOptions options, const AppPlatform& platform) {
    if (const Result<void> checked = check_app_options(options); !checked) return checked.error();
    share_log(options.log, options.assets.log);
    share_log(options.log, options.renderer.log);
    if (options.frames != 0) options.repeatable = true;
    if (!options.seed) options.seed = options.repeatable ? 1 : random_seed();
    using Replay = Result<std::unique_ptr<Player>>;
    Replay player = options.replay.empty() ? Replay{std::unique_ptr<Player>{}} : Player::open(options);
    if (!player) return player.error();

    SettingsStore saved = open_settings(options, player->get());
    WindowOptions window_options = saved_window_options(options.window, saved);
    // A replay is laid out in the recording's pixels, which the viewer's display need not have.
    if (*player) window_options.fullscreen = options.window.fullscreen;
    Result<std::unique_ptr<Window>> window = WindowState::open(options, window_options, platform.open_window);
    if (!window) return window.error();
    Result<Renderer> renderer = WindowState::of(**window).backend().make_renderer(options.renderer);
    if (!renderer) return renderer.error();
    // Where nobody can see the game, nobody should hear it.
    if ((*window)->display() != Display::window && options.audio.output == AudioOutput::device) {
        options.audio.output = AudioOutput::silent;
    }
    Result<Audio> audio = AudioAccess::create(options.audio, options.log, platform.open_sound_device);
    if (!audio) return audio.error();

    std::unique_ptr<App> app{new App};
    app->state_ = std::make_unique<App::State>(*app, std::move(options), std::move(*player), std::move(*window),
                                               std::move(*renderer), std::move(*audio), platform.system);
    App::State& state = *app->state_;
    add_format_loaders(state.assets, state.options.limits);
    gl::add_effect_loader(state.assets);
    ui::add_theme_loader(state.assets);
    for (const AppMount& mount : state.options.mounts) {
        // `Assets::mount` would log it as well.
        if (!mount.source()) return mount.source().error();
        if (const Result<void> mounted = state.assets.mount(mount.source()); !mounted) return mounted.error();
    }
    state.settings = SettingsState::create(*app, std::move(saved), state.player ? state.player->settings() : nullptr);
    SettingsState::of(*app).apply_volumes();
    if (state.player) state.player->start(*app);
    if (!state.options.record.empty()) {
        if (const Result<void> started = state.recorder.start(); !started) return started.error();
    }
    load_menu_assets(state.assets, state.options.menus, state.menu_assets);
    SettingsState::of(*app).start_language();
    if (extension_maker != nullptr) attach_extension(*app, extension_maker);
    return app;
}

}  // namespace detail

Result<std::unique_ptr<App>> App::create(AppOptions options) {
    return detail::AppAccess::create(std::move(options), {});
}

App::App() = default;

App::~App() {
    if (!state_) return;
    detail::WindowState::of(window()).backend().make_current();
    state_->recorder.end({});
    if (state_->player) state_->player->stop();
    state_->extension.set(nullptr);
    // These run the game's code, which may still use the app, and so add a screen or an extension again.
    state_->screens.clear();
    state_->simulation.step_hooks().clear();
    state_->screens.step_hooks().clear();
    state_->screens.step_end_hooks().clear();
    state_->compositor.hooks().clear();
    state_->events.hooks().clear();
    state_->simulation.digest_hooks().clear();
    state_->screens.clear();
    state_->extension.set(nullptr);
    if (state_->settings) detail::SettingsState::of(*this).flush();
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
    detail::WindowState::of(window()).backend().make_current();
    return state_->renderer;
}

Screens& App::screens() const noexcept {
    return state_->screens.screens();
}

PlayerSettings& App::settings() const noexcept {
    return *state_->settings;
}

Window& App::window() const noexcept {
    return *state_->window;
}

World& App::world() {
    return state_->screens.top_or_create().world();
}

Schedule& App::schedule() {
    return state_->screens.top_or_create().schedule();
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
    Result<std::string> folder = data_folder_of(options());
    if (folder) state_->recorder.record_data_folder(*folder);
    return folder;
}

std::vector<std::string> App::preferred_languages() {
    return state_->queries.preferred_languages();
}

Result<FallbackFont> App::system_font(std::string_view language) {
    return state_->queries.system_font(language);
}

bool App::recording() const noexcept {
    return state_->recorder.active();
}

bool App::replaying() const noexcept {
    return state_->player != nullptr;
}

void App::end_recording(std::string_view reason) {
    state_->recorder.end(std::string{reason.empty() ? "the game ended it" : reason});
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
    state_->compositor.set_effect(std::move(effect));
}

void App::set_speed(double factor) noexcept {
    state_->clock.set_speed(factor);
}

double App::speed() const noexcept {
    return state_->clock.speed();
}

void App::set_paused(bool paused) noexcept {
    state_->screens.set_paused(paused);
}

bool App::paused() const noexcept {
    return state_->screens.paused();
}

void App::hit_stop(double seconds) noexcept {
    state_->clock.stop_for(seconds);
}

Canvas App::canvas() const noexcept {
    return detail::canvas_of(window(), options());
}

void App::on_step(std::function<void()> hook) {
    state_->simulation.step_hooks().add(std::move(hook));
}

void App::on_screen_step(std::function<void(Screen&)> hook) {
    state_->screens.step_hooks().add(std::move(hook));
}

void App::on_screen_step_end(std::function<void(Screen&, float)> hook) {
    state_->screens.step_end_hooks().add(std::move(hook));
}

void App::on_draw(std::function<void(DrawList&)> hook) {
    state_->compositor.hooks().add(std::move(hook));
}

void App::on_event(std::function<bool(const SDL_Event&)> hook) {
    if (!hook) return;
    state_->events.hooks().add(
        [hook = std::move(hook)](const SDL_Event& event, const std::optional<AppEvent>&) { return hook(event); });
}

void App::on_app_event(std::function<bool(const AppEvent&)> hook) {
    if (!hook) return;
    state_->events.hooks().add([hook = std::move(hook)](const SDL_Event&, const std::optional<AppEvent>& event) {
        return event && hook(*event);
    });
}

void App::on_digest(std::function<void(Digest&)> hook) {
    state_->simulation.digest_hooks().add(std::move(hook));
}

Result<void> App::run() {
    detail::run_frames(state_->loop, [this] {
        // A desktop's caller gets the result, and reports it.
        if (detail::in_browser) detail::tell_player_of_end(options().title, result() ? "" : result().error().message);
    });
    return result();
}

bool App::frame() {
    return state_->loop.frame();
}

bool App::frame(double elapsed_seconds) {
    return state_->loop.frame(elapsed_seconds);
}

bool App::step(std::uint64_t count) {
    return state_->loop.step(count);
}

void App::handle_event(const SDL_Event& event) {
    state_->loop.handle_event(event);
}

Result<Image> App::screenshot() {
    return state_->loop.screenshot();
}

void App::quit() noexcept {
    state_->status.quit();
}

void App::fail(Error error) {
    state_->status.fail(std::move(error));
}

Result<void> App::result() const {
    return state_->status.result();
}

std::uint64_t App::frames() const noexcept {
    return state_->status.frames();
}

std::uint64_t App::steps() const noexcept {
    return state_->status.steps();
}

}  // namespace kitloft
