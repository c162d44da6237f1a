#include "ui/skin.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "core/utf8.hpp"
#include "media/text/unicode.hpp"

namespace kitloft::detail::inline menus {

bool has_right_to_left_script(std::string_view text) {
    while (!text.empty()) {
        const Utf8Character next = decode_utf8(text);
        if (is_of_right_to_left_script(next.code_point)) return true;
        text.remove_prefix(next.bytes);
    }
    return false;
}

const Font& ScaledStyle::typeface() const noexcept {
    static const Font built_in;
    return font.ready() ? *font : built_in;
}

TextFormat ScaledStyle::format_for(std::string_view text, float wrap_width) const {
    TextFormat out = format;
    out.wrap_width = wrap_width / text_scale;
    // An Arabic sentence may start with a Latin word, but "1920 x 1080" must keep its order.
    if (mirrored && has_right_to_left_script(text)) out.direction = BaseDirection::right_to_left;
    return out;
}

glm::vec2 ScaledStyle::measure(std::string_view text, std::span<const StyledSpan> spans, float wrap_width) const {
    return glm::ceil(measure_text(typeface(), text, format_for(text, wrap_width), spans) * text_scale);
}

SkinSettings settings_for(const ui::Theme& theme, const Rect& area, SkinSettings settings) {
    constexpr float units_for_each_step = 270;
    const float fitted = std::max(1.0F, std::round(std::min(area.width, area.height) / units_for_each_step));
    settings.scale = theme.scale > 0 ? std::clamp(theme.scale, 1.0F / 64, 64.0F) : fitted;
    settings.font_versions = std::uint64_t{settings.font.version()} + theme.font.version();
    for (const auto& [name, style] : theme.styles) settings.font_versions += style.font.version();
    return settings;
}

Skin::Skin(ui::Theme from, SkinSettings with)
    : theme(std::move(from)), settings(std::move(with)), plain_(scale_style(plain_source_)) {
    for (const auto& [name, style] : theme.styles) styles_.emplace(name, scale_style(style));
}

const ScaledStyle& Skin::style(std::string_view name, std::string_view otherwise) const {
    for (const std::string_view wanted : {name, otherwise}) {
        if (const auto found = wanted.empty() ? styles_.end() : styles_.find(wanted); found != styles_.end())
            return found->second;
    }
    return plain_;
}

float Skin::scaled(float length) const noexcept {
    return length > 0 ? std::max(1.0F, std::round(sane_length(length * settings.scale))) : 0;
}

ScaledStyle Skin::scale_style(const ui::WidgetStyle& style) const {
    const auto text_size = [&](const Handle<Font>& font) {
        return font.ready() ? font->metrics().size : Font{}.metrics().size * settings.scale;
    };
    ScaledStyle out{.source = &style, .padding = {scaled(style.padding.x), scaled(style.padding.y)}};
    out.format.language = settings.language;
    out.mirrored = settings.mirrored;
    const Handle<Font>& own = style.font.ready() ? style.font : theme.font;
    out.text_scale = style.text_scale > 0 ? sane_length(style.text_scale) : 1;
    if (settings.font.ready()) {
        out.font = settings.font;
        if (text_size(own) > 0 && text_size(theme.font) > 0) out.text_scale *= text_size(own) / text_size(theme.font);
    } else if (own.ready()) {
        out.font = own;
    } else {
        out.text_scale *= settings.scale;
    }
    out.line_height = std::max(1.0F, std::ceil(out.typeface().metrics().line_height * out.text_scale));
    return out;
}

}  // namespace kitloft::detail::inline menus
