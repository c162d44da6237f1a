#include "formats/atlas/parse_atlas.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "core/export_advice.hpp"
#include "core/quote.hpp"
#include "formats/document/document.hpp"
#include "formats/errors.hpp"
#include "formats/text.hpp"

namespace kitloft::detail {
namespace {

/// Floats hold every whole number up to here.
constexpr int most_atlas_pixels = 1 << 24;

std::string_view without_blanks(std::string_view text) {
    text = without_indent(text);
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

struct AtlasField {
    std::string_view key;
    std::string_view value;
    int line;
};

/// A name and its fields.
struct AtlasEntry {
    std::string_view name{};
    int line = 0;
    bool after_blank_line = true;
    std::vector<AtlasField> fields{};

    [[nodiscard]] const AtlasField* find(std::string_view key) const {
        const auto found = std::ranges::find(fields, key, &AtlasField::key);
        return found != fields.end() ? &*found : nullptr;
    }
};

class AtlasParser {
public:
    Result<std::vector<AtlasPage>> parse(std::string_view text) && {
        AtlasEntry entry;  // At first it has no name, and takes the fields of the file as a whole.
        bool after_blank_line = true;
        for (int number = 1; !text.empty() && !fault_; ++number) {
            const std::string_view line = without_blanks(take_text_line(text));
            if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
                entry.fields.push_back(
                    {without_blanks(line.substr(0, colon)), without_blanks(line.substr(colon + 1)), number});
            } else if (!line.empty()) {
                add(std::exchange(entry, {line, number, after_blank_line}));
            }
            after_blank_line = line.empty();
        }
        add(entry);
        if (pages_.empty() || pages_.back().regions.empty()) {
            fail(entry.line, "the atlas ends before any region of its last page. Pack it again.");
        }
        if (fault_) return *fault_;
        return std::move(pages_);
    }

private:
    void fail(int line, std::string message) {
        if (!fault_) fault_ = Error{.message = std::move(message), .line = line};
    }

    void add(const AtlasEntry& entry) {
        if (entry.name.empty()) return;
        // A blank line that someone has left before a region does not make it a page.
        const bool placed = entry.find("bounds") != nullptr || entry.find("xy") != nullptr;
        if (!placed && (entry.after_blank_line || pages_.empty())) {
            const AtlasField* pma = entry.find("pma");
            pages_.push_back({entry.name, pma != nullptr && is_true(*pma)});
        } else if (pages_.empty()) {
            fail(entry.line, "region " + in_quotes(entry.name) + " comes before any page. Name its picture first.");
        } else {
            pages_.back().regions.push_back(read_region(entry));
        }
    }

    AtlasRegion read_region(const AtlasEntry& entry) {
        AtlasRegion region{entry.name, entry.line};
        for (const AtlasField& field : entry.fields) read_field(field, region);
        if (!region.corner || !region.size) {
            fail(entry.line, "region " + in_quotes(entry.name) +
                                 " has no \"bounds\", or \"xy\" and \"size\". If it is a page, put a blank line "
                                 "before it; otherwise pack the atlas again.");
        }
        return region;
    }

    /// Others are the user's own, and are passed over.
    void read_field(const AtlasField& field, AtlasRegion& region) {
        if (field.key == "bounds") {
            const auto [x, y, width, height] = numbers<4>(field, 0);
            set_once(field, region, region.corner, {x, y});
            set_once(field, region, region.size, {width, height});
        } else if (field.key == "offsets") {
            const auto [x, y, width, height] = numbers<4>(field, -most_atlas_pixels);
            if (width < 0 || height < 0) reject(field, "an offset, and then a size that is not negative");
            region.offset = {x, y};
            region.untrimmed_size = {width, height};
        } else if (field.key == "xy") {
            set_once(field, region, region.corner, pair(field, 0));
        } else if (field.key == "size") {
            set_once(field, region, region.size, pair(field, 0));
        } else if (field.key == "offset") {
            region.offset = pair(field, -most_atlas_pixels);
        } else if (field.key == "orig") {
            region.untrimmed_size = pair(field, 0);
        } else if (field.key == "origin") {
            region.origin = pair(field, -most_atlas_pixels);
        } else if (field.key == "rotate") {
            region.degrees = degrees(field);
        } else if (field.key == "index") {
            region.index = numbers<1>(field, -1, INT_MAX)[0];
        } else if (field.key == "split") {
            region.split = numbers<4>(field, -1);
        } else if (field.key == "pad") {
            region.pad = numbers<4>(field, -1);
        }
    }

    /// A name with a colon looks like a custom field, so the fields after it would go to the region before.
    void set_once(const AtlasField& field, const AtlasRegion& region, std::optional<glm::ivec2>& kept,
                  glm::ivec2 value) {
        if (kept && *kept != value) {
            fail(field.line, "region " + in_quotes(region.name) + " is given a second, different " +
                                 in_quotes(field.key) +
                                 ". If the name of the next region has a colon, rename that one.");
        }
        kept = value;
    }

    void reject(const AtlasField& field, const std::string& wanted) {
        fail(field.line, in_quotes(field.key) + " is " + in_quotes(field.value) + ", but must be " + wanted + ".");
    }

    template <std::size_t Count>
    std::array<int, Count> numbers(const AtlasField& field, int least, int most = most_atlas_pixels) {
        std::array<int, Count> values{};
        std::string_view rest = field.value;
        for (int& value : values) {
            const std::size_t end = &value == &values.back() ? rest.size() : std::min(rest.find(','), rest.size());
            const std::optional<double> number = parse_number(without_blanks(rest.substr(0, end)));
            if (!number || *number < least || *number > most || *number != std::floor(*number)) {
                reject(field, (Count == 1 ? "a whole number" : std::to_string(Count) + " whole numbers") + " from " +
                                  std::to_string(least) + " to " + std::to_string(most) +
                                  (Count == 1 ? "" : ", with commas between them"));
                return {};
            }
            value = static_cast<int>(*number);
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        return values;
    }

    glm::ivec2 pair(const AtlasField& field, int least) {
        const auto [x, y] = numbers<2>(field, least);
        return {x, y};
    }

    bool is_true(const AtlasField& field) {
        if (field.value != "true" && field.value != "false") reject(field, "true or false");
        return field.value == "true";
    }

    int degrees(const AtlasField& field) {
        if (field.value == "true" || field.value == "false") return field.value == "true" ? 90 : 0;
        const double angle = parse_number(field.value).value_or(-1);
        if (angle == 0 || angle == 90 || angle == 180 || angle == 270) return static_cast<int>(angle);
        reject(field, "true, false, 0, 90, 180 or 270");
        return 0;
    }

    std::vector<AtlasPage> pages_;
    std::optional<Error> fault_;
};

}  // namespace

Result<std::vector<AtlasPage>> parse_atlas(std::string_view text, const FormatLimits& limits) {
    const UnreadFormat* other = unread_format_in(text);
    if (text.find(':') == std::string_view::npos || is_lfs_pointer(text) ||
        (other != nullptr && other->shared_extension == "atlas")) {
        return unknown_contents(text, "a libGDX or Spine texture atlas");
    }
    if (text.find('\0') != std::string_view::npos) {
        return broken_file("a libGDX or Spine texture atlas", "it has zero bytes, so it is not text or not whole");
    }
    // About the most that a line can come to, as a region and then as frames, tags and slices.
    constexpr std::size_t bytes_for_line = 256;
    const auto lines =
        static_cast<std::size_t>(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
    if (lines > limits.map_expansion_bytes / bytes_for_line) {
        return past_limit("its " + std::to_string(lines) + " lines would take too many bytes", "map_expansion_bytes",
                          limits.map_expansion_bytes);
    }
    return AtlasParser{}.parse(text);
}

}  // namespace kitloft::detail
