// The only file that calls SDL's window functions.

#include <algorithm>
#include <cmath>
#include <string_view>

#include <SDL.h>

#include "app/host/host.hpp"
#include "app/window/null_window.hpp"
#include "app/window/window_backend.hpp"
#include "draw_gl/owned_context.hpp"

namespace kitloft::detail {
namespace {

Error sdl_error(std::string_view what, std::string_view advice) {
    return {std::string{what} + ": " + SDL_GetError() + ".\n" + std::string{advice}, ErrorCode::device};
}

/// The game's own choice, or the player's in the environment, comes first. Hints are named by their text, since an
/// older SDL lacks the macros.
void suggest(const char* hint, const char* value) {
    if (SDL_GetHint(hint) == nullptr) SDL_SetHintWithPriority(hint, value, SDL_HINT_DEFAULT);
}

/// Draws off screen where there is no display, unless a driver has been asked for.
bool start_video() {
    constexpr const char* drivers = "SDL_VIDEODRIVER";
#ifdef __LINUX__
    // Wayland cannot be reached without one of these, and trying it would print an error.
    if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
        suggest(drivers, "x11,KMSDRM,offscreen");
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) return true;
    if (SDL_GetHint(drivers) != nullptr) return false;
    // SDL 2 comes to this by itself, but not where it is a layer over SDL 3.
    suggest(drivers, "offscreen");
    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
}

/// Owns the SDL subsystems that it started, the window and its OpenGL context.
class SdlWindow final : public WindowBackend {
public:
    SdlWindow(glm::ivec2 size, Display wanted) noexcept : requested_{size, size, wanted} {}

    ~SdlWindow() override {
        if (context_ != nullptr) SDL_GL_DeleteContext(context_);
        if (window_ != nullptr) SDL_DestroyWindow(window_);
        if (subsystems_ == 0) return;
        SDL_QuitSubSystem(subsystems_);
        if (SDL_WasInit(0) == 0) SDL_Quit();
    }

    [[nodiscard]] Result<void> start_sdl(const WindowOptions& options) {
        if (options.high_dpi) SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
        // A tool that only borrows the renderer never reads the event into which SDL would turn Ctrl+C.
        if (!shown()) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        // `Pad` names buttons by position, and a Switch pad's labels are the other way round.
        suggest("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        // An input method's list of candidates.
        suggest("SDL_IME_SHOW_UI", "1");
        // Without it, a composition is cut off after ten Japanese characters.
        suggest("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
        SDL_SetMainReady();
        if (!start_video()) {
            return sdl_error("SDL could not start its video", "Check DISPLAY and SDL_VIDEODRIVER.");
        }
        subsystems_ = SDL_INIT_VIDEO;
        if (std::string_view{SDL_GetCurrentVideoDriver()} == "offscreen") requested_.display = Display::hidden;
        // A game is still playable where gamepads cannot be reached.
        if (shown() && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) subsystems_ |= SDL_INIT_GAMECONTROLLER;
        return {};
    }

    [[nodiscard]] Result<void> open(const std::string& title, const WindowOptions& options) {
        owned_.always_ask = options.keep_gl_state;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                            in_browser ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, in_browser ? 0 : 3);
#ifdef __APPLE__
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
#endif
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        Uint32 flags = SDL_WINDOW_OPENGL;
        if (!shown()) flags |= SDL_WINDOW_HIDDEN;
        // A page decides the size of its canvas.
        if (options.resizable || in_browser) flags |= SDL_WINDOW_RESIZABLE;
        if (options.high_dpi && shown()) flags |= SDL_WINDOW_ALLOW_HIGHDPI;
        if (options.fullscreen && shown() && !in_browser) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
        window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.size.x,
                                   options.size.y, flags);
        if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
        if (context_ == nullptr && in_browser) {
            return sdl_error("This browser has no WebGL 2", "Turn on its graphics acceleration, or try another.");
        }
        if (context_ == nullptr) {
            return sdl_error("A window with OpenGL 3.3 could not be opened",
                             "Install or update the graphics driver. Mesa's works with no graphics card.");
        }
        set_text_input(false);
        return {};
    }

    [[nodiscard]] Display display() const noexcept override { return requested_.display; }

    [[nodiscard]] WindowStatus status() const noexcept override {
        WindowStatus now = requested_;
        if (!shown()) return now;
        SDL_GetWindowSize(window_, &now.size.x, &now.size.y);
        SDL_GL_GetDrawableSize(window_, &now.pixel_size.x, &now.pixel_size.y);
        now.fullscreen = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
        now.focused = (SDL_GetWindowFlags(window_) & SDL_WINDOW_INPUT_FOCUS) != 0;
        return now;
    }

    [[nodiscard]] int refresh_rate() const noexcept override {
        SDL_DisplayMode mode{};
        if (shown()) SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
        return mode.refresh_rate;
    }

