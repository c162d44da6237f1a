#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/properties.hpp>

#include "formats/ase/cursor.hpp"

namespace kitloft::detail::ase {

struct UserData {
    std::string text{};
    std::optional<Color> color{};
    Properties properties{};

    [[nodiscard]] bool empty() const noexcept { return text.empty() && !color && properties.items.empty(); }
};

/// Reads one file's user data, and keeps what that takes within `FormatLimits::map_expansion_bytes`.
class UserDataReader {
public:
    explicit UserDataReader(const FormatLimits& limits) : limits_(limits), bytes_left_(limits.map_expansion_bytes) {}

    /// Reads an External Files chunk, for the names under which extensions keep their properties.
    void read_extension_names(Cursor& in);

    /// Reads a User Data chunk. One that is cut short shows in `in`.
    Result<UserData> read(Cursor& in);

    /// Call it before allocating.
    Result<void> reserve(std::uint64_t bytes);

private:
    Result<void> read_members(Cursor& in, bool named, Properties& members, int depth);
    Result<void> read_value(Cursor& in, unsigned type_number, Property& property, int depth);
    Result<void> read_maps(Cursor& in, Properties& properties);

    const FormatLimits& limits_;
    std::uint64_t bytes_left_;
    std::map<std::uint32_t, std::string_view> extension_names_;
};

}  // namespace kitloft::detail::ase
