#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/app/control.hpp>
#include <kitloft/app/settings_options.hpp>
#include <kitloft/assets/handle.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/translate.hpp>
#include <kitloft/media/translation_catalog.hpp>

namespace kitloft {

namespace detail {
struct SettingsState;
}

/// What came of `PlayerSettings::rebind`.
struct RebindResult {
    enum class Outcome {
        bound,
        swapped,   ///< `other_action` had the control, and now has the one that it replaced.
        moved,     ///< `other_action` had it, and keeps its other controls.
        needed,    ///< Nothing changed: `other_action` would be left with no control on that device.
        reserved,  ///< Nothing changed: it is the system's, the fullscreen key, or that of an action which is not
                   ///< listed.
    };

    Outcome outcome = Outcome::bound;
    std::string other_action{};
};

/// The player's settings, as `AppOptions::settings` lists them. A change applies at once, and is saved half a second
/// after the last one or when the app is destroyed. So are changes to the `Window`'s size, fullscreen and vsync.
/// A replay has the recorded settings, and saves nothing.
///
/// A bus, action, language or key that is not listed stops the program, as does asking for a value as the wrong type.
/// Change settings on the app's own thread. Threads may call the const members together.
class PlayerSettings {
public:
    ~PlayerSettings();
    PlayerSettings(const PlayerSettings&) = delete;
    PlayerSettings& operator=(const PlayerSettings&) = delete;

    [[nodiscard]] const SettingsOptions& options() const noexcept;

    /// From 0 to 1, as on a slider. Its square multiplies the volume that the game gives `Audio`.
    [[nodiscard]] float master_volume() const;
    void set_master_volume(float volume);
    [[nodiscard]] float volume(std::string_view bus) const;
    void set_volume(std::string_view bus, float volume);

    /// Sizes for `Window::set_size` that suit the game and fit the desktop, and the present one, smallest first.
    /// Empty in a browser, where the page decides the size and vsync.
    [[nodiscard]] std::vector<glm::ivec2> window_sizes() const;

    /// The tag of the chosen language; empty if the game lists none.
    [[nodiscard]] std::string_view language() const noexcept;
    /// The translations, font and direction change together, in the first step after the language's files have loaded.
    void set_language(std::string_view tag);
    /// True until then.
    [[nodiscard]] bool changing_language() const noexcept;
    /// Empty for the language of the source texts.
    [[nodiscard]] const Handle<TranslationCatalog>& translations() const noexcept;
    /// Translates with `translations()`.
    [[nodiscard]] std::string translate(std::string_view source,
                                        const std::vector<PlaceholderValue>& values = {}) const;
    /// For text of the game's own: the language's font, or else the theme's, or else empty for the built-in one.
    [[nodiscard]] Handle<Font> font() const;

    /// Gives an action a control, in place of the one at `slot` among its controls of that device; past their end, it
    /// is added. The keyboard and the mouse count as one device. A pad's control takes the pad number of the defaults.
    RebindResult rebind(std::string_view action, Control control, std::size_t slot = 0);
    /// Returns false, and changes nothing, if the action lacks the control or would be left with none on that device.
    bool unbind(std::string_view action, Control control);
    void reset_bindings();
    /// A short name for the player, in their language and keyboard layout. A replay does not repeat the layout.
    [[nodiscard]] std::string control_label(Control control) const;

    /// The game's own values. A number is kept within its range, and a text that is not among its choices is ignored.
    /// A text is made valid UTF-8 of up to 4 KiB.
    [[nodiscard]] bool flag(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view key) const;
    void set_flag(std::string_view key, bool value);
    void set_number(std::string_view key, double value);
    void set_text(std::string_view key, std::string_view value);

    /// Returns all but the language, and the values that have no label, to the defaults.
    void reset();

    /// If the file was found damaged, the name under which it was kept; otherwise empty. It stays, also in later runs,
    /// until `dismiss_damaged_file` says that the player has been told.
    [[nodiscard]] std::string damaged_file() const;
    void dismiss_damaged_file();
    /// True from a failed write until one succeeds, and throughout if the file could not be read. The log says why.
    [[nodiscard]] bool save_failed() const noexcept;

private:
    friend struct detail::SettingsState;
    explicit PlayerSettings(std::unique_ptr<detail::SettingsState> state) noexcept;
    std::unique_ptr<detail::SettingsState> state_;
};

}  // namespace kitloft
