#include "themes.hpp"

#if KITLOFT_HAS_UI
#include <set>
#include <vector>

#include <kitloft/ui/theme.hpp>

#include "inspect/asset_facts.hpp"
#else
#include "formats/errors.hpp"
#endif

namespace kitloft::tool {

#if KITLOFT_HAS_UI

void add_theme_reading(Assets& assets) {
    ui::add_theme_loader(assets);
}

AnyHandle load_theme(Assets& assets, const std::string& path) {
    return assets.load<ui::Theme>(path);
}

Result<Facts> theme_facts(Assets& assets, const std::string& path) {
    return load_facts<ui::Theme>(assets, path, [](const ui::Theme& theme) {
        std::vector<std::string> names;
        std::set<AnyHandle> fonts{theme.font};
        std::set<AnyHandle> pictures;
        for (const auto& [name, style] : theme.styles) {
            names.push_back(name);
            fonts.insert(style.font);
            for (const ui::Look* look : {&style.normal, &style.focused, &style.pressed, &style.disabled})
                pictures.insert(look->picture.image);
        }
        fonts.erase(AnyHandle{});
        pictures.erase(AnyHandle{});
        return Facts{{"kind", "theme"},
                     {"scale", rounded(theme.scale)},
                     {"fonts", std::ssize(fonts)},
                     {"pictures", std::ssize(pictures)},
                     {"styles", std::ssize(names)},
                     {"style_names", names}};
    });
}

#else

namespace {
struct UnreadableTheme {};
}  // namespace

void add_theme_reading(Assets& assets) {
    assets.add_loader<UnreadableTheme>([](LoadContext&) -> Result<UnreadableTheme> {
        return detail::missing_library("reading a theme", "kitloft::ui");
    });
}

AnyHandle load_theme(Assets& assets, const std::string& path) {
    return assets.load<UnreadableTheme>(path);
}

Result<Facts> theme_facts(Assets& assets, const std::string& path) {
    return *assets.load_now<UnreadableTheme>(path).error();
}

#endif

}  // namespace kitloft::tool
