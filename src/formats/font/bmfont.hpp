#pragma once

// What a BMFont file says, in any of its encodings. Distances are in pixels of its pages.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

struct Node;
class Fields;

inline constexpr std::string_view bmfont_description = "a BMFont in text, XML, JSON or binary";

/// The id of the glyph that stands for every character that the font lacks. Text and XML spell it -1.
inline constexpr std::uint32_t bmfont_fallback_id = UINT32_MAX;

struct BmChar {
    std::uint32_t id = 0;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    float x_offset = 0;
    float y_offset = 0;  ///< From the top of the line.
    float advance = 0;
    int page = 0;
    int channels = 0;  ///< Bits: blue, green, red and alpha, from the lowest.
};

struct BmKerning {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    float amount = 0;
};

/// What one channel of the pages holds, by the file's own numbers.
enum class BmChannel { glyph, outline, glyph_and_outline, zero, one };

enum class DistanceField { none, single_channel, multi_channel };

struct BmFont {
    std::string_view encoding{};  ///< "text", "xml", "json" or "binary".
    float size = 0;               ///< Never negative, and 0 if the file does not say.
    float line_height = 0;
    float base = 0;  ///< From the top of the line down to the baseline.
    bool has_outline = false;
    bool has_code_page = false;  ///< Its ids are those of a Windows code page other than Western.
    bool packed = false;         ///< Each channel of a page holds other glyphs.
    BmChannel alpha{};
    std::array<BmChannel, 3> rgb{};
    DistanceField field{};
    float distance_range = 0;  ///< The width of the band that a distance field's levels span.
    std::map<int, std::string> pages{};
    std::vector<BmChar> chars{};
    std::vector<BmKerning> kernings{};
    std::vector<Error> warnings{};
};

/// By its contents alone, however damaged the rest of them is.
[[nodiscard]] bool looks_like_bmfont(const AssetFile& file);
/// Whether a font file is for `read_bmfont`, and not for FreeType.
[[nodiscard]] bool is_bmfont(const AssetFile& file);
/// Whether an XML or JSON document is a BMFont.
[[nodiscard]] bool is_bmfont(const Node& root);

/// Reads no page. The font has at least one glyph, and each that has pixels is on a page that it names.
[[nodiscard]] Result<BmFont> read_bmfont(const AssetFile& in, const FormatLimits& limits);

[[nodiscard]] Result<BmFont> read_binary_bmfont(std::string_view file);
[[nodiscard]] Result<BmFont> read_text_bmfont(const AssetFile& in);
/// Adds a line of text, an XML element or a JSON object to the font. A tag that it does not know is passed over.
void read_bmfont_record(std::string_view tag, const Fields& record, BmFont& font);

}  // namespace kitloft::detail
