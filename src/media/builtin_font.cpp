#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/font.hpp>

namespace kitloft {
namespace {

struct Drawing {
    int first_row;          // Counted down from the top of a capital.
    std::string_view rows;  // With a space between them.

    [[nodiscard]] int width() const { return static_cast<int>(rows.substr(0, rows.find(' ')).size()); }
    [[nodiscard]] int height() const { return static_cast<int>(rows.size() + 1) / (width() + 1); }
};

constexpr int capital_height = 7;

// Digits share one width, so that a score does not jitter as it counts.
constexpr std::array<Drawing, 104> drawings{{
    {0, "##### #...# #...# #...# #...# #...# #####"},                // missing
    {0, "..."},                                                      // space
    {0, "# # # # # . #"},                                            // !
    {0, "#.# #.#"},                                                  // "
    {1, ".#.#. ##### .#.#. ##### .#.#."},                            // #
    {0, "..#.. .#### #.#.. .###. ..#.# ####. ..#.."},                // $
    {0, "##..# ##..# ...#. ..#.. .#... #..## #..##"},                // %
    {0, ".##.. #..#. #..#. .##.. #.#.# #..#. .##.#"},                // &
    {0, "# #"},                                                      // '
    {0, "..# .#. #.. #.. #.. .#. ..#"},                              // (
    {0, "#.. .#. ..# ..# ..# .#. #.."},                              // )
    {0, "..#.. #.#.# .###. #.#.# ..#.."},                            // *
    {1, "..#.. ..#.. ##### ..#.. ..#.."},                            // +
    {5, ".# .# #."},                                                 // ,
    {3, "####"},                                                     // -
    {6, "#"},                                                        // .
    {0, "...# ...# ..#. .##. .#.. #... #..."},                       // /
    {0, ".###. #...# #...# #.#.# #...# #...# .###."},                // 0
    {0, "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###."},                // 1
    {0, ".###. #...# ....# ..##. .#... #.... #####"},                // 2
    {0, ".###. #...# ....# ..##. ....# #...# .###."},                // 3
    {0, "#..#. #..#. #..#. #..#. ##### ...#. ...#."},                // 4
    {0, "##### #.... #.... ####. ....# ....# ####."},                // 5
    {0, ".###. #.... #.... ####. #...# #...# .###."},                // 6
    {0, "##### ....# ....# ...#. ..#.. ..#.. ..#.."},                // 7
    {0, ".###. #...# #...# .###. #...# #...# .###."},                // 8
    {0, ".###. #...# #...# .#### ....# ....# .###."},                // 9
    {2, "# . . . #"},                                                // :
    {2, ".# .. .. .# .# #."},                                        // ;
    {1, "..# .#. #.. .#. ..#"},                                      // <
    {2, "#### .... ####"},                                           // =
    {1, "#.. .#. ..# .#. #.."},                                      // >
    {0, ".###. #...# ....# ..##. ..#.. ..... ..#.."},                // ?
    {0, ".####. #....# #.##.# #.#..# #.###. #..... .####."},         // @
    {0, ".###. #...# #...# #...# ##### #...# #...#"},                // A
    {0, "####. #...# #...# ####. #...# #...# ####."},                // B
    {0, ".###. #...# #.... #.... #.... #...# .###."},                // C
    {0, "####. #...# #...# #...# #...# #...# ####."},                // D
    {0, "##### #.... #.... ####. #.... #.... #####"},                // E
    {0, "##### #.... #.... ####. #.... #.... #...."},                // F
    {0, ".#### #.... #.... #..## #...# #...# .####"},                // G
    {0, "#...# #...# #...# ##### #...# #...# #...#"},                // H
    {0, "### .#. .#. .#. .#. .#. ###"},                              // I
    {0, "..### ....# ....# ....# #...# #...# .###."},                // J
    {0, "#...# #...# #..#. ###.. #..#. #...# #...#"},                // K
    {0, "#... #... #... #... #... #... ####"},                       // L
    {0, "#.....# ##...## #.#.#.# #..#..# #.....# #.....# #.....#"},  // M
    {0, "#...# ##..# #.#.# #..## #...# #...# #...#"},                // N
    {0, ".###. #...# #...# #...# #...# #...# .###."},                // O
    {0, "####. #...# #...# #...# ####. #.... #...."},                // P
    {0, ".###. #...# #...# #...# #...# #.#.# .###. ....#"},          // Q
    {0, "####. #...# #...# #...# ####. #..#. #...#"},                // R
    {0, ".###. #...# #.... .###. ....# #...# .###."},                // S
    {0, "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#.."},                // T
    {0, "#...# #...# #...# #...# #...# #...# .###."},                // U
    {0, "#...# #...# #...# #...# .#.#. .#.#. ..#.."},                // V
    {0, "#.....# #.....# #..#..# #..#..# #..#..# #..#..# .##.##."},  // W
    {0, "#...# #...# .#.#. ..#.. .#.#. #...# #...#"},                // X
    {0, "#...# #...# #...# .###. ..#.. ..#.. ..#.."},                // Y
    {0, "##### ....# ...#. ..#.. .#... #.... #####"},                // Z
    {0, "### #.. #.. #.. #.. #.. ###"},                              // [
    {0, "#... #... .#.. .##. ..#. ...# ...#"},                       // backslash
    {0, "### ..# ..# ..# ..# ..# ###"},                              // ]
    {0, "..#.. .#.#. #...#"},                                        // ^
    {7, "#####"},                                                    // _
    {0, "#. .#"},                                                    // `
    {2, ".##. ...# .### #..# .###"},                                 // a
    {0, "#... #... ###. #..# #..# #..# ###."},                       // b
    {2, ".### #... #... #... .###"},                                 // c
    {0, "...# ...# .### #..# #..# #..# .###"},                       // d
    {2, ".##. #..# #### #... .###"},                                 // e
    {0, ".## #.. ### #.. #.. #.. #.."},                              // f
    {2, ".### #..# #..# #..# .### ...# .##."},                       // g
    {0, "#... #... ###. #..# #..# #..# #..#"},                       // h
    {0, "# . # # # # #"},                                            // i
    {0, ".# .. .# .# .# .# .# .# #."},                               // j
    {0, "#... #... #..# #.#. ##.. #.#. #..#"},                       // k
    {0, "#. #. #. #. #. #. .#"},                                     // l
    {2, "######. #..#..# #..#..# #..#..# #..#..#"},                  // m
    {2, "###. #..# #..# #..# #..#"},                                 // n
    {2, ".##. #..# #..# #..# .##."},                                 // o
    {2, "###. #..# #..# #..# ###. #... #..."},                       // p
    {2, ".### #..# #..# #..# .### ...# ...#"},                       // q
    {2, "#.# ##. #.. #.. #.."},                                      // r
    {2, ".### #... .##. ...# ###."},                                 // s
    {1, ".#. ### .#. .#. .#. ..#"},                                  // t
    {2, "#..# #..# #..# #..# .###"},                                 // u
    {2, "#...# #...# .#.#. .#.#. ..#.."},                            // v
    {2, "#...# #...# #.#.# #.#.# .#.#."},                            // w
    {2, "#..# #..# .##. #..# #..#"},                                 // x
    {2, "#..# #..# #..# #..# .### ...# .##."},                       // y
    {2, "#### ..#. .#.. #... ####"},                                 // z
    {0, "..# .#. .#. #.. .#. .#. ..#"},                              // {
    {0, "# # # # # # # #"},                                          // |
    {0, "#.. .#. .#. ..# .#. .#. #.."},                              // }
    {2, ".#... #.#.# ...#."},                                        // ~
    {2, "# . # # # # #"},                                            // Those of `other_characters`, in order.
    {2, "..#.. ..... ..#.. .##.. #.... #...# .###."},
    {0, ".#. #.# .#."},
    {0, ".###### #..#... #..#... ######. #..#... #..#... #..####"},
    {0, ".###.# #...#. #..#.# #.#..# ##...# .#...# #.###."},
    {0, ".##. #..# #.#. #..# #..# #..# #.#."},
    {2, ".##.##. ...#..# .###### #..#... .##.###"},
    {2, ".#### #..## #.#.# ##..# ####."},
}};

constexpr GlyphId first_other = 96;
constexpr std::u32string_view other_characters = U"¡¿°ÆØßæø";

// Each of these is a plain letter with a mark.
constexpr std::u32string_view marked_letters = U"ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüýÿ";
constexpr std::string_view their_letters = "AAAAAACEEEEIIIINOOOOOUUUUYaaaaaaceeeeiiiinooooouuuuyy";
constexpr std::string_view their_marks = "01234560124012430123401241012345601240124301234012414";
static_assert(marked_letters.size() == their_letters.size() && marked_letters.size() == their_marks.size());

constexpr std::array<Drawing, 7> marks{{
    {-1, "#.. .#."},      // grave
    {-1, "..# .#."},      // acute
    {-1, ".#. #.#"},      // circumflex
    {-1, ".#.# #.#."},    // tilde
    {0, "#.#"},           // diaeresis
    {-1, "### #.# ###"},  // ring
    {7, ".#. ##."},       // cedilla
}};

// Their ids follow those of the marked letters.
constexpr GlyphId first_sign = drawings.size() + marked_letters.size();
constexpr std::u32string_view sign_characters = U"‘’‚“”„–—…€";

constexpr std::array<Drawing, 10> signs{{
    {0, ".# #. ##"},                                          // ‘
    {0, "## .# #."},                                          // ’
    {5, "## .# #."},                                          // ‚
    {0, ".#..# #..#. ##.##"},                                 // “
    {0, "##.## .#..# #..#."},                                 // ”
    {5, "##.## .#..# #..#."},                                 // „
    {3, "######"},                                            // en dash
    {3, "#########"},                                         // em dash
    {6, "#.#.#"},                                             // …
    {0, "..###. .#...# ####.. .#.... ####.. .#...# ..###."},  // €
}};
static_assert(signs.size() == sign_characters.size());

/// Paints a drawing's rows, centred, with `first_row` as the row of the image at which it starts.
void paint(Image& image, const Drawing& drawing, int first_row, int rows_to_drop = 0) {
    const int width = drawing.width();
    std::string_view above;
    for (std::size_t at = 0; at < drawing.rows.size(); at += width + 1) {
        const std::string_view row = drawing.rows.substr(at, width);
        if (std::exchange(above, row) == row && rows_to_drop-- > 0) continue;
        for (int x = 0; x < width; ++x) {
            if (row[x] == '#') image.at(x + (image.width - width) / 2, first_row).a = 255;
        }
        ++first_row;
    }
}

constexpr Color no_ink{255, 255, 255, 0};

/// As high as a line. A capital gives up two rows that repeat to make room for a mark, and an "i" its dot.
GlyphBitmap marked_bitmap(Drawing letter, const Drawing& mark) {
    constexpr int small_letter_row = 2;
    if (letter.width() == 1) letter = {small_letter_row, "# # # # #"};
    const int dropped = mark.first_row < small_letter_row ? small_letter_row - letter.first_row : 0;
    Image image = Image::filled(std::max(letter.width(), mark.width()), 10, no_ink);
    paint(image, letter, 1 + letter.first_row + dropped, dropped);
    paint(image, mark, 1 + mark.first_row);
    return {std::move(image), 0, -1 - capital_height};
}

class BuiltinFace final : public FontFace {
public:
    [[nodiscard]] FontMetrics metrics() const override {
        return {.size = 10,
                .ascent = capital_height + 1,
                .descent = 2,
                .line_height = 10,
                .glyph_count = static_cast<int>(first_sign + signs.size()),
                .units_per_em = 10,
                .pixel_art = true};
    }

