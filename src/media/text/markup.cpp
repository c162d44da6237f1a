#include <algorithm>
#include <optional>
#include <utility>

#include <kitloft/media/text_markup.hpp>

#include "core/color_text.hpp"
#include "core/utf8.hpp"
#include "media/text/unicode.hpp"

namespace kitloft {
namespace {

constexpr std::size_t longest_markup_name = 64;

std::optional<StyledSpan> markup_style(std::string_view name, std::span<const TextMarkupTag> tags) {
    if (const auto tag = std::ranges::find(tags, name, &TextMarkupTag::name); tag != tags.end()) return tag->style;
    if (const std::optional<Color> color = detail::color_in_text(name)) return StyledSpan{.color = color};
    return {};
}

/// False if the name is no tag. `open` holds the indices of the colours that have not ended.
bool apply_markup_tag(std::string_view name, std::span<const TextMarkupTag> tags, std::vector<std::size_t>& open,
                      SpannedText& out) {
    if (name == "/" && !open.empty()) {
        out.spans[open.back()].end = out.text.size();
        open.pop_back();
        return true;
    }
    std::optional<StyledSpan> span = markup_style(name, tags);
    if (!span) return false;
    span->begin = out.text.size();
    if (span->icon.empty()) {
        open.push_back(out.spans.size());
    } else {
        detail::append_utf8(out.text, detail::object_replacement);
    }
    span->end = out.text.size();
    out.spans.push_back(std::move(*span));
    return true;
}

}  // namespace

SpannedText parse_text_markup(std::string_view markup, std::span<const TextMarkupTag> tags) {
    SpannedText out;
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < markup.size(); ++at) {
        if (markup[at] == '[') {
            const std::string_view rest = markup.substr(at + 1, longest_markup_name + 1);
            const std::size_t length = rest.find(']');
            if (rest.starts_with('[')) {
                ++at;
            } else if (length < rest.size() && apply_markup_tag(rest.substr(0, length), tags, open, out)) {
                at += length + 1;
                continue;
            }
        }
        out.text += markup[at];
    }
    for (const std::size_t index : open) out.spans[index].end = out.text.size();
    return out;
}

std::string escape_text_markup(std::string_view text) {
    std::string escaped;
    for (const char byte : text) escaped.append(byte == '[' ? 2 : 1, byte);
    return escaped;
}

}  // namespace kitloft
