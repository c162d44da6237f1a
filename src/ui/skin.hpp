#pragma once

// A theme as one menu uses it: at its scale, in its fonts and in its direction.

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string_view>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/text_layout.hpp>
#include <kitloft/ui/theme.hpp>

namespace kitloft::detail::inline menus {

/// The value if it is a usable length; 0 if it is negative or not a number.
[[nodiscard]] constexpr float sane_length(float value) noexcept {
    constexpr float longest = 1e6F;
    return value > 0 ? (value < longest ? value : longest) : 0;
}

[[nodiscard]] bool has_right_to_left_script(std::string_view text);

/// Its lengths are in the menu's units.
struct ScaledStyle {
    const ui::WidgetStyle* source = nullptr;
    Handle<Font> font{};  ///< Empty for the built-in one.
    float text_scale = 1;
    float line_height = 0;
    glm::vec2 padding{0, 0};
    TextFormat format{};  ///< As for a text field, whose direction is that of what was typed.
    bool mirrored = false;

    [[nodiscard]] const Font& typeface() const noexcept;
    /// With a `wrap_width` of 0, only newlines break the text.
    [[nodiscard]] TextFormat format_for(std::string_view text, float wrap_width) const;
    /// Rounded up.
    [[nodiscard]] glm::vec2 measure(std::string_view text, std::span<const StyledSpan> spans = {},
                                    float wrap_width = 0) const;
};

/// What a skin is made from, besides the theme.
struct SkinSettings {
    Handle<Font> font{};
    std::uint64_t font_versions = 0;
    float scale = 1;
    bool mirrored = false;
    TextLanguage language{};

    friend bool operator==(const SkinSettings&, const SkinSettings&) = default;
};

/// Returns the settings with the scale and the versions of the fonts filled in.
[[nodiscard]] SkinSettings settings_for(const ui::Theme& theme, const Rect& area, SkinSettings settings);

/// Never changes. It has a copy of the theme, so a reload between a step and its drawing does no harm.
class Skin {
public:
    Skin(ui::Theme from, SkinSettings with);
    Skin(const Skin&) = delete;
    Skin& operator=(const Skin&) = delete;

    /// The style called `name`, or else `otherwise`, or else one that draws only text.
    [[nodiscard]] const ScaledStyle& style(std::string_view name, std::string_view otherwise) const;
    /// One of the theme's lengths, in whole units of the menu.
    [[nodiscard]] float scaled(float length) const noexcept;

    const ui::Theme theme;
    const SkinSettings settings;

private:
    [[nodiscard]] ScaledStyle scale_style(const ui::WidgetStyle& style) const;

    ui::WidgetStyle plain_source_{};
    ScaledStyle plain_{};
    std::map<std::string_view, ScaledStyle> styles_;
};

}  // namespace kitloft::detail::inline menus
