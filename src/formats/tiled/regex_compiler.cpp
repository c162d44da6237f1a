#include <algorithm>
#include <charconv>
#include <memory>
#include <string>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "core/utf8.hpp"
#include "formats/tiled/regex.hpp"

namespace kitloft::detail {
namespace {

/// Recursive descent. Jumps are relative, so a piece of code can be copied anywhere.
class RegexCompiler {
public:
    explicit RegexCompiler(std::string_view pattern) : rest_(pattern) {}

    Result<Regex> compile() && {
        if (rest_.size() > longest_pattern) fail("it is over " + std::to_string(longest_pattern) + " bytes long");
        regex_.ignore_case = skip("(?i)");
        regex_.program = alternatives(0);
        if (!rest_.empty()) fail("a bracket is closed that was not opened");
        if (!cause_.empty()) return Error{cause_};
        regex_.program.push_back({Op::match});
        return std::move(regex_);
    }

private:
    using Op = RegexInstruction::Op;
    using Code = std::vector<RegexInstruction>;
    using Ranges = decltype(CharacterSet::ranges);

    struct Repeat {
        int least = 0;
        std::optional<int> most{};
    };

    static constexpr std::size_t longest_pattern = 1024;
    static constexpr std::size_t largest_program = 4096;
    static constexpr int deepest_groups = 32;
    static constexpr char32_t last_character = 0x10FFFF;

    /// Also ends the pattern, which stops every loop.
    void fail(std::string cause) {
        if (cause_.empty()) cause_ = std::move(cause);
        rest_ = {};
    }

    void refuse(std::string_view construct) { fail(in_quotes(construct) + " is not supported"); }

    bool skip(std::string_view word) {
        const bool found = rest_.starts_with(word);
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    char32_t next_character() {
        const Utf8Character next = decode_utf8(rest_);
        rest_.remove_prefix(next.bytes);
        return next.code_point;
    }

    void append(Code& code, const Code& more) {
        if (code.size() + more.size() > largest_program) return fail("its repeats make it too large");
        code.insert(code.end(), more.begin(), more.end());
    }

    static int length_of(const Code& code) { return static_cast<int>(code.size()); }

    Code alternatives(int depth) {
        Code code = sequence(depth);
        while (skip("|")) {
            const Code other = sequence(depth);
            code.insert(code.begin(), {Op::split, 1, length_of(code) + 2});
            code.push_back({Op::jump, length_of(other) + 1});
            append(code, other);
        }
        return code;
    }

    Code sequence(int depth) {
        Code code;
        while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
            if (read_repeat()) fail("a repeat has nothing before it");
            if (rest_.empty()) break;
            const Code item = atom(depth);
            const std::optional<Repeat> repeat = read_repeat();
            append(code, repeat ? repeated(item, *repeat) : item);
        }
        return code;
    }

    /// A brace that does not start a count is an ordinary character.
    std::optional<Repeat> read_repeat() {
        if (skip("*")) return Repeat{};
        if (skip("+")) return Repeat{1};
        if (skip("?")) return Repeat{0, 1};
        const std::string_view before = rest_;
        const auto read_count = [this]() -> std::optional<int> {
            const std::size_t digits = std::min(rest_.find_first_not_of("0123456789"), rest_.size());
            if (digits == 0) return std::nullopt;
            int count = largest_program;  // If it overflows.
            const char* const start = std::to_address(rest_.begin());
            std::from_chars(start, start + digits, count);
            rest_.remove_prefix(digits);
            return std::min<int>(count, largest_program);
        };
        if (const std::optional<int> least = skip("{") ? read_count() : std::nullopt) {
            const std::optional<int> most = skip(",") ? read_count() : least;
            if (skip("}")) return Repeat{*least, most};
        }
        rest_ = before;
        return std::nullopt;
    }

    Code repeated(const Code& item, Repeat repeat) {
        const bool lazy = skip("?");
        if (!lazy && skip("+")) fail("a possessive repeat is not supported");
        if (repeat.most && *repeat.most < repeat.least) fail("the counts of a repeat are out of order");
        const auto enter_or_skip = [lazy](int past) { return Code{{Op::split, lazy ? past : 1, lazy ? 1 : past}}; };
        Code code;
        if (item.empty()) return code;
        if (repeat.most == 0) {
            // Jumped over and not dropped, so that the program's size accounts for the work of compiling it.
            append(code, {{Op::jump, length_of(item) + 1}});
            append(code, item);
        }
        for (int copy = 0; copy < repeat.least && cause_.empty(); ++copy) append(code, item);
        if (!repeat.most) {
            append(code, enter_or_skip(length_of(item) + 2));
            append(code, item);
            append(code, {{Op::jump, -length_of(item) - 1}});
        }
        for (int left = repeat.most.value_or(0) - repeat.least; left > 0 && cause_.empty(); --left) {
            append(code, enter_or_skip(left * (length_of(item) + 1)));
            append(code, item);
        }
        return code;
    }

