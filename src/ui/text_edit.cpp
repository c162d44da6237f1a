#include "ui/text_edit.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <kitloft/media/text_carets.hpp>

#include "core/utf8.hpp"

namespace kitloft::detail::inline menus {
namespace {

using ui::MenuKey;

constexpr std::size_t longest_grapheme_bytes = 64;

/// The grapheme boundary at or after the offset.
std::size_t at_boundary(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) return text.size();
    return offset == 0 ? 0 : next_grapheme(text, previous_grapheme(text, offset));
}

std::size_t count_graphemes(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at = next_grapheme(text, at)) ++count;
    return count;
}

/// Without what is not UTF-8, control characters, and whatever else starts a line.
std::string printable_part(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        const Utf8Character next = decode_utf8(text);
        const char32_t code = next.code_point;
        const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
        if (next.valid && !is_control) kept += text.substr(0, next.bytes);
        text.remove_prefix(next.bytes);
    }
    return kept;
}

class LineEditor {
public:
    LineEditor(TextEdit& edit, std::string& text) : edit_(edit), text_(text) { snap(); }

    [[nodiscard]] std::size_t first() const { return std::min(edit_.caret, edit_.anchor); }
    [[nodiscard]] std::size_t last() const { return std::max(edit_.caret, edit_.anchor); }
    [[nodiscard]] std::string selected() const { return text_.substr(first(), last() - first()); }

    void move_to(std::size_t offset, bool select) {
        edit_.caret = offset;
        if (!select) edit_.anchor = offset;
        edit_.seconds_still = 0;
        snap();
    }

    void erase_selection() {
        text_.erase(first(), last() - first());
        move_to(first(), false);
    }

    void erase(bool forwards, bool by_word) {
        if (first() == last()) edit_.caret = step_from(edit_.caret, forwards, by_word);
        erase_selection();
    }

    /// Keeps as many whole graphemes as fit. A mark that joins the one before the caret takes no room.
    void insert(std::string_view typed, std::size_t max_length) {
        if (typed.empty()) return;
        const std::string after = text_.substr(last());
        const std::size_t place = first();
        std::size_t at = previous_grapheme(text_, place);
        text_.replace(place, std::string::npos, typed);
        std::size_t count = count_graphemes(std::string_view{text_}.substr(0, at)) + count_graphemes(after);
        while (at < text_.size()) {
            const std::size_t next = next_grapheme(text_, at);
            ++count;
            if (next > place && (count > max_length || next - at > longest_grapheme_bytes)) break;
            at = next;
        }
        at = std::max(at, place);
        text_.replace(at, std::string::npos, after);
        move_to(at, false);
    }

    /// Left and right are as on the screen, whichever way the text runs there.
    void move_sideways(bool right, const EditInput& input, const ScaledStyle& style) {
        const TextCarets carets{style.typeface(), text_, style.format};
        const auto rank = [&](std::size_t offset) {
            const float sign = right ? 1 : -1;
            return std::pair{sign * carets.caret(offset).x, right ? offset : text_.size() - offset};
        };
        if (first() != last() && !input.shift) {
            move_to(rank(first()) < rank(last()) ? last() : first(), false);
            return;
        }
        std::size_t nearest = edit_.caret;
        for (std::size_t at = 0;; at = next_grapheme(text_, at)) {
            if (rank(at) > rank(edit_.caret) && (nearest == edit_.caret || rank(at) < rank(nearest))) nearest = at;
            if (at == text_.size()) break;
        }
        const bool by_word = input.by_word && nearest != edit_.caret;
        move_to(by_word ? step_from(edit_.caret, nearest > edit_.caret, true) : nearest, input.shift);
    }

private:
    void snap() {
        edit_.caret = at_boundary(text_, edit_.caret);
        edit_.anchor = at_boundary(text_, edit_.anchor);
    }

    /// A word is what lies between spaces.
    [[nodiscard]] std::size_t step_from(std::size_t offset, bool forwards, bool by_word) const {
        if (!by_word) return forwards ? next_grapheme(text_, offset) : previous_grapheme(text_, offset);
        if (forwards) return std::min(text_.find(' ', text_.find_first_not_of(' ', offset)), text_.size());
        const std::size_t letter = std::string_view{text_}.substr(0, offset).find_last_not_of(' ');
        return letter == std::string::npos ? 0 : text_.rfind(' ', letter) + 1;
    }

    TextEdit& edit_;
    std::string& text_;
};

}  // namespace

std::string apply_edit(TextEdit& edit, std::string& text, std::size_t max_length, const ScaledStyle& style) {
    const EditInput input = std::exchange(edit.input, {});
    LineEditor editor{edit, text};
    if (input.point_at) editor.move_to(*input.point_at, input.point_selects);
    if (input.keys.has(MenuKey::select_all)) {
        editor.move_to(0, false);
        editor.move_to(text.size(), true);
    }
    std::string copied = input.keys.has(MenuKey::copy) || input.keys.has(MenuKey::cut) ? editor.selected() : "";
    if (input.keys.has(MenuKey::cut)) editor.erase_selection();

    for (std::string_view left = input.typed; !left.empty();) {
        const std::string_view run = left.substr(0, left.find('\b'));
        editor.insert(printable_part(run), max_length);
        if (run.size() < left.size()) editor.erase(false, input.by_word);
        left.remove_prefix(std::min(run.size() + 1, left.size()));
    }
    if (input.keys.has(MenuKey::backspace)) editor.erase(false, input.by_word);
    if (input.keys.has(MenuKey::delete_forward)) editor.erase(true, input.by_word);
    if (input.keys.has(MenuKey::left)) editor.move_sideways(false, input, style);
    if (input.keys.has(MenuKey::right)) editor.move_sideways(true, input, style);
    if (input.keys.has(MenuKey::home)) editor.move_to(0, input.shift);
    if (input.keys.has(MenuKey::end)) editor.move_to(text.size(), input.shift);
    return copied;
}

}  // namespace kitloft::detail::inline menus
