#pragma once

#include <string>
#include <string_view>

#include <kitloft/app/options.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

/// The settings file's contents: sections of keys. It holds only what has been changed, and keeps what it does not
/// know, which a newer version of the game may have written.
class SettingsStore {
public:
    /// Reads the player's file, if the options name one. A damaged one is renamed. Each fault is logged.
    [[nodiscard]] static SettingsStore open(const AppOptions& options);
    /// One with no file, from what `text` returned.
    [[nodiscard]] static SettingsStore from_text(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// Null if it is not set.
    [[nodiscard]] const Node* find(std::string_view section, std::string_view key) const noexcept;
    void set(std::string_view section, std::string_view key, Node value);
    void erase(std::string_view section, std::string_view key);

    /// Saves once nothing has changed for a while, so that dragging a slider writes once.
    void update(double elapsed_seconds, const Log& log);
    /// Saves what has changed, or has failed to be saved.
    void flush(const Log& log);

    [[nodiscard]] const std::string& path() const noexcept { return path_; }
    /// The start of a message about a value: "FILE:LINE: ".
    [[nodiscard]] std::string where(const Node& value) const;

    bool save_failed = false;

private:
    void read(const Log& log);
    void set_aside(const Error& damage, const Log& log);
    void give_up(const std::string& cause, const Log& log);
    void mark_changed() noexcept;

    Node document_{Node::Kind::object};
    std::string path_;  ///< Empty if it must not be written.
    bool unsaved_ = false;
    bool save_due_ = false;
    double quiet_seconds_ = 0;
};

/// The sections. `general` has "language", "master_volume" and "damaged_file".
namespace settings_section {
inline constexpr std::string_view general = "general";
inline constexpr std::string_view volumes = "volumes";
inline constexpr std::string_view window = "window";
inline constexpr std::string_view bindings = "bindings";
inline constexpr std::string_view game = "game";
}  // namespace settings_section

}  // namespace kitloft::detail
