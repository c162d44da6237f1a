#pragma once

// What the writer and the reader of a `RegionRecord` agree on. docs/streaming.md has the format.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "json/node.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {

inline constexpr int record_format = 1;

/// Appends a key as a record has it: in quotes, "#" and hexadecimal digits. An entity's id never starts so.
void append_key(EntityKey key, std::string& out);
[[nodiscard]] std::string key_text(EntityKey key);
[[nodiscard]] std::optional<EntityKey> parse_key(std::string_view text) noexcept;

void append_position(glm::vec3 position, std::string& out);
[[nodiscard]] Result<glm::vec3> read_position(const Node& from);

}  // namespace kitloft::detail