    [[nodiscard]] GlyphId glyph(char32_t code_point) const override {
        if (code_point >= ' ' && code_point <= '~') return code_point - ' ' + 1;
        if (const std::size_t index = other_characters.find(code_point); index < other_characters.size()) {
            return first_other + static_cast<GlyphId>(index);
        }
        if (const std::size_t index = sign_characters.find(code_point); index < sign_characters.size()) {
            return first_sign + static_cast<GlyphId>(index);
        }
        const std::size_t index = marked_letters.find(code_point);
        return index < marked_letters.size() ? static_cast<GlyphId>(drawings.size() + index) : 0;
    }

    [[nodiscard]] float advance(GlyphId id) const override {
        const Drawing* mark = mark_of(id);
        return static_cast<float>(std::max(drawing_of(id).width(), mark != nullptr ? mark->width() : 0) + 1);
    }

    [[nodiscard]] float kerning(GlyphId /*left*/, GlyphId /*right*/) const override { return 0; }

    [[nodiscard]] GlyphBitmap bitmap(GlyphId id) const override {
        if (id == glyph(' ')) return {};
        const Drawing& drawing = drawing_of(id);
        if (const Drawing* mark = mark_of(id)) return marked_bitmap(drawing, *mark);
        Image image = Image::filled(drawing.width(), drawing.height(), no_ink);
        paint(image, drawing, 0);
        return {std::move(image), 0, drawing.first_row - capital_height};
    }

private:
    static const Drawing* mark_of(GlyphId id) {
        const std::size_t index = id - drawings.size();
        return index < their_marks.size() ? &marks[their_marks[index] - '0'] : nullptr;
    }

    [[nodiscard]] const Drawing& drawing_of(GlyphId id) const {
        if (mark_of(id) != nullptr) return drawings[glyph(their_letters[id - drawings.size()])];
        if (id >= first_sign && id - first_sign < signs.size()) return signs[id - first_sign];
        return drawings[id < drawings.size() ? id : 0];
    }
};

std::shared_ptr<const FontFace> builtin_face() noexcept {
    static const BuiltinFace face;
    return {std::shared_ptr<const FontFace>{}, &face};  // Points at it without owning it.
}

}  // namespace

Font::Font() noexcept : Font(builtin_face()) {}

Font::Font(std::shared_ptr<const FontFace> face) : face_(std::move(face)) {
    if (!face_) detail::stop({"Font: the face is null. For the built-in font, write Font{}."});
    metrics_ = face_->metrics();
}

}  // namespace kitloft
