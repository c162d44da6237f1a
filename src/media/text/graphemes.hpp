#pragma once

namespace kitloft::detail {

/// Finds extended grapheme clusters by the rules of UAX #29, which libunibreak has only from version 4.
class GraphemeScanner {
public:
    /// Give it each character in turn. The first starts a grapheme.
    [[nodiscard]] bool starts_grapheme(char32_t code_point) noexcept;

    /// Whether a grapheme starts between two characters, whatever comes before them.
    [[nodiscard]] static bool always_breaks(char32_t before, char32_t after) noexcept;

private:
    enum class Kind {
        other,
        carriage_return,
        line_feed,
        control,
        extend,
        joiner,
        virama,
        spacing_mark,
        prepend,
        consonant,
        pictograph,
        flag_letter,
        hangul_l,
        hangul_v,
        hangul_t,
        hangul_lv,
        hangul_lvt,
    };

    [[nodiscard]] static Kind kind_of(char32_t code_point) noexcept;
    [[nodiscard]] static Kind hangul_kind_of(char32_t code_point) noexcept;
    [[nodiscard]] static bool extends(Kind kind) noexcept;
    [[nodiscard]] bool joins(Kind next) const noexcept;

    Kind last_ = Kind::control;
    Kind base_ = Kind::control;  ///< The last that did not extend another.
    bool after_virama_ = false;  ///< Since `base_`.
    bool half_a_flag_ = false;
};

}  // namespace kitloft::detail
