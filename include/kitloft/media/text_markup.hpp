#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/media/text_layout.hpp>

namespace kitloft {

/// A name for a colour or an icon in `parse_text_markup`.
struct TextMarkupTag {
    std::string name{};  ///< Up to 64 bytes, with no brackets.
    StyledSpan style{};  ///< Its range is ignored.
};

/// What `layout_text`, `DrawList::text` and the `Text` component take.
struct SpannedText {
    std::string text{};
    std::vector<StyledSpan> spans{};
};

/// Converts markup to plain text and spans. Nothing else in Kitloft reads markup.
///
///     Press [jump] for [gold]20 coins[/], or [#ff4040]lose[/] them [[all].
///
/// `[#rrggbb]`, `[#rrggbbaa]` and the name of a colour in `tags` start a colour, which lasts until `[/]` or the end.
/// Colours nest. The name of an icon in `tags` becomes U+FFFC, with that icon. `[[` is one bracket. It never fails:
/// anything else stays in the text as it is. Takes time in the markup's length times the number of tags.
[[nodiscard]] SpannedText parse_text_markup(std::string_view markup, std::span<const TextMarkupTag> tags = {});

/// Returns markup that shows `text` as it is. Use it on a player's name, or any other text that goes into markup.
[[nodiscard]] std::string escape_text_markup(std::string_view text);

}  // namespace kitloft
