#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <kitloft/media/text_carets.hpp>

#include "core/utf8.hpp"
#include "media/text/clusters.hpp"
#include "media/text/graphemes.hpp"
#include "media/text/lines.hpp"

namespace kitloft {
namespace {

/// A grapheme or an icon on its line.
struct GraphemeBox {
    std::size_t offset;
    float leading;  ///< The edge at which it is first read.
    float trailing;
    detail::BidiLevel level;
};

/// The graphemes of a ligature share its width evenly. `scanner` has seen the text before the cluster.
void add_grapheme_boxes(std::string_view text, const detail::TextCluster& cluster, detail::GraphemeScanner& scanner,
                        std::vector<GraphemeBox>& boxes) {
    const std::size_t first = boxes.size();
    boxes.push_back({cluster.begin, 0, 0, cluster.level});
    if (cluster.kind == detail::TextCluster::Kind::icon) scanner = {};
    for (std::size_t at = cluster.begin; at < cluster.end && cluster.kind != detail::TextCluster::Kind::icon;) {
        const detail::Utf8Character character = detail::decode_utf8(text.substr(at));
        if (scanner.starts_grapheme(character.code_point) && at != cluster.begin) {
            boxes.push_back({at, 0, 0, cluster.level});
        }
        at += character.bytes;
    }
    const bool leftwards = detail::runs_leftwards(cluster.level);
    const auto edge = [&](std::size_t index) {
        const float share = static_cast<float>(index - first) / static_cast<float>(boxes.size() - first);
        return std::lerp(cluster.x, cluster.right, leftwards ? 1 - share : share);
    };
    for (std::size_t index = first; index < boxes.size(); ++index) {
        boxes[index].leading = edge(index);
        boxes[index].trailing = edge(index + 1);
    }
}

/// The caret before box `index`, or after the last. Of its two neighbours, it goes with the less deeply embedded.
/// The ends of a line count as its paragraph's, unless the line is all of one level, as a number alone is.
float caret_between(std::span<const GraphemeBox> boxes, std::size_t index, const detail::TextLine& line,
                    bool one_level) {
    if (index == boxes.size()) return one_level && index > 0 ? boxes.back().trailing : line.end;
    if (index == 0) return one_level ? boxes.front().leading : line.start;
    return boxes[index - 1].level < boxes[index].level ? boxes[index - 1].trailing : boxes[index].leading;
}

}  // namespace

TextCarets::TextCarets(const Font& font, std::string_view text, const TextFormat& format,
                       std::span<const StyledSpan> spans)
    : line_height_(font.metrics().line_height), line_pitch_(line_height_ * format.line_spacing) {
    detail::ClusteredText clustered = detail::cluster_text(font, text, format, spans);
    const std::vector<detail::TextLine> lines = detail::set_lines(clustered, format);
    stops_.reserve(clustered.clusters.size() + clustered.paragraphs.size());
    std::vector<GraphemeBox> boxes;
    for (std::size_t number = 0; number < lines.size(); ++number) {
        const detail::TextLine& line = lines[number];
        boxes.clear();
        detail::GraphemeScanner scanner;
        for (std::size_t at = line.first_cluster; at < line.end_cluster; ++at) {
            add_grapheme_boxes(text, clustered.clusters[at], scanner, boxes);
        }
        const bool one_level =
            std::ranges::all_of(boxes, [&](const GraphemeBox& box) { return box.level == boxes.front().level; });
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            const GraphemeBox& box = boxes[index];
            stops_.push_back({box.offset, number, caret_between(boxes, index, line, one_level),
                              std::min(box.leading, box.trailing), std::max(box.leading, box.trailing)});
        }

        const detail::TextParagraph& paragraph = clustered.paragraphs[line.paragraph];
        if (line.end_cluster != paragraph.end_cluster) continue;
        // A selected newline shows, even on an empty line.
        const float newline = std::ceil(line_height_ / 4);
        const float left = detail::runs_leftwards(paragraph.level) ? line.end - newline : line.end;
        stops_.push_back(
            {paragraph.end_offset, number, caret_between(boxes, boxes.size(), line, one_level), left, left + newline});
    }
}

std::size_t TextCarets::stop_at(std::size_t offset) const noexcept {
    const auto later = std::ranges::upper_bound(stops_.begin() + 1, stops_.end(), offset, {}, &Stop::offset);
    return static_cast<std::size_t>(later - stops_.begin()) - 1;
}

Rect TextCarets::caret(std::size_t offset) const noexcept {
    if (stops_.empty()) return {};  // It was moved from.
    const Stop& stop = stops_[stop_at(offset)];
    return {stop.caret, static_cast<float>(stop.line) * line_pitch_, 0, line_height_};
}

std::size_t TextCarets::offset_at(glm::vec2 point) const noexcept {
    if (stops_.empty()) return 0;
    const float row = line_pitch_ != 0 ? std::floor((point.y - line_height_ / 2) / line_pitch_ + 0.5F) : 0;
    const std::size_t last = stops_.back().line;
    const std::size_t line =
        row > 0 ? std::min(static_cast<std::size_t>(std::min(row, static_cast<float>(last))), last) : 0;
    const auto on_line = std::ranges::equal_range(stops_, line, {}, &Stop::line);
    // Far outside the line, a float could not tell the distances apart.
    const auto [leftmost, rightmost] = std::ranges::minmax(on_line, {}, &Stop::caret);
    const float x = std::max(leftmost.caret, std::min(point.x, rightmost.caret));
    return std::ranges::min(on_line, {}, [&](const Stop& stop) { return std::abs(stop.caret - x); }).offset;
}

std::vector<Rect> TextCarets::selection(std::size_t from, std::size_t to) const {
    if (stops_.empty()) return {};
    const std::size_t first = stop_at(std::min(from, to));
    const std::span range = std::span{stops_}.subspan(first, stop_at(std::max(from, to)) - first);
    std::vector<Stop> chosen;
    for (const Stop& stop : range) {
        if (stop.left < stop.right) chosen.push_back(stop);
    }
    std::ranges::sort(
        chosen, [](const Stop& a, const Stop& b) { return a.line != b.line ? a.line < b.line : a.left < b.left; });

    std::vector<Rect> areas;
    for (std::size_t at = 0; at < chosen.size();) {
        Stop joined = chosen[at];
        // Shares of a ligature may miss each other by a rounding error.
        constexpr float touching = 0.01F;
        for (++at; at < chosen.size() && chosen[at].line == joined.line && chosen[at].left <= joined.right + touching;
             ++at) {
            joined.right = std::max(joined.right, chosen[at].right);
        }
        areas.push_back(
            {joined.left, static_cast<float>(joined.line) * line_pitch_, joined.right - joined.left, line_height_});
    }
    return areas;
}

}  // namespace kitloft
