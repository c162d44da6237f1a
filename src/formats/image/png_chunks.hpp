#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/image/decode.hpp"

namespace kitloft::detail {

inline constexpr std::size_t png_signature_bytes = 8;
inline constexpr std::size_t png_frame_bytes = 12;  ///< A chunk's length, type and checksum.

/// The number in the first four bytes, or in all if there are fewer, highest first.
[[nodiscard]] std::uint32_t png_number(std::string_view bytes);

struct PngChunk {
    std::string_view whole;  ///< Empty if there is no such chunk.

    [[nodiscard]] std::string_view type() const { return whole.substr(4, 4); }
    [[nodiscard]] std::string_view data() const { return whole.substr(8, whole.size() - png_frame_bytes); }
    [[nodiscard]] std::uint32_t stated_checksum() const { return png_number(whole.substr(whole.size() - 4)); }
    [[nodiscard]] bool is_intact() const { return checksum() == stated_checksum(); }

    /// Without libdeflate or zlib, every chunk is taken at its word.
    [[nodiscard]] std::uint32_t checksum() const;
    /// With at most that much of its data, and the right checksum.
    [[nodiscard]] std::string rewritten(std::size_t most_bytes) const;
};

/// Nothing unless `rest` begins with a whole chunk.
[[nodiscard]] std::optional<PngChunk> first_png_chunk(std::string_view rest);

/// The chunks of a PNG file that its pixels depend on, as a stream that is a well-formed file. The decoder then never
/// sees metadata, which could be broken or unpack to any size, nor a missing end. It refers to the file's bytes.
class PngChunks {
public:
    /// Refuses a file that is cut before its pixels end. The decoder checks the critical chunks' checksums.
    [[nodiscard]] static Result<PngChunks> pick(std::string_view file, ImageDecoding& decoding);

    /// Fills `into` with the next bytes. False if there are too few.
    [[nodiscard]] bool read(std::span<char> into) noexcept;

    /// The header, and any PLTE and tRNS.
    [[nodiscard]] std::string_view chunks_before_pixels() const {
        return std::string_view{start_}.substr(png_signature_bytes);
    }
    /// Each IDAT, whole. There is at least one.
    [[nodiscard]] std::span<const std::string_view> pixel_chunks() const {
        return {pieces_.data(), pieces_.size() - 1};
    }

private:
    std::string start_;                     ///< From the signature to the first IDAT.
    std::vector<std::string_view> pieces_;  ///< All that follows.
    std::size_t next_piece_ = 0;
    std::string_view unread_;
    bool begun_ = false;
};

}  // namespace kitloft::detail
