#include "mesh/parse_float.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include <kitloft/core/detail/compiler.hpp>

namespace kitloft::detail {
namespace {

bool take_prefix(std::string_view& text, char letter) noexcept {
    if (!text.starts_with(letter)) return false;
    text.remove_prefix(1);
    return true;
}

/// Also appends the digits to `value`, which wraps if there are many.
std::string_view take_digits(std::string_view& text, std::uint64_t& value) noexcept {
    std::size_t count = 0;
    for (; count < text.size() && text[count] >= '0' && text[count] <= '9'; ++count) {
        value = value * 10 + static_cast<unsigned>(text[count] - '0');
    }
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

std::size_t leading_zeros(std::string_view digits) noexcept {
    return std::min(digits.find_first_not_of('0'), digits.size());
}

constexpr std::array exact_powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
constexpr std::int64_t most_exact = exact_powers.size() - 1;

/// Computes `mantissa` times ten to the `exponent` as a double, which is out by a few units in its last place. That
/// rounds to the right float unless it is nearly halfway between two; then, or outside the normal floats, this gives
/// up.
std::optional<float> through_double(std::uint64_t mantissa, std::int64_t exponent) noexcept {
    if (mantissa == 0) return 0.0F;
    if (exponent < -2 * most_exact || exponent > most_exact) return std::nullopt;
    auto value = static_cast<double>(mantissa);
    if (exponent < -most_exact) {
        value /= exact_powers.back();
        exponent += most_exact;
    }
    const double power = exact_powers[static_cast<std::size_t>(std::abs(exponent))];
    value = exponent < 0 ? value / power : value * power;

    // A float drops the low 29 bits of a double.
    constexpr std::int64_t halfway = 1 << 28;
    const std::int64_t dropped = std::bit_cast<std::int64_t>(value) % (2 * halfway);
    if (value < 1e-37 || value > 1e38 || std::abs(dropped - halfway) < 16) return std::nullopt;
    return static_cast<float>(value);
}

/// A number without its sign is its digits, as one whole number, times ten to the `exponent`.
struct Decimal {
    bool negative = false;
    std::string_view whole;
    std::string_view fraction;
    std::uint64_t mantissa = 0;  ///< The digits' value, if it `fits`.
    std::int64_t exponent = 0;

    [[nodiscard]] bool fits() const noexcept {
        constexpr std::size_t digits_that_fit = 19;
        if (whole.size() + fraction.size() <= digits_that_fit) return true;
        return leading_zeros(whole) == whole.size() && fraction.size() - leading_zeros(fraction) <= digits_that_fit;
    }

    /// `strtod` takes its decimal point from the locale, so it is given none: 1.5e3 becomes 15e2.
    [[nodiscard]] std::string without_point() const {
        return std::string{whole}.append(fraction).append("e").append(std::to_string(exponent));
    }

    template <class Real>
    [[nodiscard]] std::optional<Real> with_sign(Real value) const noexcept {
        return std::isfinite(value) ? std::optional{negative ? -value : value} : std::nullopt;
    }
};

KITLOFT_ALWAYS_INLINE bool read_decimal(std::string_view text, bool allows_comma, Decimal& number) noexcept {
    number.negative = take_prefix(text, '-');
    number.whole = take_digits(text, number.mantissa);
    if (take_prefix(text, '.') || (allows_comma && take_prefix(text, ','))) {
        number.fraction = take_digits(text, number.mantissa);
    }
    if (number.whole.empty() && number.fraction.empty()) return false;

    number.exponent = -std::ssize(number.fraction);
    if (take_prefix(text, 'e') || take_prefix(text, 'E')) {
        const bool downwards = !take_prefix(text, '+') && take_prefix(text, '-');
        std::uint64_t written = 0;
        const std::string_view digits = take_digits(text, written);
        if (digits.empty()) return false;
        // Twelve digits are already beyond any double, however long the mantissa is.
        if (digits.size() - leading_zeros(digits) > 12) written = 1'000'000'000'000;
        number.exponent += static_cast<std::int64_t>(written) * (downwards ? -1 : 1);
    }
    return text.empty();
}

}  // namespace

std::optional<float> parse_float(std::string_view text) {
    Decimal number;
    if (!read_decimal(text, true, number)) return std::nullopt;
    const std::optional<float> quick = number.fits() ? through_double(number.mantissa, number.exponent) : std::nullopt;
    if (quick) return number.negative ? -*quick : *quick;
    return number.with_sign(std::strtof(number.without_point().c_str(), nullptr));
}

std::optional<double> parse_double(std::string_view text) {
    Decimal number;
    if (!read_decimal(text, false, number)) return std::nullopt;
    // One operation on two exact doubles is rounded correctly.
    if (number.fits() && number.mantissa < std::uint64_t{1} << 53U && std::abs(number.exponent) <= most_exact) {
        const auto digits = static_cast<double>(number.mantissa);
        const double power = exact_powers[static_cast<std::size_t>(std::abs(number.exponent))];
        return number.with_sign(number.exponent < 0 ? digits / power : digits * power);
    }
    return number.with_sign(std::strtod(number.without_point().c_str(), nullptr));
}

}  // namespace kitloft::detail
