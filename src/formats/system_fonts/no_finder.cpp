#include "core/file_errors.hpp"
#include "formats/system_fonts/finder.hpp"

namespace kitloft::detail {

FontFinder system_font_finder() {
    return [](const LanguageTag& language) -> Result<InstalledFont> {
#ifdef __EMSCRIPTEN__
        return Error{"A browser does not let a game read the system's fonts. Ship a font for \"" + language.text() +
                         "\" with the game, or leave that language out.",
                     ErrorCode::unsupported};
#else
        return missing_library("Finding the system's font for \"" + language.text() + '"', "fontconfig");
#endif
    };
}

}  // namespace kitloft::detail
