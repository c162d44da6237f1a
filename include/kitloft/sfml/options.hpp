#pragma once

#include <cstdint>
#include <string>

namespace kitloft::sfml {

/// Settings for loading an `sf::Texture`, with SFML's defaults. Different settings give different assets.
struct TextureSettings {
    bool smooth = false;  ///< Linear filtering; otherwise nearest.
    bool mipmaps = false;
    bool repeat = false;  ///< Otherwise clamped to the edge.
    bool srgb = false;    ///< An sRGB texture: sampling gives linear values.

    friend bool operator==(const TextureSettings&, const TextureSettings&) = default;
};

/// Settings for loading an `sf::Shader`. Different settings give different assets.
struct ShaderSettings {
    /// The vertex stage's file, relative to the file loaded, which is then the fragment stage.
    std::string vertex{};
    /// The geometry stage's file, likewise. SFML takes one only together with both other stages.
    std::string geometry{};

    friend bool operator==(const ShaderSettings&, const ShaderSettings&) = default;
};

/// The id of one playing of a sound or music. `Voice{}` is none. Safe to keep after it ends: calls then do nothing.
enum class Voice : std::uint64_t {};

struct PlayOptions {
    float volume = 1;        ///< From 0 to 1, which SFML calls 100.
    float pitch = 1;         ///< 2 is an octave up and twice as fast.
    bool loop = false;       ///< A sound that loops plays until `sfml::Loaders::stop` or `sfml::Loaders::stop_voices`.
    float pan = 0;           ///< From -1, all on the left, to 1. SFML 2 pans only mono sounds.
    float fade_seconds = 0;  ///< The length of the fade-in.
};

}  // namespace kitloft::sfml
