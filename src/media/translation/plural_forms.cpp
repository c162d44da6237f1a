#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include <kitloft/media/plural_forms.hpp>

#include "core/quote.hpp"

namespace kitloft {

enum class PluralForms::Operator : std::uint8_t {
    constant,
    number,
    negate,
    choose,
    either,
    both,
    equal,
    unequal,
    at_most,
    at_least,
    less,
    greater,
    add,
    subtract,
    multiply,
    divide,
    remainder,
};

/// Reads the subset of C that gettext allows, by precedence climbing. After a fault it reads nothing more.
class PluralForms::Parser {
public:
    explicit Parser(std::string_view rule) noexcept : rest_(rule) {}

    Result<PluralForms> parse() && {
        expect("nplurals");
        expect("=");
        const std::optional<std::uint64_t> count = take_number();
        if (!count) fail_for_lack_of("a number");
        expect(";");
        expect("plural");
        expect("=");
        expression(0);
        if (!take(";") && !rest_.empty()) fail_for_lack_of("an operator");
        if (fault_) return *fault_;
        if (*count == 0) return Error{"Plural-Forms has nplurals=0, but a language has at least one form."};
        if (*count > most_forms) return past("forms", most_forms);
        rule_.count_ = static_cast<std::size_t>(*count);
        return std::move(rule_);
    }

    static Error past(const std::string& what, std::size_t limit) {
        return {"Plural-Forms has more than " + std::to_string(limit) + " " + what +
                    ". Use the usual rule of the language.",
                ErrorCode::over_limit};
    }

private:
    static constexpr std::size_t most_forms = 32;
    static constexpr std::size_t most_levels = 64;

    struct Infix {
        std::string_view spelling;
        Operator op;
        int precedence;
    };

