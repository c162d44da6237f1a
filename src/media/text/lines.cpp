#include "media/text/lines.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace kitloft::detail {
namespace {

bool is_visible(const TextCluster& cluster) noexcept {
    return cluster.kind != TextCluster::Kind::invisible;
}

/// A tab's own advance is that of a space.
float advance_at(const TextCluster& cluster, float pen) noexcept {
    const float tab = 4 * cluster.advance;
    return cluster.character == '\t' && tab > 0 ? (std::floor(pen / tab) + 1) * tab - pen : cluster.advance;
}

struct LineFit {
    std::size_t count = 0;
    std::size_t dropped = 0;  ///< The blanks of an indent that leaves no room.
};

/// How many of the clusters go on one line. The first with ink always does.
LineFit fit_line(std::span<const TextCluster> rest, float wrap_width) {
    LineFit fit{rest.size()};
    if (!(wrap_width > 0)) return fit;
    std::optional<std::size_t> last_break;
    std::size_t inked = 0;
    bool started = false;
    float pen = 0;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const TextCluster& cluster = rest[at];
        if (started) pen += cluster.gap;
        started = started || is_visible(cluster);
        if (cluster.has_ink() && pen + cluster.advance > wrap_width) {
            if (inked > 0) return {last_break.value_or(at), fit.dropped};
            fit.dropped = at;
            pen = 0;
        }
        pen += advance_at(cluster, pen);
        inked += cluster.has_ink() ? 1 : 0;
        // A hyphen that starts a line stays with what follows.
        if (cluster.may_end_line && inked > (cluster.character == '-' ? 1U : 0U)) last_break = at + 1;
    }
    return fit;
}

class LinePlacer {
public:
    explicit LinePlacer(const TextFormat& format) : format_(format) {}

    /// Places a line's clusters with its left end at 0.
    void place(TextLine& line, std::span<TextCluster> clusters, std::size_t dropped, BidiLevel level, bool wrapped) {
        std::size_t inked = clusters.size();
        while (inked > 0 && !clusters[inked - 1].has_ink()) --inked;
        measure_tabs(clusters, dropped);
        order_visually(clusters.first(inked));
        line.width = place_in_order();
        if (wrapped && format_.align == TextAlign::justify) line.width += justify(format_.wrap_width - line.width);
        for (std::size_t at = 0; at < order_.size(); ++at) {
            order_[at].cluster->right = at + 1 < order_.size() ? order_[at + 1].cluster->x : line.width;
        }

        const bool leftwards = runs_leftwards(level);
        line.start = leftwards ? line.width : 0;
        line.end = leftwards ? 0 : line.width;
        for (TextCluster& blank : clusters.subspan(inked)) {
            const float from = line.end;
            line.end += leftwards ? -(blank.gap + blank.advance) : blank.gap + blank.advance;
            blank.x = leftwards ? line.end : from;
            blank.right = leftwards ? from : line.end;
            blank.level = level;
        }
    }

private:
    struct Placing {
        TextCluster* cluster;
        std::size_t number;  ///< Counts the visible clusters, in reading order.
    };

    /// Also takes away the gap before the first visible cluster, and the width of a dropped indent.
    static void measure_tabs(std::span<TextCluster> clusters, std::size_t dropped) {
        for (TextCluster& blank : clusters.first(dropped)) {
            blank.kind = TextCluster::Kind::invisible;
            blank.advance = blank.gap = 0;
        }
        const auto first = std::ranges::find_if(clusters, is_visible);
        if (first != clusters.end()) first->gap = 0;
        float pen = 0;
        for (TextCluster& cluster : clusters) {
            pen += cluster.gap;
            cluster.advance = advance_at(cluster, pen);
            pen += cluster.advance;
        }
    }

    /// Rule L2 of UAX #9: from the highest level down to 1, each stretch at that level or above is reversed.
    void order_visually(std::span<TextCluster> clusters) {
        order_.clear();
        order_.reserve(clusters.size());
        std::size_t visible = 0;
        BidiLevel highest = 0;
        for (TextCluster& cluster : clusters) {
            order_.push_back({&cluster, is_visible(cluster) ? ++visible : 0});
            highest = std::max(highest, cluster.level);
        }
        for (BidiLevel level = highest; level > 0; --level) {
            const auto within = [&](const Placing& placing) { return placing.cluster->level >= level; };
            for (auto from = order_.begin(); from != order_.end();) {
                from = std::find_if(from, order_.end(), within);
                const auto to = std::find_if_not(from, order_.end(), within);
                std::reverse(from, to);
                from = to;
            }
        }
    }

