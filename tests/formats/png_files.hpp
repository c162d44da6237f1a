#pragma once

// Writes PNG files, chunk by chunk.

#include <cstdint>
#include <string>

#include <gtest/gtest.h>
#include <zlib.h>

namespace kitloft::test::pictures {

inline std::string zlib_of(const std::string& bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    EXPECT_EQ(compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                       static_cast<uLong>(bytes.size())),
              Z_OK);
    return packed.substr(0, size);
}

inline std::string big_endian(std::uint64_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

inline std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

struct PngHeader {
    unsigned width;
    unsigned height;
    char depth;
    char color_type;
    char interlaced = 0;
};

inline std::string png_file(const PngHeader& header, const std::string& rows, const std::string& other_chunks = {}) {
    const std::string rest{header.depth, header.color_type, 0, 0, header.interlaced};
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", big_endian(header.width) + big_endian(header.height) + rest) +
           other_chunks + chunk("IDAT", zlib_of(rows)) + chunk("IEND", "");
}

}  // namespace kitloft::test::pictures