    bool take(std::string_view token) noexcept {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        if (fault_ || !rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::optional<std::uint64_t> take_number() noexcept {
        if (!take("") || rest_.empty()) return std::nullopt;
        std::uint64_t number = 0;
        const std::from_chars_result read = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        if (read.ec != std::errc{}) return std::nullopt;
        rest_.remove_prefix(static_cast<std::size_t>(read.ptr - rest_.data()));
        return number;
    }

    void fail_for_lack_of(const std::string& wanted) {
        if (fault_) return;
        fault_ =
            Error{"Plural-Forms needs " + wanted + (rest_.empty() ? " at its end" : " before ") +
                  (rest_.empty() ? "" : detail::in_quotes(rest_)) + R"(. Write it like "nplurals=2; plural=n != 1;".)"};
    }

    void expect(std::string_view token) {
        if (!take(token)) fail_for_lack_of(detail::in_quotes(token));
    }

    /// `height` is that of its highest operand. Evaluation recurses as deep as a term is high.
    std::uint16_t add(const Term& term, std::size_t height) {
        if (height >= most_levels && !fault_) fault_ = past("levels of nesting", most_levels);
        rule_.terms_.push_back(term);
        heights_.push_back(height + 1);
        return static_cast<std::uint16_t>(rule_.terms_.size() - 1);
    }

    std::uint16_t combine(Operator op, std::uint16_t first, std::uint16_t second, std::uint16_t third) {
        return add({op, first, second, third, 0}, std::max({heights_[first], heights_[second], heights_[third]}));
    }

    std::uint16_t operand(std::size_t level) {
        if (level >= most_levels && !fault_) fault_ = past("levels of nesting", most_levels);
        if (take("!")) {
            const std::uint16_t inner = operand(level + 1);
            return combine(Operator::negate, inner, inner, inner);
        }
        if (take("(")) {
            const std::uint16_t inner = expression(level + 1);
            expect(")");
            return inner;
        }
        if (take("n")) return add({Operator::number, 0, 0, 0, 0}, 0);
        const std::optional<std::uint64_t> constant = take_number();
        if (!constant) fail_for_lack_of(R"("n" or a number)");
        return add({Operator::constant, 0, 0, 0, constant.value_or(0)}, 0);
    }

    std::uint16_t operation(int least_precedence, std::size_t level) {
        using enum Operator;
        static constexpr auto infixes = std::to_array<Infix>({
            {"||", either, 1},
            {"&&", both, 2},
            {"==", equal, 3},
            {"!=", unequal, 3},
            {"<=", at_most, 4},
            {">=", at_least, 4},
            {"<", less, 4},
            {">", greater, 4},
            {"+", Operator::add, 5},
            {"-", subtract, 5},
            {"*", multiply, 6},
            {"/", divide, 6},
            {"%", Operator::remainder, 6},
        });
        std::uint16_t left = operand(level);
        for (;;) {
            const auto infix = std::ranges::find_if(
                infixes, [&](const Infix& next) { return next.precedence >= least_precedence && take(next.spelling); });
            if (infix == infixes.end()) return left;
            const std::uint16_t right = operation(infix->precedence + 1, level);
            left = combine(infix->op, left, right, right);
        }
    }

    std::uint16_t expression(std::size_t level) {
        const std::uint16_t condition = operation(1, level);
        if (!take("?")) return condition;
        const std::uint16_t if_true = expression(level + 1);
        expect(":");
        const std::uint16_t if_false = expression(level + 1);
        return combine(Operator::choose, condition, if_true, if_false);
    }

    std::string_view rest_;
    PluralForms rule_;
    std::vector<std::size_t> heights_;  // One for each term.
    std::optional<Error> fault_;
};

Result<PluralForms> PluralForms::parse(std::string_view rule) {
    constexpr std::size_t most_bytes = 4096;
    constexpr std::uint64_t last_tried = 1000;
    if (rule.size() > most_bytes) return Parser::past("bytes", most_bytes);
    Result<PluralForms> parsed = Parser{rule}.parse();
    for (std::uint64_t n = 0; parsed && n <= last_tried; ++n) {
        bool divided_by_zero = false;
        const std::uint64_t form = parsed->evaluate(parsed->terms_.back(), n, divided_by_zero);
        if (!divided_by_zero && form < parsed->count_) continue;
        const std::string fault = divided_by_zero ? "divides by zero"
                                                  : "has nplurals=" + std::to_string(parsed->count_) +
                                                        ", but chooses form " + std::to_string(form);
        return Error{"Plural-Forms " + fault + " when n is " + std::to_string(n) +
                     ". Use the usual rule of the language."};
    }
    return parsed;
}

std::size_t PluralForms::form_for(std::uint64_t number) const noexcept {
    if (terms_.empty()) return number == 1 ? 0 : 1;
    bool divided_by_zero = false;
    const std::uint64_t form = evaluate(terms_.back(), number, divided_by_zero);
    return divided_by_zero || form >= count_ ? 0 : static_cast<std::size_t>(form);
}

std::uint64_t PluralForms::evaluate(const Term& term, std::uint64_t n, bool& divided_by_zero) const noexcept {
    const auto of = [&](std::uint16_t operand) { return evaluate(terms_[operand], n, divided_by_zero); };
    const auto truth = [](bool holds) { return holds ? std::uint64_t{1} : 0; };
    switch (term.op) {
        case Operator::constant:
            return term.constant;
        case Operator::number:
            return n;
        case Operator::negate:
            return truth(of(term.first) == 0);
        case Operator::choose:
            return of(of(term.first) != 0 ? term.second : term.third);
        case Operator::either:
            return truth(of(term.first) != 0 || of(term.second) != 0);
        case Operator::both:
            return truth(of(term.first) != 0 && of(term.second) != 0);
        case Operator::equal:
            return truth(of(term.first) == of(term.second));
        case Operator::unequal:
            return truth(of(term.first) != of(term.second));
        case Operator::at_most:
            return truth(of(term.first) <= of(term.second));
        case Operator::at_least:
            return truth(of(term.first) >= of(term.second));
        case Operator::less:
            return truth(of(term.first) < of(term.second));
        case Operator::greater:
            return truth(of(term.first) > of(term.second));
        case Operator::add:
            return of(term.first) + of(term.second);
        case Operator::subtract:
            return of(term.first) - of(term.second);
        case Operator::multiply:
            return of(term.first) * of(term.second);
        case Operator::divide:
        case Operator::remainder:
            break;
    }
    const std::uint64_t divisor = of(term.second);
    if (divisor != 0) return term.op == Operator::divide ? of(term.first) / divisor : of(term.first) % divisor;
    divided_by_zero = true;
    return 0;
}

}  // namespace kitloft
