#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kitloft/media/translate.hpp>

namespace kitloft::detail {

/// The placeholder that `translate_plural` fills by itself.
inline constexpr std::string_view count_placeholder = "count";

/// The names of the text's placeholders: sorted, each once, and as views of the text.
[[nodiscard]] std::vector<std::string_view> placeholder_names(std::string_view text);

/// As `translate` describes. Of two values with one name, the first is used.
[[nodiscard]] std::string fill_placeholders(std::string_view text, const std::vector<PlaceholderValue>& values,
                                            bool right_to_left);

}  // namespace kitloft::detail
