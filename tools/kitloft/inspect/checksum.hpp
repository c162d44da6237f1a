#pragma once

#include <bit>
#include <span>
#include <string>
#include <vector>

#include <zlib.h>

namespace kitloft::tool {

/// zlib's CRC-32.
class Checksum {
public:
    /// Adds values as little-endian words of `word_bytes` each.
    template <class T>
    Checksum& add(const std::vector<T>& values, std::size_t word_bytes = sizeof(T)) {
        std::span<const std::byte> bytes = std::as_bytes(std::span{values});
        std::vector<std::byte> swapped;
        if (std::endian::native == std::endian::big) {
            for (std::size_t i = 0; i < bytes.size(); ++i) swapped.push_back(bytes[i ^ (word_bytes - 1)]);
            bytes = swapped;
        }
        // Given a null pointer, zlib would start over.
        if (!bytes.empty()) crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        return *this;
    }

    [[nodiscard]] std::string text() const {
        std::string digits;
        for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[crc_ >> shift & 15U];
        return digits;
    }

private:
    uLong crc_ = 0;
};

}  // namespace kitloft::tool
