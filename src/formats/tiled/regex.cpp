// Backtracking with a stack of its own, which visits each instruction at most once at each place in the text.

#include "formats/tiled/regex.hpp"

#include <algorithm>

#include "assets/paths.hpp"
#include "core/utf8.hpp"

namespace kitloft::detail {
namespace {

class RegexSearch {
public:
    RegexSearch(const Regex& regex, std::string_view text, std::int64_t& steps_left)
        : regex_(regex), text_(text), steps_left_(steps_left), visited_(regex.program.size() * (text.size() + 1)) {}

    /// A state that failed from one start fails from the next too, so `visited_` is kept.
    bool matches_from(std::size_t start) {
        pending_.push_back({0, start, {}});
        while (!pending_.empty() && steps_left_ >= 0) {
            thread_ = pending_.back();
            pending_.pop_back();
            while (is_first_visit() && step()) {
            }
            if (matched_) return true;
        }
        return false;
    }

    [[nodiscard]] std::string_view capture(std::size_t index) const {
        const std::size_t from = thread_.slots.at(2 * index);
        return text_.substr(from, std::max(from, thread_.slots.at(2 * index + 1)) - from);
    }

private:
    struct Thread {
        int instruction = 0;
        std::size_t at = 0;
        std::array<std::size_t, 4> slots{};
    };

    bool is_first_visit() {
        auto seen = visited_[thread_.at * regex_.program.size() + static_cast<std::size_t>(thread_.instruction)];
        if (--steps_left_ < 0 || seen) return false;
        seen = true;
        return true;
    }

    [[nodiscard]] bool is_word(std::size_t at) const {
        return at < text_.size() && (is_ascii_alphanumeric(text_[at]) || text_[at] == '_');
    }

    bool take(const CharacterSet& set) {
        if (thread_.at == text_.size()) return false;
        const Utf8Character next = decode_utf8(text_.substr(thread_.at));
        const char32_t own = next.code_point;
        const bool is_letter = (own | 0x20U) >= 'a' && (own | 0x20U) <= 'z';
        const char32_t other = regex_.ignore_case && is_letter ? own ^ 0x20U : own;
        thread_.at += next.bytes;
        steps_left_ -= std::ssize(set.ranges);
        return set.negated != std::ranges::any_of(set.ranges, [&](const auto& range) {
                   return (own >= range.first && own <= range.second) ||
                          (other >= range.first && other <= range.second);
               });
    }

    /// False once the thread has failed or matched.
    bool step() {
        using enum RegexInstruction::Op;
        const int here = thread_.instruction++;
        const auto [op, first, second] = regex_.program[static_cast<std::size_t>(here)];
        switch (op) {
            case set:
                return take(regex_.sets[static_cast<std::size_t>(first)]);
            case split:
                pending_.push_back({here + second, thread_.at, thread_.slots});
                [[fallthrough]];
            case jump:
                thread_.instruction = here + first;
                return true;
            case save:
                if (std::cmp_less(first, thread_.slots.size())) thread_.slots.at(first) = thread_.at;
                return true;
            case start:
                return thread_.at == 0;
            case end:
                return thread_.at == text_.size();
            case word_boundary:
            case no_word_boundary:
                return ((thread_.at > 0 && is_word(thread_.at - 1)) != is_word(thread_.at)) == (op == word_boundary);
            case match:
                matched_ = true;
                break;
        }
        return false;
    }

    const Regex& regex_;
    std::string_view text_;
    std::int64_t& steps_left_;
    std::vector<bool> visited_;
    std::vector<Thread> pending_;
    Thread thread_;
    bool matched_ = false;
};

}  // namespace

std::optional<std::array<std::string_view, 2>> Regex::search(std::string_view text, std::int64_t& steps_left) const {
    // No file system has longer names, and this bounds the memory of a search.
    constexpr std::size_t longest_text = 1024;
    if (text.size() > longest_text) return std::nullopt;
    steps_left -= static_cast<std::int64_t>(program.size() * text.size() / 256);  // For clearing the visited states.
    RegexSearch attempt{*this, text, steps_left};
    for (std::size_t start = 0; start <= text.size() && steps_left >= 0; ++start) {
        if (start < text.size() && is_utf8_continuation(text[start])) continue;
        if (attempt.matches_from(start)) return std::array{attempt.capture(0), attempt.capture(1)};
    }
    return std::nullopt;
}

}  // namespace kitloft::detail
