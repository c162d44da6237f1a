#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

/// `start` is the left of a left-to-right paragraph and the right of a right-to-left one, and `end` is the other side.
/// `justify` stretches the spaces of wrapped lines to fill the width, and leaves a paragraph's last line at its start.
enum class TextAlign { left, center, right, justify, start, end };

/// The direction of a paragraph, which orders its left-to-right and right-to-left parts. `automatic` takes that of the
/// paragraph's first letter, or left to right if it has none.
enum class BaseDirection { automatic, left_to_right, right_to_left };

/// A BCP 47 language tag, such as "ja" or "zh-Hant", held by value. Only its first 15 bytes are kept.
class TextLanguage {
public:
    constexpr TextLanguage() noexcept = default;
    constexpr TextLanguage(std::string_view tag) noexcept {
        for (std::size_t at = 0; at < tag.size() && at + 1 < tag_.size() && tag[at] != '\0'; ++at) tag_[at] = tag[at];
    }
    constexpr TextLanguage(const char* tag) noexcept : TextLanguage(std::string_view{tag}) {}
    TextLanguage(const std::string& tag) noexcept : TextLanguage(std::string_view{tag}) {}

    /// Null-terminated, and valid while this is.
    [[nodiscard]] constexpr std::string_view tag() const noexcept { return tag_.data(); }

    friend bool operator==(const TextLanguage&, const TextLanguage&) = default;

private:
    std::array<char, 16> tag_{};
};

struct TextFormat {
    /// Word wrap: lines break where Unicode allows, to fit this many pixels, and a longer word is split. A paragraph
    /// of only ASCII breaks after spaces and hyphens. 0 breaks only at newlines.
    float wrap_width = 0;
    TextAlign align = TextAlign::left;  ///< Within `wrap_width`, or within the widest line when that is 0.
    float line_spacing = 1;             ///< Times the font's line height.
    /// Pixels added between characters, except within the words of scripts whose letters connect, such as Arabic.
    /// Other than 0, it turns optional ligatures off.
    float letter_spacing = 0;
    bool kerning = true;
    BaseDirection direction = BaseDirection::automatic;
    /// Picks the font's forms for a language, such as the Japanese or Chinese shape of a character, and its line
    /// breaks around quotation marks. Empty is the font's default, whatever the system's locale.
    TextLanguage language{};

    friend bool operator==(const TextFormat&, const TextFormat&) = default;
};

/// Colours a range of a text, or shows an inline icon in its place. Spans may come in any order, and overlap: the last
/// one's colour shows. What lies past the text's end is ignored.
struct StyledSpan {
    std::size_t begin = 0;  ///< In bytes.
    std::size_t end = 0;    ///< One past its last byte.
    /// Replaces the text's colour, except that the two alphas multiply. It does not affect shaping, so a ligature has
    /// the colour of its first character. An icon is tinted by its own span's colour, and takes only the alpha of a
    /// colour that it lies in.
    std::optional<Color> color{};
    /// Drawn in place of the whole range, which must not be empty, as one character that is centred on the line's
    /// height. It does not make the line higher. An icon that starts inside another is ignored.
    Handle<Image> icon{};
    Rect source{};  ///< The icon's part of the image; `Rect{}` is all of it.
    /// The icon's size in the text. A side of 0 keeps the aspect ratio, and with both 0 it has the source's size.
    /// A source whose size is not known, as while it loads, is taken as a square of the font's size.
    glm::vec2 size{0, 0};

    friend bool operator==(const StyledSpan&, const StyledSpan&) = default;
};

struct PlacedGlyph {
    GlyphId glyph = 0;
    /// The pen, on the baseline, from the text's top left corner. The bitmap goes at `x + left`, `y + top`.
    /// Marks and connected letters may lie between pixels.
    float x = 0;
    float y = 0;
    /// Where its cluster starts in the text, in bytes. A cluster is a character with its marks, or a ligature.
    std::size_t offset = 0;
    std::optional<Color> color{};  ///< That of its `StyledSpan`, if it is in one.
};

struct PlacedIcon {
    std::size_t span = 0;    ///< Indexes the spans that were laid out.
    Rect area{};             ///< From the text's top left corner.
    std::size_t offset = 0;  ///< Where it starts in the text, in bytes.
    Color tint{};            ///< Its own span's colour or white, times the alpha of the colour that it lies in.
};

struct TextLayout {
    /// In reading order, so right-to-left glyphs have falling `x`. Spaces, line breaks and invisible characters have
    /// none.
    std::vector<PlacedGlyph> glyphs{};
    glm::vec2 size{0, 0};             ///< The widest line, without spaces at its end, by the height of all lines.
    int lines = 0;                    ///< 0 for empty text.
    std::vector<PlacedIcon> icons{};  ///< In reading order.
    bool right_to_left = false;       ///< The direction of the first paragraph.
};

/// Lays out UTF-8 text: shapes it, orders its left-to-right and right-to-left parts, and breaks it into lines, as far
/// as Kitloft was built with HarfBuzz, FriBidi and libunibreak. LF, CRLF, U+2028 and U+2029 start a paragraph, and a
/// tab goes to the next multiple of four spaces. Bytes that are not UTF-8 show as U+FFFD.
/// Linear in the text's length. Any thread may call it.
[[nodiscard]] TextLayout layout_text(const Font& font, std::string_view text, const TextFormat& format = {});

/// The same, reusing the memory of `out`.
void layout_text(const Font& font, std::string_view text, const TextFormat& format, TextLayout& out);

/// The same with colours and icons. It reads the icons' sizes, so do not call it during `Assets::update`.
[[nodiscard]] TextLayout layout_text(const Font& font, std::string_view text, const TextFormat& format,
                                     std::span<const StyledSpan> spans);
void layout_text(const Font& font, std::string_view text, const TextFormat& format, std::span<const StyledSpan> spans,
                 TextLayout& out);

/// Returns the `size` that `layout_text` would give.
[[nodiscard]] glm::vec2 measure_text(const Font& font, std::string_view text, const TextFormat& format = {});
[[nodiscard]] glm::vec2 measure_text(const Font& font, std::string_view text, const TextFormat& format,
                                     std::span<const StyledSpan> spans);

}  // namespace kitloft
