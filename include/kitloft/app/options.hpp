#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/app/audio.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/assets/options.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/draw/renderer.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft {

/// One of a game's own command-line arguments. It may be left out of the command line.
struct Argument {
    /// "--level" for an option. A name with no leading dash, such as "FILE", takes the next bare word.
    std::string name{};
    std::string help{};
    std::string value_name{};            ///< Such as "N", for an option that takes a value.
    std::optional<std::string> value{};  ///< What was given, or your default; "" for an option that takes no value.
};

struct AppOptions {
    std::string title = "Kitloft";
    WindowOptions window{};
    Display display = Display::window;

    /// The size that the game is drawn for. It is scaled to fit the window, between black bars.
    /// By default there is none: one unit is one point of the window, whatever its size.
    glm::ivec2 logical_size{0, 0};
    Scaling scaling = Scaling::integer;
    Color background{0, 0, 0, 255};

    /// Folders to mount, in order. One that is missing is an error.
    std::vector<std::string> mounts{};
    AssetOptions assets{.hot_reload = true};
    FormatLimits limits{};
    RendererOptions renderer{};
    /// The sound card is opened only for a window that is shown.
    AudioOptions audio{};
    /// It also serves `assets` and `renderer`, unless you set their own.
    Log log{};

    int steps_per_second = 60;  ///< From 1 to 1,000.
    /// A frame that took longer counts as this long, so after a stall the game goes on rather than racing to catch up.
    /// It is never less than one step.
    double longest_frame_seconds = 0.1;
    /// Threads on which systems may run beside the app's own. With any, systems share only what their parameters name.
    unsigned system_workers = 0;

    /// The same input gives the same run: `App::frame()` is exactly one step, and every step waits for all loads.
    bool repeatable = false;
    /// `--frames`: end after this many, and be repeatable. 0 sets no end.
    std::uint64_t frames = 0;
    /// `--screenshot`: a PNG file to save the last frame in.
    std::string screenshot{};
    std::vector<Argument> arguments{};
};

/// Reads a command line, without the program's name, into `frames`, `screenshot` and `arguments`.
/// `--name=value` is the same as `--name value`. Anything else is an `ErrorCode::bad_usage`.
[[nodiscard]] Result<void> read_arguments(AppOptions& options, std::span<const char* const> words);

}  // namespace kitloft
