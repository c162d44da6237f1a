#pragma once

#include <string>
#include <variant>
#include <vector>

#include <kitloft/app/control.hpp>
#include <kitloft/media/font.hpp>

namespace kitloft {

/// What a player can set, with the defaults. Each label is a source text, which is translated as it is shown.
struct SettingsOptions {
    /// A bus of `Audio` whose volume the player sets.
    struct Bus {
        std::string name{};
        std::string label{};
        float volume = 1;  ///< As `PlayerSettings::volume`.
    };

    struct Language {
        std::string tag{};           ///< BCP 47, such as "en" or "pt-BR".
        std::string name{};          ///< What it calls itself.
        std::string translations{};  ///< The path of its `.po` file. Empty for the language of the source texts.
        std::string font{};          ///< The path of a font to use in place of the theme's, if any.
        FontSettings font_settings{};
        /// Uses `App::system_font`, with those settings: as the last fallback of `font`, or alone if that is empty.
        /// In that case, a system with no font for the language does not get it.
        bool system_font = false;
    };

    /// An action of `Input` that the player can rebind. The app binds it, so the game must not.
    struct Action {
        std::string name{};  ///< An axis is two: "x-" and "x+".
        std::string label{};
        std::vector<Control> controls{};
        /// Actions of different groups, such as "walking" and "driving", may have the same control.
        std::string group{};
    };

    /// A setting of the game's own.
    struct Value {
        std::string key{};
        std::string label{};  ///< Empty keeps it off the options screen.
        /// Also gives its type: a toggle, a slider, or a text, which is a choice if it has `choices`.
        std::variant<bool, double, std::string> initial{};
        double min = 0;  ///< These three are for a number, as in a slider.
        double max = 1;
        double step = 0;
        std::vector<std::string> choices{};  ///< Each is stored as it is, and translated as it is shown.
    };

    std::vector<Bus> buses{{"music", "Music"}, {"sounds", "Sounds"}};
    /// Until the player chooses, it is the one that suits the system's languages best, or else the first.
    std::vector<Language> languages{};
    std::vector<Action> actions{};
    std::vector<Value> values{};
    std::string file = "settings.json";  ///< Its path within `App::data_folder`. Empty keeps nothing between runs.
};

}  // namespace kitloft