    [[nodiscard]] float gap_between(const Placing& left, const Placing& right) const noexcept {
        if (left.number + 1 == right.number) return right.cluster->gap;
        return right.number + 1 == left.number ? left.cluster->gap : format_.letter_spacing;
    }

    float place_in_order() {
        float pen = 0;
        const Placing* previous = nullptr;
        for (const Placing& placing : order_) {
            if (is_visible(*placing.cluster)) {
                if (previous != nullptr) pen += gap_between(*previous, placing);
                previous = &placing;
            }
            placing.cluster->x = pen;
            pen += placing.cluster->advance;
        }
        return pen;
    }

    /// Shares `slack` among the gaps between words, in whole pixels; on a line with none, among those between
    /// ideographs and kana. Returns how much was used.
    float justify(float slack) {
        const auto between_words = [](const TextCluster& left) { return left.character == ' '; };
        const auto between_ideographs = [](const TextCluster& left) {
            return left.character >= 0x2E80 && left.character <= 0x9FFF;
        };
        if (const std::optional<float> used = stretch(slack, between_words)) return *used;
        return stretch(slack, between_ideographs).value_or(0);
    }

    template <class Stretches>
    std::optional<float> stretch(float slack, Stretches stretches) {
        const auto first = std::ranges::find_if(order_, [](const Placing& one) { return one.cluster->has_ink(); });
        const auto is_gap = [&](auto at) { return at > first && at->cluster->has_ink() && stretches(*at[-1].cluster); };
        float gaps = 0;
        for (auto at = first; at != order_.end(); ++at) gaps += is_gap(at) ? 1.F : 0.F;
        if (gaps == 0) return {};
        float passed = 0;
        for (auto at = first; at != order_.end(); ++at) {
            if (is_gap(at)) ++passed;
            if (passed > 0) at->cluster->x += std::floor(slack * passed / gaps);
        }
        return std::floor(slack * passed / gaps);
    }

    const TextFormat& format_;
    std::vector<Placing> order_;
};

void align_lines(ClusteredText& text, std::span<TextLine> lines, const TextFormat& format) {
    float box = format.wrap_width;
    if (!(box > 0)) box = std::max(std::ranges::max(lines, {}, &TextLine::width).width, 0.F);
    for (TextLine& line : lines) {
        const bool right_to_left = text.paragraphs[line.paragraph].right_to_left;
        const float share = share_left_of_line(format.align, right_to_left);
        if (share == 0) continue;
        // Lines move by whole pixels, so that centring does not blur them.
        const float shift = right_to_left && share == 1 ? std::floor(box - line.width)
                                                        : std::floor(box * share) - std::floor(line.width * share);
        line.start += shift;
        line.end += shift;
        for (std::size_t at = line.first_cluster; at < line.end_cluster; ++at) {
            text.clusters[at].x += shift;
            text.clusters[at].right += shift;
        }
    }
}

}  // namespace

std::vector<TextLine> set_lines(ClusteredText& text, const TextFormat& format) {
    std::vector<TextLine> lines;
    LinePlacer placer{format};
    for (std::size_t index = 0; index < text.paragraphs.size(); ++index) {
        const TextParagraph& paragraph = text.paragraphs[index];
        std::size_t first = paragraph.first_cluster;
        do {
            const std::span rest = std::span{text.clusters}.subspan(first, paragraph.end_cluster - first);
            const LineFit fit = fit_line(rest, format.wrap_width);
            lines.push_back({index, first, first + fit.count});
            placer.place(lines.back(), rest.first(fit.count), fit.dropped, paragraph.level, fit.count < rest.size());
            first += fit.count;
        } while (first < paragraph.end_cluster);
    }
    align_lines(text, lines, format);
    return lines;
}

}  // namespace kitloft::detail
