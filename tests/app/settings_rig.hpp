#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "replay_rig.hpp"

namespace kitloft {

/// A game with some of every kind of setting, and its player's file.
class KeptSettings : public Replay {
protected:
    KeptSettings() {
        files->write("he.po",
                     "msgid \"\"\nmsgstr \"Language: he\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\n"
                     "msgid \"Options\"\nmsgstr \"A much longer word than Options\"\n");
    }

    /// The languages' tags are none that a machine running the tests would prefer.
    [[nodiscard]] AppOptions with_settings(AppOptions options) const {
        options.logical_size = {480, 270};
        options.window.size = {};
        options.mounts = {files};
        options.settings = SettingsOptions{
            .buses = {{"music", "Music", 0.5F}, {"sounds", "Sounds"}},
            .languages = {{"qaa", "Plain"}, {"qab", "Mirrored", "he.po"}},
            .actions = {{"jump", "Jump", {Key::space, Pad::south}},
                        {"fire", "Fire", {Key::f, MouseButton::left, Pad::west}},
                        {"pause", "Pause", {Key::escape, Pad::start}},
                        {"horn", "Horn", {Key::h}, "driving"}},
            .values = {{"shake", "Shake", true},
                       {"speed", "Speed", 1.0, 0.5, 2, 0.5},
                       {.key = "level", .label = "Level", .initial = "Easy", .choices = {"Easy", "Hard"}},
                       {"name", "", "Ada"}},
        };
        return options;
    }

    /// Ends the run before, if any, and begins another.
    PlayerSettings& restart(AppOptions options) {
        app.reset();
        app = make_app(with_settings(std::move(options)));
        return app->settings();
    }
    PlayerSettings& restart() { return restart(plain_options()); }

    void write_settings(std::string_view text) const { folder.write("data/settings.json", text); }
    [[nodiscard]] std::string read_settings() const { return read("data/settings.json"); }
    /// A folder where the temporary file would go stops even an administrator.
    void block_saving() const { folder.write("data/settings.json.writing/in the way", ""); }

    [[nodiscard]] std::string controls_of(std::string_view action) const {
        std::string names;
        for (const Control control : app->input().bindings(action)) {
            names += (names.empty() ? "" : " ") + control_name(control);
        }
        return names;
    }

    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    std::unique_ptr<App> app;
};

}  // namespace kitloft
