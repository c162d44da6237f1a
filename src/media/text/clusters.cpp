#include "media/text/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/utf8.hpp"
#include "media/text/font_access.hpp"
#include "media/text/graphemes.hpp"
#include "media/text/line_breaks.hpp"
#include "media/text/shaper.hpp"
#include "media/text/unicode.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t no_icon = SIZE_MAX;
/// HarfBuzz searches back from each mark to its letter, so a longer row of marks is cut to keep the time linear.
constexpr std::size_t most_marks_in_a_row = 64;

/// What shaping is given in a character's place. Fonts often lack these, or have a picture for them.
char32_t stand_in_for(char32_t code_point) noexcept {
    constexpr char32_t word_joiner = 0x2060;
    if (code_point == '\t' || code_point == 0xA0) return ' ';
    if (!is_invisible(code_point)) return code_point;
    const bool steers_shaping = (code_point >= 0x200B && code_point <= 0x200D) || code_point >= 0xE0000 ||
                                (mark_kind(code_point) != MarkKind::none && code_point != 0x180F);
    return steers_shaping ? code_point : word_joiner;
}

/// Sums of sixty-fourths are exact, so a line is as wide in whichever order it is added up.
float to_sixty_fourths(float pixels) noexcept {
    return std::round(pixels * 64) / 64;
}

/// Graphemes of one font, script and level; or one icon.
struct ClusterRun {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t font = 0;
    ScriptTag script = any_script;
    BidiLevel level = 0;
    std::size_t icon = no_icon;
};

class ClusterMaker {
public:
    ClusterMaker(const Font& font, std::string_view text, const TextFormat& format, std::span<const StyledSpan> spans)
        : fonts_(FontAccess::chain(font)), text_(text), format_(format), spans_(spans) {
        for (std::size_t index = 0; index < spans.size(); ++index) {
            if (!spans[index].icon.empty() && spans[index].begin < spans[index].end) icons_.push_back(index);
        }
        std::ranges::sort(icons_, {}, [&](std::size_t index) { return std::pair{spans[index].begin, index}; });
        const auto characters = static_cast<std::size_t>(
            std::ranges::count_if(text, [](char byte) { return !is_utf8_continuation(byte); }));
        characters_.reserve(characters);
        offsets_.reserve(characters + 1);
        made_.clusters.reserve(characters);
        made_.glyphs.reserve(characters);
    }

    ClusteredText make() && {
        for (std::size_t offset = 0; offset <= text_.size();) {
            offset = read_paragraph(offset);
            add_paragraph();
        }
        return std::move(made_);
    }

private:
    /// Returns where the next one starts, which is past the text's end after the last.
    std::size_t read_paragraph(std::size_t offset) {
        characters_.clear();
        offsets_.clear();
        paragraph_icons_.clear();
        while (offset < text_.size()) {
            offsets_.push_back(offset);
            const Utf8Character character = decode_utf8(text_.substr(offset));
            const char32_t code = character.code_point;
            while (next_icon_ < icons_.size() && spans_[icons_[next_icon_]].begin < offset) ++next_icon_;
            if (next_icon_ < icons_.size() && spans_[icons_[next_icon_]].begin < offset + character.bytes) {
                paragraph_icons_.emplace_back(characters_.size(), icons_[next_icon_]);
                characters_.push_back(object_replacement);
                const std::size_t end = std::min(spans_[icons_[next_icon_]].end, text_.size());
                while (offset < end) offset += decode_utf8(text_.substr(offset)).bytes;
                continue;
            }
            if (code == '\n' || code == 0x2028 || code == 0x2029) return offset + character.bytes;
            if (text_.substr(offset).starts_with("\r\n")) return offset + 2;
            characters_.push_back(code);
            offset += character.bytes;
        }
        offsets_.push_back(offset);
        return offset + 1;
    }

    void add_paragraph() {
        const BidiLevel level = find_bidi_levels(characters_, format_.direction, levels_);
        if (format_.wrap_width > 0) find_line_breaks(characters_, format_.language, breaks_);
        shown_.resize(characters_.size());
        std::ranges::transform(characters_, shown_.begin(), stand_in_for);
        find_runs();

        const std::size_t first = made_.clusters.size();
        connecting_level_.reset();
        for (const ClusterRun& run : runs_) add_run(run);
        made_.paragraphs.push_back({first, made_.clusters.size(), offsets_.back(), level,
                                    runs_leftwards(level) || format_.direction == BaseDirection::right_to_left});
    }

