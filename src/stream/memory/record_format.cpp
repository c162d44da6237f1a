#include "stream/memory/record_format.hpp"

#include <array>
#include <charconv>
#include <memory>

#include "reflect/json_values.hpp"

namespace kitloft::detail {

std::string key_text(EntityKey key) {
    std::array<char, 17> text{'#'};
    return {text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), key, 16).ptr};
}

void append_key(EntityKey key, std::string& out) {
    out.append(1, '"').append(key_text(key)) += '"';
}

std::optional<EntityKey> parse_key(std::string_view text) noexcept {
    if (!text.starts_with('#')) return std::nullopt;
    EntityKey key = 0;
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()) + 1, end, key, 16);
    return error == std::errc{} && stop == end ? std::optional{key} : std::nullopt;
}

void append_position(glm::vec3 position, std::string& out) {
    ValueTypes types;
    write_json(ValueAccess::refer(value_type<glm::vec3>(types), &position), out, {});
}

Result<glm::vec3> read_position(const Node& from) {
    ValueTypes types;
    glm::vec3 position{0};
    const Result<void> read = read_json(from, ValueAccess::refer(value_type<glm::vec3>(types), &position), {});
    if (!read) return read.error();
    return position;
}

}  // namespace kitloft::detail
