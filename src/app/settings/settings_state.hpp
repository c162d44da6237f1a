#pragma once

#include <memory>

#include <kitloft/app/app.hpp>

#include "app/settings/binding_settings.hpp"
#include "app/settings/language_settings.hpp"
#include "app/settings/recorded_settings.hpp"
#include "app/settings/settings_store.hpp"
#include "app/settings/window_settings.hpp"

namespace kitloft::detail {

/// Refuses lists with a name that is empty or given twice, and the like.
[[nodiscard]] Result<void> check_settings_options(const SettingsOptions& options);

/// The inside of `PlayerSettings`.
struct SettingsState {
    /// Applies the bindings. `recorded` is null unless this is a replay that has it.
    [[nodiscard]] static std::unique_ptr<PlayerSettings> create(App& app, SettingsStore store,
                                                                const RecordedSettings* recorded);
    [[nodiscard]] static SettingsState& of(const PlayerSettings& settings) noexcept { return *settings.state_; }
    [[nodiscard]] static SettingsState& of(const App& app) noexcept { return of(app.settings()); }

    SettingsState(App& owner, SettingsStore opened, const RecordedSettings* recorded);

    /// Loads the saved language. Call it once any recording or replay has begun.
    void start_language();
    [[nodiscard]] RecordedSettings to_record() const;
    /// Once a frame, except in a replay.
    void update(double elapsed_seconds);
    void flush();
    void apply_volumes() const;

    App& app;
    SettingsOptions options;
    SettingsStore store;
    WindowSettings window;
    BindingSettings bindings;
    LanguageSettings language;
};

}  // namespace kitloft::detail
