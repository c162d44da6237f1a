#include <algorithm>
#include <cstdlib>
#include <string>

#include "formats/bytes.hpp"
#include "formats/errors.hpp"
#include "formats/font/bmfont.hpp"

namespace kitloft::detail {
namespace {

/// The fields of one block or record. Those past its end are 0.
struct BmRecord {
    std::string_view bytes;

    [[nodiscard]] int byte(std::size_t at) const { return static_cast<int>(little_endian_at(bytes, at, 1)); }
    [[nodiscard]] int count(std::size_t at) const { return static_cast<int>(little_endian_at(bytes, at, 2)); }
    [[nodiscard]] float distance(std::size_t at) const { return static_cast<std::int16_t>(count(at)); }
    [[nodiscard]] std::uint32_t id(std::size_t at) const { return little_endian_at(bytes, at, 4); }
    /// BMFont numbers the bits of a byte from the highest, and some other tools from the lowest.
    [[nodiscard]] bool flag(std::size_t at, int bit) const { return (byte(at) & (1 << bit | 0x80 >> bit)) != 0; }
    [[nodiscard]] BmChannel channel(std::size_t at) const { return static_cast<BmChannel>(std::min(byte(at), 4)); }
};

enum BmBlockType { info_block = 1, common_block, pages_block, chars_block, kernings_block };

constexpr std::size_t bm_char_bytes = 20;
constexpr std::size_t bm_kerning_bytes = 10;

/// False if the block has a size that its type cannot have.
bool read_bmfont_block(int type, std::string_view data, BmFont& font) {
    const BmRecord block{data};
    switch (type) {
        case info_block:
            font.size = std::abs(block.distance(0));
            font.has_code_page = !block.flag(2, 1) && block.byte(3) != 0;
            font.has_outline = block.byte(13) != 0;
            return data.size() >= 14;
        case common_block:
            font.line_height = static_cast<float>(block.count(0));
            font.base = block.distance(2);
            font.packed = block.flag(10, 7);
            font.alpha = block.channel(11);
            font.rgb = {block.channel(12), block.channel(13), block.channel(14)};
            return data.size() >= 10;
        case pages_block:
            // A glyph's page is one byte.
            while (!data.empty() && font.pages.size() <= UINT8_MAX) {
                const std::string_view name = data.substr(0, data.find('\0'));
                if (!name.empty()) font.pages.emplace(static_cast<int>(font.pages.size()), name);
                data.remove_prefix(std::min(name.size() + 1, data.size()));
            }
            return true;
        case chars_block:
            for (; data.size() >= bm_char_bytes; data.remove_prefix(bm_char_bytes)) {
                const BmRecord glyph{data};
                font.chars.push_back({glyph.id(0), glyph.count(4), glyph.count(6), glyph.count(8), glyph.count(10),
                                      glyph.distance(12), glyph.distance(14), glyph.distance(16), glyph.byte(18),
                                      glyph.byte(19)});
            }
            return data.empty();
        default:
            for (; data.size() >= bm_kerning_bytes; data.remove_prefix(bm_kerning_bytes)) {
                const BmRecord pair{data};
                font.kernings.push_back({pair.id(0), pair.id(4), pair.distance(8)});
            }
            return data.empty();
    }
}

}  // namespace

Result<BmFont> read_binary_bmfont(std::string_view file) {
    constexpr std::size_t block_header_bytes = 5;
    const auto broken = [](std::string_view cause) { return broken_file("a BMFont", cause); };
    if (file.size() < 4) return broken(cut_short);
    if (const int version = BmRecord{file}.byte(3); version != 3) {
        return Error{"this is version " + std::to_string(version) +
                         " of BMFont's binary encoding, and only version 3 is read. Export it again, or as text.",
                     ErrorCode::unsupported};
    }
    BmFont font{.encoding = "binary"};
    bool has_common = false;
    for (std::string_view rest = file.substr(4); !rest.empty();) {
        const int type = BmRecord{rest}.byte(0);
        const std::size_t size = little_endian_at(rest, 1, 4);
        if (type == 0 || rest.size() < block_header_bytes || size > rest.size() - block_header_bytes) {
            return broken(cut_short);
        }
        // Blocks of later types are other tools' extensions.
        if (type <= kernings_block && !read_bmfont_block(type, rest.substr(block_header_bytes, size), font)) {
            return broken("its block of type " + std::to_string(type) + " has the wrong size");
        }
        has_common = has_common || type == common_block;
        rest.remove_prefix(block_header_bytes + size);
    }
    if (!has_common) return broken("it has no common block");
    return font;
}

}  // namespace kitloft::detail
