#pragma once

#include <memory>

#include <kitloft/app/app.hpp>

#include "app/audio/sound_device.hpp"
#include "app/system_queries.hpp"
#include "app/window/window_backend.hpp"

namespace kitloft::detail {

class ExtensionSlot;
class MainLoop;
class PressFilter;
struct MenuAssets;

/// How an app reaches the machine that it runs on.
struct AppPlatform {
    WindowOpener open_window = open_system_window;
    SoundDeviceOpener open_sound_device = open_system_sound_device;
    PlayersSystem system{};
};

/// What `app` and its tests need of `App` beyond its public calls.
struct AppAccess {
    /// As `App::create`, on the given platform.
    [[nodiscard]] static Result<std::unique_ptr<App>> create(AppOptions options, const AppPlatform& platform);
    [[nodiscard]] static ExtensionSlot& extension(App& app) noexcept;
    [[nodiscard]] static MainLoop& loop(App& app) noexcept;
    [[nodiscard]] static MenuAssets& menu_assets(App& app) noexcept;
    [[nodiscard]] static PressFilter& press_filter(App& app) noexcept;
};

}  // namespace kitloft::detail