    void find_runs() {
        runs_.clear();
        graphemes_.resize(characters_.size());
        GraphemeScanner scanner;
        auto icon = paragraph_icons_.begin();
        std::size_t begin = 0;
        std::size_t marks = 0;
        bool cut = false;
        for (std::size_t at = 0; at < characters_.size(); ++at) {
            const char32_t code = characters_[at];
            const bool is_icon = icon != paragraph_icons_.end() && icon->first == at;
            marks = is_invisible(code) || mark_kind(code) != MarkKind::none ? marks + 1 : 0;
            const bool too_many = marks > most_marks_in_a_row;
            if (scanner.starts_grapheme(code) || is_icon || too_many) {
                if (begin < at) add_grapheme(begin, at, std::exchange(cut, false));
                begin = at;
            }
            graphemes_[at] = static_cast<std::uint32_t>(begin);
            if (too_many) marks = 0;
            if (is_icon) {
                runs_.push_back({.begin = at, .end = at + 1, .level = levels_[at], .icon = (icon++)->second});
                begin = at + 1;
            }
            cut = cut || too_many || is_icon;
        }
        if (begin < characters_.size()) add_grapheme(begin, characters_.size(), cut);
    }

    void add_grapheme(std::size_t begin, std::size_t end, bool starts_run) {
        ClusterRun* last = runs_.empty() ? nullptr : &runs_.back();
        const bool invisible = kind_of(begin, end) == TextCluster::Kind::invisible;
        const std::size_t font = invisible && last != nullptr ? last->font : font_for(begin, end);
        const ScriptTag script = script_of(shown_[begin]);
        if (last != nullptr && !starts_run && last->font == font && last->level == levels_[begin] &&
            (script == any_script || last->script == any_script || script == last->script)) {
            last->end = end;
            if (script != any_script) last->script = script;
        } else {
            runs_.push_back({begin, end, font, script, levels_[begin]});
        }
    }

    [[nodiscard]] TextCluster::Kind kind_of(std::size_t begin, std::size_t end) const noexcept {
        auto kind = TextCluster::Kind::invisible;
        for (std::size_t at = begin; at < end; ++at) {
            if (is_blank(characters_[at])) {
                kind = TextCluster::Kind::blank;
            } else if (!is_invisible(characters_[at])) {
                return TextCluster::Kind::glyphs;
            }
        }
        return kind;
    }

    /// The character at `at`, with as many of the marks after it as the font has a single glyph for. Moves past them.
    char32_t take_composed(const Font& font, std::size_t& at, std::size_t end) const {
        char32_t code = shown_[at++];
        for (; at < end; ++at) {
            const char32_t both = composed(code, shown_[at]);
            if (both == 0 || font.glyph(both) == 0) break;
            code = both;
        }
        return code;
    }

    [[nodiscard]] bool has_grapheme(const Font& font, std::size_t at, std::size_t end) const {
        while (at < end) {
            const char32_t code = take_composed(font, at, end);
            if (!is_invisible(code) && font.glyph(code) == 0) return false;
        }
        return true;
    }

    /// The first font with all of the grapheme, or else with its first character.
    [[nodiscard]] std::size_t font_for(std::size_t begin, std::size_t end) const {
        if (fonts_.size() == 1) return 0;
        for (const std::size_t until : {end, begin + 1}) {
            for (std::size_t index = 0; index < fonts_.size(); ++index) {
                if (has_grapheme(fonts_[index], begin, until)) return index;
            }
        }
        return 0;
    }

    [[nodiscard]] TextCluster cluster_of(const ClusterRun& run, std::size_t begin, std::size_t end) const {
        return {.begin = offsets_[begin],
                .end = offsets_[end],
                .first = made_.glyphs.size(),
                .character = characters_[begin],
                .kind = kind_of(begin, end),
                .level = run.level,
                .may_end_line = format_.wrap_width > 0 && breaks_[end - 1] != 0};
    }

