#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/utf8.hpp"
#include "pack/zip_directory.hpp"

namespace support {

inline kitloft::Result<kitloft::detail::ZipDirectory> zip_directory_of(std::string_view archive) {
    return kitloft::detail::read_zip_directory(archive.size(), [&](std::uint64_t offset, std::span<std::byte> into) {
        return archive.copy(reinterpret_cast<char*>(into.data()), into.size(), static_cast<std::size_t>(offset));
    });
}

/// Nothing if the list of entries is refused; otherwise the first promise that it breaks, or empty text.
inline std::optional<std::string> zip_fault(std::string_view archive) {
    const auto directory = zip_directory_of(archive);
    if (!directory) return std::nullopt;
    if (directory->entries.size() > archive.size() / 46) return "more entries than the archive can hold";
    for (const kitloft::detail::ZipEntry& entry : directory->entries) {
        if (entry.name.find('\0') != std::string::npos) return "a name has a zero in it";
        // One that only has the shape of UTF-8 is kept as it was written, with spaces for zeros.
        const auto same = [](char written, char kept) { return (written == '\0' ? ' ' : written) == kept; };
        if (!kitloft::detail::is_valid_utf8(entry.name) && std::ranges::search(archive, entry.name, same).empty()) {
            return "a name was converted, and not to UTF-8";
        }
    }
    return "";
}

}  // namespace support
