#include "media/text/bidi.hpp"

#include <algorithm>
#include <cstddef>

#if KITLOFT_HAS_FRIBIDI
#include <fribidi.h>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_FRIBIDI

namespace {

void simplify_bidi_types(std::span<FriBidiCharType> types) noexcept {
    constexpr std::size_t deepest_isolate = 125;
    std::size_t depth = 0;
    for (FriBidiCharType& type : types) {
        // A lone CR is ignored, and ends no paragraph.
        if (type == FRIBIDI_TYPE_BS) type = FRIBIDI_TYPE_BN;
        if (type == FRIBIDI_TYPE_PDI && depth > 0) --depth;
        if (type != FRIBIDI_TYPE_LRI && type != FRIBIDI_TYPE_RLI && type != FRIBIDI_TYPE_FSI) continue;
        // A deeper isolate has no effect, but FriBidi would still search the rest of the text for its direction.
        if (++depth > deepest_isolate) type = FRIBIDI_TYPE_LRI;
    }
}

}  // namespace

BidiLevel find_bidi_levels(std::span<const std::uint32_t> paragraph, BaseDirection direction,
                           std::vector<BidiLevel>& levels) {
    const bool leftwards = direction == BaseDirection::right_to_left;
    levels.assign(paragraph.size(), 0);
    if (paragraph.empty()) return leftwards ? 1 : 0;
    constexpr std::uint32_t first_hebrew = 0x590;
    if (!leftwards && std::ranges::max(paragraph) < first_hebrew) return 0;

    const auto length = static_cast<FriBidiStrIndex>(paragraph.size());
    std::vector<FriBidiCharType> types(paragraph.size());
    fribidi_get_bidi_types(paragraph.data(), length, types.data());
    const auto can_reorder = [](FriBidiCharType type) { return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type); };
    if (!leftwards && std::ranges::none_of(types, can_reorder)) return 0;
    simplify_bidi_types(types);
    std::vector<FriBidiBracketType> brackets(paragraph.size());
    fribidi_get_bracket_types(paragraph.data(), length, types.data(), brackets.data());

    FriBidiParType base = FRIBIDI_PAR_ON;
    if (direction != BaseDirection::automatic) base = leftwards ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &base, levels.data()) == 0) {
        std::ranges::fill(levels, 0);  // It ran out of memory.
        return 0;
    }
    return FRIBIDI_IS_RTL(base) ? 1 : 0;
}

char32_t mirrored_character(char32_t code_point) noexcept {
    FriBidiChar mirror = 0;
    return fribidi_get_mirror_char(code_point, &mirror) != 0 ? mirror : code_point;
}

#else

BidiLevel find_bidi_levels(std::span<const std::uint32_t> paragraph, BaseDirection /*direction*/,
                           std::vector<BidiLevel>& levels) {
    levels.assign(paragraph.size(), 0);
    return 0;
}

char32_t mirrored_character(char32_t code_point) noexcept {
    return code_point;
}

#endif

}  // namespace kitloft::detail
