#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/fwd.hpp>
#include <kitloft/media/font.hpp>

#include "formats/system_fonts/finder.hpp"

namespace kitloft::detail {

class Player;
class Recorder;
class SystemFontSource;

/// As SDL reports them, most wanted first.
[[nodiscard]] std::vector<std::string> system_locales();

/// Where the answers come from.
struct PlayersSystem {
    std::function<std::vector<std::string>()> locales = system_locales;
    FontFinder find_font = system_font_finder();
};

/// Answers a game's questions about the player's system. An answer lasts for the run, and a replay gets the recorded
/// one.
class SystemQueries {
public:
    /// `player` is null unless replaying.
    SystemQueries(App& app, Recorder& recorder, const Player* player, PlayersSystem system)
        : app_(app), recorder_(recorder), player_(player), system_(std::move(system)) {}

    [[nodiscard]] std::vector<std::string> preferred_languages();
    [[nodiscard]] Result<FallbackFont> system_font(std::string_view language);

private:
    /// Records and keeps `live`, or keeps the recorded answer in its place.
    const Result<std::string>& settle(const std::string& question, const Result<std::string>& live);

    App& app_;
    Recorder& recorder_;
    const Player* player_;
    PlayersSystem system_;
    std::shared_ptr<SystemFontSource> fonts_;  // Mounted when a font is first asked for.
    std::map<std::string, Result<std::string>> answers_;
};

}  // namespace kitloft::detail
