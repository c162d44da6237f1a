#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/app/audio.hpp>
#include <kitloft/app/settings_options.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/assets/options.hpp>
#include <kitloft/assets/source.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/draw/renderer.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft {

/// One of a game's own command-line arguments. It may be left out of the command line.
struct Argument {
    /// `--level` for an option. A name with no leading dash, such as `FILE`, is a positional argument.
    std::string name{};
    std::string help{};
    std::string value_name{};            ///< Such as "N", for an option that takes a value.
    std::optional<std::string> value{};  ///< What was given, or your default; "" for an option that takes no value.
    bool given = false;                  ///< Whether it was on the command line.
};

/// Somewhere that a game's files come from: a folder's path, or any source, such as a pack's.
class AppMount {
public:
    AppMount(const char* folder) : source_(folder_source(folder)) {}
    AppMount(const std::string& folder) : source_(folder_source(folder)) {}
    AppMount(Result<std::shared_ptr<Source>> source) : source_(std::move(source)) {}
    template <class Kind>
        requires std::is_base_of_v<Source, Kind>
    AppMount(std::shared_ptr<Kind> source) : source_(std::shared_ptr<Source>{std::move(source)}) {}

    [[nodiscard]] const Result<std::shared_ptr<Source>>& source() const noexcept { return source_; }

private:
    Result<std::shared_ptr<Source>> source_;
};

/// The assets of every `MenuScreen`, as paths. Each may be left empty. No screen starts until the theme has loaded.
struct AppMenuOptions {
    std::string theme{};        ///< A `*.theme.json` file.
    std::string move_sound{};   ///< Played as the focus moves or a value changes.
    std::string press_sound{};  ///< Played for a button, and for going back.
};

struct AppOptions {
    std::string title = "Kitloft";
    WindowOptions window{};
    Display display = Display::window;

    /// The size that the game is drawn for. It is scaled to fit the window, with black bars (letterboxing).
    /// By default there is none: one unit is one point of the window, whatever its size.
    glm::ivec2 logical_size{0, 0};
    Scaling scaling = Scaling::integer;
    Color background{0, 0, 0, 255};

    /// A later one overrides an earlier one. One that is missing is an error.
    std::vector<AppMount> mounts{};
    /// Hot reload is on here, but off by default in `AssetOptions`: if you replace this whole struct, set it again.
    AssetOptions assets{.hot_reload = true};
    FormatLimits limits{};
    RendererOptions renderer{};
    /// The sound card is opened only for a window that is shown.
    AudioOptions audio{};
    /// Also used by `assets` and `renderer`, unless you set their own.
    Log log{};

    int steps_per_second = 60;  ///< The rate of the fixed timestep, from 1 to 1,000.
    /// A frame that took longer counts as this long, so the game does not race to catch up after a stall.
    /// It is never less than one step.
    double longest_frame_seconds = 0.1;
    /// Worker threads for running systems in parallel. Above 0, a system may touch only what its parameters name.
    unsigned system_workers = 0;

    /// Makes the run deterministic: each `App::frame()` counts as one step's time, and every step waits for all loads.
    bool repeatable = false;
    /// `--frames`: end after this many, and be repeatable. 0 sets no end.
    std::uint64_t frames = 0;
    /// `--screenshot`: a PNG file to save the last frame in.
    std::string screenshot{};
    std::vector<Argument> arguments{};

    /// `--seed`: what `App::seed` gives. By default it is new on every run, and 1 in a repeatable one.
    std::optional<std::uint64_t> seed{};
    /// `--record`: a file to write the run to as it happens, replacing any file of that name.
    std::string record{};
    /// `--replay`: a recording to run again. It sets `seed` and `repeatable`, and also `frames` and `arguments` unless
    /// the command line does. The app ends when the recording does, or with `ErrorCode::drift` at the first desync.
    std::string replay{};

    /// The name of `App::data_folder` within the system's folder for application data. By default, the title.
    std::string data_name{};
    /// A folder to use instead: for tests, or a game that keeps its saves beside itself.
    std::string data_folder{};

    /// Puts arguments that the game does not know in `unknown_arguments`, instead of refusing them. Set it for a game
    /// that a store's launcher starts. A word that begins with `+` then counts as an option, and a plain word that
    /// follows an unknown option with no `=` counts as its value.
    bool keep_unknown_arguments = false;
    /// In the order given. They are not recorded, since a launcher may pass the player's credentials.
    std::vector<std::string> unknown_arguments{};

    AppMenuOptions menus{};
    /// If given, `App::settings` has these and is kept between runs. What the player has saved then overrides `window`.
    std::optional<SettingsOptions> settings{};
};

/// Returns the folder that `App::data_folder` gives for these options, and creates it if need be. Use it for what must
/// be read before the app exists, such as a crash log's path. It is the player's real folder even in a replay, so
/// read and write everything else through `App::data_folder`.
[[nodiscard]] Result<std::string> data_folder_of(const AppOptions& options);

/// Parses a command line, without the program's name, into `options`: its `arguments` and the built-in options.
/// `--name=value` is the same as `--name value`. Returns `ErrorCode::bad_usage` for a bad value or, unless
/// `AppOptions::keep_unknown_arguments` is set, an unknown argument, which here includes `--help`.
[[nodiscard]] Result<void> read_arguments(AppOptions& options, std::span<const char* const> words);

}  // namespace kitloft
