#include <string>

#include <kitloft/assets/assets.hpp>
#include <kitloft/formats/system_fonts.hpp>

#include "formats/system_fonts/source.hpp"

namespace kitloft {

SystemFonts::SystemFonts(Assets& assets)
    : source_(std::make_shared<detail::SystemFontSource>(detail::system_font_finder())) {
    assets.mount(std::shared_ptr<Source>{source_});
}

Result<FallbackFont> SystemFonts::find(std::string_view language) {
    if (const Result<std::string> family = source_->add(language); !family) return family.error();
    return FallbackFont{detail::SystemFontSource::path_for(language)};
}

}  // namespace kitloft
