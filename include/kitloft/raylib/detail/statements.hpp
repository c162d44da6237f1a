#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <kitloft/assets/load_context.hpp>

namespace kitloft::raylib::detail {

/// The whole word as a finite number, in any locale. Apple's library has no `std::from_chars` for fractions.
inline std::optional<float> number_of(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+')) word.remove_prefix(1);
    int exponent = 0;
    if (const std::size_t mark = word.find_first_of("eE"); mark != std::string_view::npos) {
        const char* end = word.data() + word.size();
        const auto read =
            std::from_chars(word.data() + mark + (word.substr(mark + 1, 1) == "+" ? 2 : 1), end, exponent);
        if (read.ec != std::errc{} || read.ptr != end) return {};
        word = word.substr(0, mark);
    }
    if (word.empty() || word == ".") return {};
    double digits = 0;
    double divisor = 1;
    bool after_point = false;
    for (const char letter : word) {
        if (letter == '.' && !after_point) {
            after_point = true;
        } else if (letter < '0' || letter > '9') {
            return {};
        } else if (!after_point || digits < 1e18) {
            digits = digits * 10 + (letter - '0');
            if (after_point) divisor *= 10;
        }
    }
    const double value = exponent == 0 ? digits / divisor : digits / divisor * std::pow(10.0, exponent);
    if (!(value < 3e38)) return {};
    return static_cast<float>(negative ? -value : value);
}

/// Walks the lines of an OBJ, MTL or BMFont file, and the words of each.
class Statements {
public:
    explicit Statements(const AssetFile& file) : file_(&file), unread_(file.text()) {}

    /// Moves to the next line, joined with any that it continues on. False at the end of the file.
    bool next() {
        if (unread_.empty()) return false;
        first_line_ = lines_read_ + 1;
        words_ = take_line();
        if (!words_.ends_with('\\')) return true;
        joined_ = words_;
        while (joined_.ends_with('\\')) {
            joined_.back() = ' ';
            joined_ += take_line();
        }
        words_ = joined_;
        return true;
    }

    /// Empty at the end of the line, or at a comment.
    std::string_view word() {
        const std::string_view taken = peek();
        words_ = taken.empty() ? taken : trimmed(words_.substr(taken.size()));
        return taken;
    }

    [[nodiscard]] std::string_view peek() const {
        return words_.starts_with('#') ? std::string_view{} : words_.substr(0, words_.find_first_of(" \t"));
    }

    /// The words that are left, as one: a name, which may have spaces.
    [[nodiscard]] std::string_view rest() const noexcept { return words_; }

    /// Takes the next word if it is a number.
    std::optional<float> number() {
        const std::optional<float> value = number_of(peek());
        if (value) word();
        return value;
    }

    [[nodiscard]] Error error(std::string message) const {
        return {std::move(message), ErrorCode::bad_data, first_line_, file_->path()};
    }

private:
    static std::string_view trimmed(std::string_view text) {
        text.remove_prefix((std::min)(text.find_first_not_of(" \t"), text.size()));
        return text.substr(0, text.find_last_not_of(" \t") + 1);
    }

    std::string_view take_line() {
        const std::string_view line = unread_.substr(0, unread_.find_first_of("\r\n"));
        unread_.remove_prefix(line.size());
        if (!unread_.empty()) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
        ++lines_read_;
        return trimmed(line);
    }

    const AssetFile* file_;
    std::string_view unread_;
    std::string_view words_;
    std::string joined_;
    int lines_read_ = 0;
    int first_line_ = 0;
};

}  // namespace kitloft::raylib::detail
