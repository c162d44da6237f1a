#include "json/small_file.hpp"

#include <optional>

#include "json/comments.hpp"
#include "json/parse.hpp"

namespace kitloft::detail {

Result<void> check_small_file_size(std::size_t size_bytes, std::string_view what) {
    constexpr std::size_t most_bytes = std::size_t{256} << 10U;
    if (size_bytes <= most_bytes) return {};
    return Error{"it has " + std::to_string(size_bytes) + " bytes, and the limit for " + std::string{what} + " is " +
                     std::to_string(most_bytes) + ". Check that it is the right file.",
                 ErrorCode::over_limit};
}

Result<Node> parse_small_json_file(std::string_view text) {
    const std::optional<std::string> uncommented = without_comments(text);
    Node top;
    const Result<void> parsed =
        parse_json(uncommented ? *uncommented : text, top, {.max_depth = 16, .integers_as_numbers = true});
    if (!parsed) return parsed.error();
    return top;
}

std::string short_number(double value) {
    std::string text = std::to_string(value);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

}  // namespace kitloft::detail
