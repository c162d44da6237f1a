#pragma once

// The editing of one line of text, apart from how it is shown.

#include <cstddef>
#include <optional>
#include <string>

#include <kitloft/ui/menu_input.hpp>

#include "ui/skin.hpp"
#include "ui/widget_tree.hpp"

namespace kitloft::detail::inline menus {

/// What one step asks of the text.
struct EditInput {
    std::string typed{};
    ui::MenuKeys keys{};
    bool shift = false;
    bool by_word = false;
    std::optional<std::size_t> point_at{};  ///< Where the pointer puts the caret.
    bool point_selects = false;
};

struct TextEdit {
    WidgetKey field = 0;                     ///< 0 if nothing is being edited.
    std::size_t caret = std::string::npos;   ///< In bytes.
    std::size_t anchor = std::string::npos;  ///< The other end of the selection.
    std::string composition{};
    std::size_t composition_caret = 0;
    float seconds_still = 0;  ///< Since the caret last moved, for its blinking.
    bool keyboard_open = false;
    std::string keyboard{};  ///< As `TextFieldOptions::keyboard`.
    bool submitted = false;
    EditInput input{};
};

/// Carries out `edit.input` and clears it. The game may have changed `text` since the last step. `style` tells left
/// from right. Returns what was copied or cut.
std::string apply_edit(TextEdit& edit, std::string& text, std::size_t max_length, const ScaledStyle& style);

}  // namespace kitloft::detail::inline menus