    void add_glyph(TextCluster& cluster, const ClusterRun& run, GlyphId glyph, glm::vec2 offset) {
        if (cluster.kind != TextCluster::Kind::glyphs) return;
        made_.glyphs.push_back({fonts_.size() > 1 ? chained_glyph(run.font, glyph) : glyph, offset});
        ++cluster.glyph_count;
    }

    void add_run(const ClusterRun& run) {
        const std::size_t first = made_.clusters.size();
        if (run.icon != no_icon) {
            TextCluster& cluster = made_.clusters.emplace_back(cluster_of(run, run.begin, run.end));
            cluster.kind = TextCluster::Kind::icon;
            cluster.first = run.icon;
            cluster.advance = icon_size(spans_[run.icon], fonts_[0].metrics()).x;
        } else if (const TextShaper* shaper = FontAccess::shaper(fonts_[run.font])) {
            add_shaped(run, *shaper);
        } else {
            add_unshaped(run);
        }
        const bool connects = letters_connect(run.script);
        for (TextCluster& cluster : std::span{made_.clusters}.subspan(first)) {
            if (cluster.kind == TextCluster::Kind::invisible) continue;
            const bool in_word = connects && cluster.has_ink();
            if (!in_word || connecting_level_ != run.level) cluster.gap += format_.letter_spacing;
            connecting_level_ = in_word ? std::optional{run.level} : std::nullopt;
        }
    }

    /// One glyph for each character.
    void add_unshaped(const ClusterRun& run) {
        const Font& font = fonts_[run.font];
        const bool leftwards = runs_leftwards(run.level);
        std::optional<GlyphId> previous;
        for (std::size_t at = run.begin; at < run.end;) {
            std::size_t end = at + 1;
            while (end < run.end && graphemes_[end] == at) ++end;
            TextCluster& cluster = made_.clusters.emplace_back(cluster_of(run, at, end));
            for (bool first = true; at < end;) {
                const char32_t code = take_composed(font, at, end);
                if (is_invisible(code)) continue;
                const GlyphId glyph = unshaped_glyph(font, code, leftwards);
                if (previous && format_.kerning) {
                    (first ? cluster.gap : cluster.advance) +=
                        leftwards ? font.kerning(glyph, *previous) : font.kerning(*previous, glyph);
                }
                add_glyph(cluster, run, glyph, {cluster.advance, 0});
                cluster.advance += font.advance(glyph);
                previous = glyph;
                first = false;
            }
        }
    }

    static GlyphId unshaped_glyph(const Font& font, char32_t code, bool leftwards) {
        GlyphId glyph = leftwards ? font.glyph(mirrored_character(code)) : 0;
        if (glyph == 0) glyph = font.glyph(code);
        return glyph == 0 && is_blank(code) ? font.glyph(' ') : glyph;
    }

    void add_shaped(const ClusterRun& run, const TextShaper& shaper) {
        const bool leftwards = runs_leftwards(run.level);
        const bool connects = letters_connect(run.script);
        shaper.shape({shown_, graphemes_, run.begin, run.end, run.script, format_.language.tag(), leftwards,
                      format_.kerning, connects || format_.letter_spacing == 0},
                     shaped_);
        // From here on the glyphs are in reading order, each with its pen from the left end of the run.
        lefts_.clear();
        std::int64_t pen = 0;
        for (const ShapedGlyph& glyph : shaped_) lefts_.push_back(std::exchange(pen, pen + glyph.advance));
        if (leftwards) {
            std::ranges::reverse(shaped_);
            std::ranges::reverse(lefts_);
        }
        // Rounded advances would open gaps between connected letters.
        add_shaped_clusters(run, shaper, pen, connects && !fonts_[run.font].metrics().pixel_art);
    }

    /// The space that a cluster's glyphs take in their run, in font units.
    struct ShapedExtent {
        std::int64_t left = 0;
        std::int64_t width = 0;
    };

