#pragma once

#include <string>

#include <glm/vec2.hpp>

namespace kitloft::detail {

/// What the settings take from the player's machine as a run begins.
struct RecordedSettings {
    std::string text;      ///< As `SettingsStore::text`.
    glm::ivec2 desktop{};  ///< As `WindowSettings` takes it.
};

}  // namespace kitloft::detail
