#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

#include <kitloft/media/text_layout.hpp>

#include "media/text/ascii_layout.hpp"
#include "media/text/clusters.hpp"
#include "media/text/lines.hpp"

namespace kitloft {
namespace {

void layout_clusters(const Font& font, std::string_view text, const TextFormat& format,
                     std::span<const StyledSpan> spans, TextLayout& out) {
    const FontMetrics& metrics = font.metrics();
    detail::ClusteredText clustered = detail::cluster_text(font, text, format, spans);
    out.glyphs.reserve(clustered.glyphs.size());
    out.right_to_left = clustered.paragraphs.front().right_to_left;
    for (const detail::TextLine& line : detail::set_lines(clustered, format)) {
        const float top = static_cast<float>(out.lines++) * metrics.line_height * format.line_spacing;
        for (std::size_t at = line.first_cluster; at < line.end_cluster; ++at) {
            const detail::TextCluster& cluster = clustered.clusters[at];
            if (cluster.kind == detail::TextCluster::Kind::icon) {
                const glm::vec2 size = detail::icon_size(spans[cluster.first], metrics);
                const float above = std::floor((metrics.ascent + metrics.descent - size.y) / 2);
                out.icons.push_back({cluster.first,
                                     {cluster.x, top + above, size.x, size.y},
                                     cluster.begin,
                                     spans[cluster.first].color.value_or(Color{})});
                continue;
            }
            for (const auto& [glyph, offset] :
                 std::span{clustered.glyphs}.subspan(cluster.first, cluster.glyph_count)) {
                out.glyphs.push_back({glyph, cluster.x + offset.x, top + metrics.ascent + offset.y, cluster.begin});
            }
        }
        out.size = {std::max(out.size.x, line.width), top + metrics.line_height};
    }
}

void apply_span_color(PlacedGlyph& glyph, Color color) noexcept {
    glyph.color = color;
}

void apply_span_color(PlacedIcon& icon, Color color) noexcept {
    icon.tint = icon.tint * Color{255, 255, 255, color.a};
}

/// The last span goes first, and the rest skip what has its colour, so deep nesting costs no more than none.
template <class Placed>
void apply_span_colors(std::vector<Placed>& placed, std::span<const StyledSpan> spans) {
    if (placed.empty() || spans.empty()) return;
    std::vector<std::size_t> next_uncolored(placed.size() + 1);
    std::iota(next_uncolored.begin(), next_uncolored.end(), std::size_t{0});
    const auto skip_colored = [&](std::size_t at) {
        while (next_uncolored[at] != at) at = next_uncolored[at] = next_uncolored[next_uncolored[at]];
        return at;
    };
    for (const StyledSpan& span : std::views::reverse(spans)) {
        if (!span.color || !span.icon.empty()) continue;
        const auto first = std::ranges::lower_bound(placed, span.begin, {}, &Placed::offset) - placed.begin();
        for (std::size_t at = skip_colored(static_cast<std::size_t>(first));
             at < placed.size() && placed[at].offset < span.end; at = skip_colored(at)) {
            apply_span_color(placed[at], *span.color);
            next_uncolored[at] = at + 1;
        }
    }
}

}  // namespace

void layout_text(const Font& font, std::string_view text, const TextFormat& format, std::span<const StyledSpan> spans,
                 TextLayout& out) {
    out.glyphs.clear();
    out.icons.clear();
    out.size = {0, 0};
    out.lines = 0;
    out.right_to_left = format.direction == BaseDirection::right_to_left;
    if (text.empty()) return;

    const bool has_icons = std::ranges::any_of(spans, [](const StyledSpan& span) { return !span.icon.empty(); });
    if (!has_icons && detail::suits_ascii_layout(font, text, format)) {
        detail::layout_ascii(font, text, format, out);
    } else {
        layout_clusters(font, text, format, spans, out);
    }
    apply_span_colors(out.glyphs, spans);
    apply_span_colors(out.icons, spans);
}

void layout_text(const Font& font, std::string_view text, const TextFormat& format, TextLayout& out) {
    layout_text(font, text, format, {}, out);
}

TextLayout layout_text(const Font& font, std::string_view text, const TextFormat& format,
                       std::span<const StyledSpan> spans) {
    TextLayout layout;
    layout_text(font, text, format, spans, layout);
    return layout;
}

TextLayout layout_text(const Font& font, std::string_view text, const TextFormat& format) {
    return layout_text(font, text, format, std::span<const StyledSpan>{});
}

glm::vec2 measure_text(const Font& font, std::string_view text, const TextFormat& format,
                       std::span<const StyledSpan> spans) {
    return layout_text(font, text, format, spans).size;
}

glm::vec2 measure_text(const Font& font, std::string_view text, const TextFormat& format) {
    return layout_text(font, text, format).size;
}

}  // namespace kitloft
