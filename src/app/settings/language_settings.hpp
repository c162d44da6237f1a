#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <kitloft/app/app.hpp>

#include "app/menus/menu_assets.hpp"

namespace kitloft::detail {

/// Whether the language relies on a font of the system's, and that has none.
[[nodiscard]] bool lacks_font(App& app, const SettingsOptions::Language& language);

/// Loads the chosen language, and puts all of it into use at once.
class LanguageSettings {
public:
    using Language = SettingsOptions::Language;

    LanguageSettings(App& app, LanguageAssets& in_use) noexcept : app_(app), in_use_(in_use) {}

    /// Of those that have a font: the saved one, or the best for the player's system, or the first. There must be one.
    [[nodiscard]] const Language& suggest(std::span<const Language> languages, std::string_view saved) const;
    /// `language` must outlive this. The first is put into use while it still loads, since screens wait for it.
    void choose(const Language& language);
    /// Call it as each step begins.
    void step();

    [[nodiscard]] std::string_view tag() const noexcept { return tag_; }
    [[nodiscard]] bool changing() const noexcept { return next_.has_value(); }

private:
    [[nodiscard]] Handle<Font> load_font(const Language& language) const;

    App& app_;
    LanguageAssets& in_use_;
    std::optional<LanguageAssets> next_;
    std::string_view tag_;
};

}  // namespace kitloft::detail