    [[nodiscard]] glm::ivec2 desktop_size() const noexcept override {
        if (in_browser) return {0, 0};
        SDL_Rect bounds{};
        const bool known = shown() && SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window_), &bounds) == 0;
        return known ? glm::ivec2{bounds.w, bounds.h} : WindowBackend::desktop_size();
    }

    [[nodiscard]] std::string key_label(Key key) const override {
        return SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key)));
    }

    [[nodiscard]] SDL_Window* native() const noexcept override { return window_; }

    void set_title(const std::string& title) override { SDL_SetWindowTitle(window_, title.c_str()); }

    void set_size(glm::ivec2 points) override {
        requested_.size = requested_.pixel_size = points;
        if (in_browser) return;
        const int display_index = SDL_GetWindowDisplayIndex(window_);
        const WindowStatus before = status();
        SDL_SetWindowSize(window_, points.x, points.y);
        if (shown() && !before.fullscreen && before.size != points) center_if_outside(display_index);
    }

    void set_fullscreen(bool on) override {
        requested_.fullscreen = on;
        if (shown()) SDL_SetWindowFullscreen(window_, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }

    void set_vsync(bool on) override {
        make_current();
        if (!in_browser) SDL_GL_SetSwapInterval(on && shown() ? 1 : 0);
    }

    void set_cursor(Cursor cursor) override {
        if (!shown()) return;
        SDL_SetRelativeMouseMode(cursor == Cursor::locked ? SDL_TRUE : SDL_FALSE);
        SDL_ShowCursor(cursor == Cursor::shown ? SDL_ENABLE : SDL_DISABLE);
    }

    void set_text_input(bool on) override {
        if (on == (SDL_IsTextInputActive() == SDL_TRUE)) return;
        on ? SDL_StartTextInput() : SDL_StopTextInput();
    }

    void set_caret(const Rect& caret) override {
        const auto whole = [](float value) {
            constexpr float farthest = 1e6F;
            return std::abs(value) < farthest ? static_cast<int>(std::lround(value)) : 0;
        };
        SDL_Rect area{whole(caret.x), whole(caret.y), std::max(whole(caret.width), 1),
                      std::max(whole(caret.height), 1)};
        // Each call may be a message to another process.
        if (SDL_RectEquals(&area, &caret_) == SDL_TRUE) return;
        caret_ = area;
        SDL_SetTextInputRect(&area);
    }

    [[nodiscard]] std::string clipboard() const override {
        if (!shown()) return own_clipboard_;
        const std::unique_ptr<char, decltype(&SDL_free)> text{SDL_GetClipboardText(), &SDL_free};
        return text ? text.get() : "";
    }

    void set_clipboard(const std::string& text) override {
        if (shown()) {
            SDL_SetClipboardText(text.c_str());
        } else {
            own_clipboard_ = text;
        }
    }

    bool poll_event(SDL_Event& event) override { return SDL_PollEvent(&event) != 0; }

    Result<Renderer> make_renderer(const RendererOptions& options) override {
        return make_gl_renderer(options, owned_);
    }
    void assume_same_state(bool on) noexcept override { owned_.state_unchanged = on; }
    void make_current() noexcept override { SDL_GL_MakeCurrent(window_, context_); }
    void present() noexcept override { SDL_GL_SwapWindow(window_); }

private:
    /// A window is resized about its top left corner, which may leave part of it, or its title bar, out of reach.
    void center_if_outside(int display_index) {
        SDL_Rect room{};
        if (SDL_GetDisplayBounds(display_index, &room) != 0) return;
        SDL_Rect area{};
        SDL_GetWindowPosition(window_, &area.x, &area.y);
        SDL_GetWindowSize(window_, &area.w, &area.h);
        SDL_Rect both{};
        SDL_UnionRect(&room, &area, &both);
        if (SDL_RectEquals(&both, &room) == SDL_TRUE || area.w > room.w || area.h > room.h) return;
        SDL_SetWindowPosition(window_, room.x + (room.w - area.w) / 2, room.y + (room.h - area.h) / 2);
    }

    [[nodiscard]] bool shown() const noexcept { return display() == Display::window; }

    WindowStatus requested_;  ///< Also the status of a hidden window, so that it is the same on every system.
    Uint32 subsystems_ = 0;
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    OwnedGlContext owned_;
    SDL_Rect caret_{};
    std::string own_clipboard_;
};

}  // namespace

Result<std::unique_ptr<WindowBackend>> open_system_window(const std::string& title, const WindowOptions& options,
                                                          Display display) {
    if (display == Display::none) return std::unique_ptr<WindowBackend>{std::make_unique<NullWindow>(options.size)};
    auto window = std::make_unique<SdlWindow>(options.size, display);
    if (const Result<void> started = window->start_sdl(options); !started) return started.error();
    if (const Result<void> opened = window->open(title, options); !opened) return opened.error();
    return std::unique_ptr<WindowBackend>{std::move(window)};
}

}  // namespace kitloft::detail
