#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft {

/// A language's rule for which form of a text goes with a number, as in gettext's `Plural-Forms` header.
class PluralForms {
public:
    /// The rule of English: form 0 for one, and form 1 for every other number.
    PluralForms() = default;

    /// Reads a rule such as "nplurals=2; plural=n > 1;". It may have 4096 bytes, 32 forms and 64 levels of nesting.
    /// Fails too if some number up to 1000 makes it divide by zero or choose a form that it does not have.
    [[nodiscard]] static Result<PluralForms> parse(std::string_view rule);

    /// How many forms there are; at least 1.
    [[nodiscard]] std::size_t count() const noexcept { return count_; }

    /// Always less than `count()`: 0 where the rule divides by zero or chooses no form.
    [[nodiscard]] std::size_t form_for(std::uint64_t number) const noexcept;

private:
    class Parser;
    enum class Operator : std::uint8_t;

    /// Its operands are indices of earlier terms.
    struct Term {
        Operator op;
        std::uint16_t first;
        std::uint16_t second;
        std::uint16_t third;
        std::uint64_t constant;
    };

    [[nodiscard]] std::uint64_t evaluate(const Term& term, std::uint64_t n, bool& divided_by_zero) const noexcept;

    std::size_t count_ = 2;
    std::vector<Term> terms_;  // The last is the whole expression. Empty for English.
};

}  // namespace kitloft
