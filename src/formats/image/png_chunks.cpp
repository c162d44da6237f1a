#include "formats/image/png_chunks.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "formats/errors.hpp"

#if KITLOFT_HAS_DEFLATE
#include <libdeflate.h>
#elif KITLOFT_HAS_ZLIB
#include <zlib.h>
#endif

namespace kitloft::detail {
namespace {

constexpr std::string_view png_end{"\0\0\0\0IEND\xAE\x42\x60\x82", png_frame_bytes};

std::string png_bytes(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

/// Sorts the chunks after the header into those that are kept, and the rest.
struct PngSorter {
    ImageDecoding* decoding;
    PngChunk palette{};
    PngChunk alpha{};
    std::vector<std::string_view> pixels{};

    Result<void> take(const PngChunk& chunk) {
        const std::string_view type = chunk.type();
        bool in_order = true;
        if (type == "IDAT") {
            in_order = pixels.empty() || pixels.back().data() + pixels.back().size() == chunk.whole.data();
            pixels.push_back(chunk.whole);
        } else if (type == "PLTE") {
            in_order = pixels.empty() && alpha.whole.empty() && palette.whole.empty();
            if (pixels.empty() || palette.whole.empty()) palette = chunk;
        } else if (type[0] <= 'Z' && pixels.empty()) {
            return broken_file("PNG", "it has the unknown critical chunk " + std::string{type});
        } else {
            if (!chunk.is_intact()) decoding->forgive("its " + std::string{type} + " chunk has a wrong checksum");
            if (type == "tRNS") in_order = pixels.empty() && alpha.whole.empty();
            if (type == "tRNS" && alpha.whole.empty()) alpha = chunk;
        }
        if (!in_order) decoding->forgive("its " + std::string{type} + " chunk is out of order");
        return {};
    }

    /// PLTE and tRNS, cut to the entries that a pixel can name.
    [[nodiscard]] std::string color_chunks(const PngChunk& header) const {
        const std::uint32_t depth = little_endian_at(header.data(), 8, 1);
        const bool indexed = little_endian_at(header.data(), 9, 1) == 3;
        if (!indexed) return alpha.whole.empty() ? "" : alpha.rewritten(SIZE_MAX);
        if (palette.whole.empty() || !palette.is_intact()) return std::string{palette.whole};

        const std::size_t colors = std::min(palette.data().size() / 3, std::size_t{1} << std::min(depth, 8U));
        if (palette.data().size() > 3 * colors) decoding->forgive("its PLTE chunk is too long");
        if (alpha.whole.empty()) return palette.rewritten(3 * colors);
        if (alpha.data().size() > colors) decoding->forgive("its tRNS chunk is longer than its palette");
        return palette.rewritten(3 * colors) + alpha.rewritten(colors);
    }
};

}  // namespace

std::uint32_t png_number(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

std::optional<PngChunk> first_png_chunk(std::string_view rest) {
    const auto is_letter = [](char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); };
    if (rest.size() < png_frame_bytes || png_number(rest) > rest.size() - png_frame_bytes) return std::nullopt;
    const PngChunk chunk{rest.substr(0, png_frame_bytes + png_number(rest))};
    return std::ranges::all_of(chunk.type(), is_letter) ? std::optional{chunk} : std::nullopt;
}

std::uint32_t PngChunk::checksum() const {
#if KITLOFT_HAS_DEFLATE
    return libdeflate_crc32(0, &whole[4], whole.size() - 8);
#elif KITLOFT_HAS_ZLIB
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(&whole[4]), whole.size() - 8));
#else
    return stated_checksum();
#endif
}

std::string PngChunk::rewritten(std::size_t most_bytes) const {
    const std::string_view kept = data().substr(0, most_bytes);
    std::string made = png_bytes(kept.size()).append(type()).append(kept) + png_bytes(stated_checksum());
    return made.replace(made.size() - 4, 4, png_bytes(PngChunk{made}.checksum()));
}

Result<PngChunks> PngChunks::pick(std::string_view file, ImageDecoding& decoding) {
    if (file.size() >= png_signature_bytes && !file.starts_with("\x89PNG\r\n\x1A\n")) {
        return broken_file("PNG", "its signature is damaged, as by a conversion of line ends");
    }
    std::string_view rest = file.substr(std::min(png_signature_bytes, file.size()));
    const std::optional<PngChunk> header = first_png_chunk(rest);
    if (!header) return broken_file("PNG", cut_short);
    rest.remove_prefix(header->whole.size());

    PngSorter sorter{&decoding};
    bool ended = false;
    while (const std::optional<PngChunk> chunk = ended ? std::nullopt : first_png_chunk(rest)) {
        ended = chunk->type() == "IEND";
        if (ended && sorter.pixels.empty()) return broken_file("PNG", "it has no pixels");
        if (const Result<void> taken = sorter.take(*chunk); !taken) return taken.error();
        rest.remove_prefix(chunk->whole.size());
    }
    // If the file stops between two IDAT chunks, the decoder runs out of rows.
    if (sorter.pixels.empty()) return broken_file("PNG", cut_short);
    if (!ended) decoding.forgive("its end marker (IEND) is missing");
    if (ended && !rest.empty()) decoding.forgive("it has " + std::to_string(rest.size()) + " bytes after its end");

    PngChunks picked;
    picked.start_ =
        std::string{file.substr(0, png_signature_bytes + header->whole.size())} + sorter.color_chunks(*header);
    picked.pieces_ = std::move(sorter.pixels);
    picked.pieces_.push_back(png_end);
    return picked;
}

bool PngChunks::read(std::span<char> into) noexcept {
    if (!std::exchange(begun_, true)) unread_ = start_;
    while (!into.empty()) {
        if (unread_.empty() && next_piece_ == pieces_.size()) return false;
        if (unread_.empty()) unread_ = pieces_[next_piece_++];
        const std::size_t count = std::min(into.size(), unread_.size());
        std::copy_n(unread_.begin(), count, into.begin());
        unread_.remove_prefix(count);
        into = into.subspan(count);
    }
    return true;
}

}  // namespace kitloft::detail