    Code atom(int depth) {
        if (skip("(")) return group(depth + 1);
        if (skip("^") || skip("\\A")) return {{Op::start}};
        if (skip("$") || skip("\\z") || skip("\\Z")) return {{Op::end}};
        if (skip("\\b")) return {{Op::word_boundary}};
        if (skip("\\B")) return {{Op::no_word_boundary}};
        regex_.sets.push_back(skip("[")   ? bracketed_set()
                              : skip(".") ? CharacterSet{{{'\n', '\n'}}, true}
                                          : CharacterSet{member()});
        return {{Op::set, static_cast<int>(regex_.sets.size()) - 1}};
    }

    /// Skips "?<name>" and the like.
    bool skip_group_name() {
        if (rest_.starts_with("?<=") || rest_.starts_with("?<!")) return false;
        if (!skip("?<") && !skip("?P<") && !skip("?'")) return false;
        while (!rest_.empty() && (is_ascii_alphanumeric(rest_.front()) || rest_.front() == '_')) rest_.remove_prefix(1);
        if (!skip(">") && !skip("'")) fail("a group's name is not closed");
        return true;
    }

    Code group(int depth) {
        if (depth > deepest_groups) fail("its groups nest over " + std::to_string(deepest_groups) + " deep");
        const bool captures = !skip("?:");
        if (captures && !skip_group_name() && rest_.starts_with('?'))
            refuse(std::string{"("}.append(rest_.substr(0, 2)));
        const int slot = captures ? 2 * regex_.captures++ : 0;
        Code code = alternatives(depth);
        if (!skip(")")) fail("a bracket is not closed");
        if (captures) {
            code.insert(code.begin(), {Op::save, slot});
            code.push_back({Op::save, slot + 1});
        }
        return code;
    }

    CharacterSet bracketed_set() {
        CharacterSet set{.negated = skip("^")};
        // A closing bracket that comes first is a member.
        while (set.ranges.empty() || !skip("]")) {
            if (rest_.starts_with("[:")) refuse("[:");
            if (rest_.empty()) {
                fail("a square bracket is not closed");
                break;
            }
            Ranges next = member();
            if (is_single(next) && rest_.size() > 1 && !rest_.starts_with("-]") && skip("-")) {
                const Ranges last = member();
                if (!is_single(last) || last.front().first < next.front().first)
                    fail("a range of characters is out of order");
                next.front().second = last.front().first;
            }
            set.ranges.insert(set.ranges.end(), next.begin(), next.end());
        }
        return set;
    }

    static bool is_single(const Ranges& ranges) {
        return ranges.size() == 1 && ranges.front().first == ranges.front().second;
    }

    /// One character, or a class such as \d. Never empty.
    Ranges member() {
        const std::string_view start = rest_;
        const char32_t first = next_character();
        if (first != '\\') return {{first, first}};
        if (rest_.empty()) {
            fail("it ends with a backslash");
            return {{first, first}};
        }
        const bool is_plain = !is_ascii_alphanumeric(rest_.front());
        const char32_t escaped = next_character();
        switch (escaped) {
            case 'd':
                return {{'0', '9'}};
            case 'D':
                return {{0, '/'}, {':', last_character}};
            case 'w':
                return {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
            case 'W':
                return {{0, '/'}, {':', '@'}, {'[', '^'}, {'`', '`'}, {'{', last_character}};
            case 's':
                return {{'\t', '\r'}, {' ', ' '}};
            case 'S':
                return {{0, '\b'}, {0x0E, 0x1F}, {'!', last_character}};
            default:
                if (!is_plain) refuse(start.substr(0, 2));
                return {{escaped, escaped}};
        }
    }

    std::string_view rest_;
    Regex regex_;
    std::string cause_;
};

}  // namespace

Result<Regex> Regex::compile(std::string_view pattern) {
    return RegexCompiler{pattern}.compile();
}

}  // namespace kitloft::detail
