#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kitloft::raylib {

/// Settings for loading a `Texture2D`, with raylib's defaults. Different settings give different assets.
struct TextureSettings {
    bool smooth = false;  ///< Bilinear filtering, or trilinear with mipmaps; otherwise nearest.
    bool mipmaps = false;
    bool repeat = true;  ///< Otherwise clamped to the edge.

    friend bool operator==(const TextureSettings&, const TextureSettings&) = default;
};

/// Settings for loading a `Font`, with raylib's defaults. Different settings give different assets.
/// A `.fnt` file has its own size and characters, and a picture its own size.
struct FontSettings {
    int size = 32;        ///< The height in pixels, from 1 to 1024.
    bool smooth = false;  ///< Bilinear filtering, for drawing at other sizes.
    /// The characters to rasterise; empty means printable ASCII. For a picture, the character of each glyph; empty
    /// numbers them from the space on.
    std::vector<int> codepoints{};
    std::uint32_t color_key = 0xFF00FF;  ///< For a picture: the opaque colour around its glyphs, as 0xRRGGBB.

    friend bool operator==(const FontSettings&, const FontSettings&) = default;
};

/// Settings for loading a `Shader`. Different settings give different assets.
struct ShaderSettings {
    /// The vertex stage's file, relative to the file loaded, which is then the fragment stage.
    std::string vertex{};

    friend bool operator==(const ShaderSettings&, const ShaderSettings&) = default;
};

/// The id of one playing of a sound or music. `Voice{}` is none. Safe to keep after it ends: calls then do nothing.
enum class Voice : std::uint64_t {};

struct PlayOptions {
    float volume = 1;   ///< From 0 to 1.
    float pitch = 1;    ///< 2 is an octave up and twice as fast.
    bool loop = false;  ///< A sound that loops plays until `raylib::Loaders::stop` or `raylib::Loaders::stop_voices`.
    float pan = 0;      ///< From -1, all on the left, to 1.
    float fade_seconds = 0;  ///< The length of the fade-in.
};

}  // namespace kitloft::raylib
