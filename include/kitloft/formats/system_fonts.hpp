#pragma once

#include <memory>
#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/media/font.hpp>

namespace kitloft {
namespace detail {
class SystemFontSource;
}  // namespace detail

class Assets;

/// Makes fonts of the player's system loadable as `Font` assets. Keep one for each `Assets`, and use it on one thread
/// at a time. A game on `App` calls `App::system_font` instead, which replays repeat.
class SystemFonts {
public:
    /// Mounts the folder `system-fonts/`, which `find` fills. The mount outlasts this object.
    explicit SystemFonts(Assets& assets);

    /// Finds the system's regular sans-serif font for a language, given as a BCP 47 tag or a POSIX locale's name. Put
    /// the result in `FontSettings::fallbacks`, or load its path. It is the same on every machine that has such a font:
    /// the path names the language, and the face is 0 even if the font is part of a collection. The path exists only
    /// from this call on, so make it before loading a save or scene that names the font.
    ///
    /// Fails with `ErrorCode::bad_data` if `language` is no tag, `ErrorCode::not_found` if no font is known to cover
    /// it, and `ErrorCode::unsupported` in a browser or in a build for Linux without fontconfig. Blocks while it asks
    /// the system, once for each language; the font itself is read only when it is loaded.
    [[nodiscard]] Result<FallbackFont> find(std::string_view language);

private:
    std::shared_ptr<detail::SystemFontSource> source_;
};

}  // namespace kitloft
