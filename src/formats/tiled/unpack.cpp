#include "formats/tiled/unpack.hpp"

#include <array>
#include <climits>
#include <cstdint>

#include "formats/errors.hpp"

#if KITLOFT_HAS_ZLIB
#include <zlib.h>
#endif
#if KITLOFT_HAS_ZSTD
#include <zstd.h>
#endif

namespace kitloft::detail {
namespace {

constexpr std::uint8_t base64_blank = 64;
constexpr std::uint8_t not_base64 = 65;

constexpr auto base64_values = [] {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(not_base64);
    for (std::size_t i = 0; i < digits.size(); ++i) values[digits[i]] = static_cast<std::uint8_t>(i);
    for (const char blank : std::string_view{" \t\r\n="}) values[blank] = base64_blank;
    return values;
}();

[[maybe_unused]] Error does_not_unpack(std::string_view format, std::size_t bytes) {
    return {"the " + std::string{format} + " data is broken, or is not the " + std::to_string(bytes) +
            " bytes that the width and height call for. Save the map again."};
}

}  // namespace

Result<std::vector<std::byte>> decode_base64(std::string_view text) {
    std::vector<std::byte> bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char digit : text) {
        const std::uint8_t value = base64_values[static_cast<unsigned char>(digit)];
        if (value == not_base64)
            return Error{"the data is not base64, as its encoding says it is. Save the file again."};
        if (value == base64_blank) continue;
        bits = bits << 6U | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> count));
        }
    }
    return bytes;
}

Result<void> unpack_zlib([[maybe_unused]] std::span<const std::byte> packed,
                         [[maybe_unused]] std::span<std::byte> out) {
#if KITLOFT_HAS_ZLIB
    z_stream stream{};
    constexpr int either_header = MAX_WBITS + 32;
    if (packed.size() > UINT_MAX || out.size() > UINT_MAX || inflateInit2(&stream, either_header) != Z_OK) {
        return Error{"the layer is too large for zlib. Split it, or save it with zstd.", ErrorCode::over_limit};
    }
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    if (!whole) return does_not_unpack("zlib or gzip", out.size());
    return {};
#else
    return missing_library("reading layers compressed with zlib or gzip", "zlib");
#endif
}

Result<void> unpack_zstd([[maybe_unused]] std::span<const std::byte> packed,
                         [[maybe_unused]] std::span<std::byte> out) {
#if KITLOFT_HAS_ZSTD
    if (ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) != out.size()) {
        return does_not_unpack("zstd", out.size());
    }
    return {};
#else
    return missing_library("reading layers compressed with Zstandard", "zstd");
#endif
}

}  // namespace kitloft::detail