    /// If not `exact`, it is that of the glyphs themselves, so that kerning is the distance from one to the next.
    [[nodiscard]] ShapedExtent extent_of(std::size_t first, std::size_t end, bool exact) const {
        ShapedExtent extent{std::min(lefts_[first], lefts_[end - 1])};
        std::optional<std::int64_t> leftmost;
        for (std::size_t at = first; at < end; ++at) {
            extent.width += exact ? shaped_[at].advance : shaped_[at].own_advance;
            if (exact || shaped_[at].own_advance == 0) continue;
            leftmost = std::min(leftmost.value_or(INT64_MAX), lefts_[at] + shaped_[at].x_offset);
        }
        extent.left = leftmost.value_or(extent.left);
        return extent;
    }

    void add_shaped_clusters(const ClusterRun& run, const TextShaper& shaper, std::int64_t run_width, bool exact) {
        const bool leftwards = runs_leftwards(run.level);
        const auto fine = [&](std::int64_t units) { return to_sixty_fourths(shaper.pixels(units)); };
        const auto distance = [&](std::int64_t units) {
            return exact ? fine(units) : std::round(shaper.pixels(units));
        };
        std::optional<ShapedExtent> previous;
        std::size_t rightmost = 0;
        std::int64_t right_end = 0;
        for (std::size_t first = 0, end = 0, character = run.begin; first < shaped_.size(); first = end) {
            while (end < shaped_.size() &&
                   shaped_[end].cluster <= std::max<std::size_t>(character, shaped_[first].cluster))
                ++end;
            const std::size_t next = end < shaped_.size() ? shaped_[end].cluster : run.end;
            TextCluster& cluster = made_.clusters.emplace_back(cluster_of(run, std::exchange(character, next), next));
            if (cluster.kind == TextCluster::Kind::invisible) continue;

            const ShapedExtent extent = extent_of(first, end, exact);
            cluster.advance = distance(extent.width);
            for (std::size_t at = first; at < end; ++at) {
                const ShapedGlyph& glyph = shaped_[at];
                if (glyph.invisible) continue;
                add_glyph(cluster, run, glyph.glyph,
                          {fine(lefts_[at] + glyph.x_offset - extent.left), -fine(glyph.y_offset)});
            }
            if (previous) {
                cluster.gap = distance(leftwards ? previous->left - extent.left - extent.width
                                                 : extent.left - previous->left - previous->width);
            }
            if (!previous || !leftwards) {
                rightmost = made_.clusters.size() - 1;
                right_end = extent.left + extent.width;
            }
            previous = extent;
        }
        if (previous) made_.clusters[rightmost].advance += distance(run_width - right_end);
    }

    std::span<const Font> fonts_;
    std::string_view text_;
    const TextFormat& format_;
    std::span<const StyledSpan> spans_;
    std::vector<std::size_t> icons_;  ///< Indices of spans, by where they begin.
    std::size_t next_icon_ = 0;
    ClusteredText made_;

    // For each character of the paragraph.
    std::vector<std::uint32_t> characters_;
    std::vector<std::uint32_t> shown_;
    std::vector<std::size_t> offsets_;  ///< And one more, for its end.
    std::vector<BidiLevel> levels_;
    std::vector<char> breaks_;
    std::vector<std::uint32_t> graphemes_;

    std::vector<std::pair<std::size_t, std::size_t>> paragraph_icons_;  ///< A character, and its span.
    std::vector<ClusterRun> runs_;
    std::optional<BidiLevel> connecting_level_;  ///< That of the last visible cluster, if the next may connect to it.
    std::vector<ShapedGlyph> shaped_;
    std::vector<std::int64_t> lefts_;
};

}  // namespace

ClusteredText cluster_text(const Font& font, std::string_view text, const TextFormat& format,
                           std::span<const StyledSpan> spans) {
    return ClusterMaker{font, text, format, spans}.make();
}

glm::vec2 icon_size(const StyledSpan& span, const FontMetrics& font) {
    glm::vec2 own{span.source.width, span.source.height};
    if (span.source.empty() && span.icon.ready()) own = {span.icon->width, span.icon->height};
    if (!(own.x > 0 && own.y > 0)) own = glm::vec2{std::max(font.size, 1.F)};
    if (span.size.x > 0) return {span.size.x, span.size.y > 0 ? span.size.y : span.size.x * own.y / own.x};
    return span.size.y > 0 ? glm::vec2{span.size.y * own.x / own.y, span.size.y} : own;
}

}  // namespace kitloft::detail
