#include "app/settings/control_labels.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include <kitloft/media/translate.hpp>

#include "app/input/control_table.hpp"

namespace kitloft::detail {
namespace {

constexpr std::array key_source_texts{
    std::pair{Key::enter, translatable("Enter")},
    std::pair{Key::escape, translatable("Escape")},
    std::pair{Key::backspace, translatable("Backspace")},
    std::pair{Key::tab, translatable("Tab")},
    std::pair{Key::space, translatable("Space bar")},
    std::pair{Key::up, translatable("Up arrow")},
    std::pair{Key::down, translatable("Down arrow")},
    std::pair{Key::left, translatable("Left arrow")},
    std::pair{Key::right, translatable("Right arrow")},
    std::pair{Key::left_shift, translatable("Left Shift")},
    std::pair{Key::right_shift, translatable("Right Shift")},
    std::pair{Key::left_control, translatable("Left Ctrl")},
    std::pair{Key::right_control, translatable("Right Ctrl")},
    std::pair{Key::left_alt, translatable("Left Alt")},
    std::pair{Key::right_alt, translatable("Right Alt")},
};

constexpr std::array mouse_source_texts{
    translatable("Left click"), translatable("Middle click"), translatable("Right click"), translatable("Mouse 4"),
    translatable("Mouse 5"),    translatable("Wheel up"),     translatable("Wheel down"),
};
static_assert(mouse_source_texts.size() == mouse_button_count);

constexpr std::array pad_source_texts{
    translatable("South (A)"),    translatable("East (B)"),      translatable("West (X)"),
    translatable("North (Y)"),    translatable("Select button"), translatable("Home button"),
    translatable("Start button"), translatable("L stick click"), translatable("R stick click"),
    translatable("L bumper"),     translatable("R bumper"),      translatable("D-pad up"),
    translatable("D-pad down"),   translatable("D-pad left"),    translatable("D-pad right"),
    translatable("L stick left"), translatable("L stick right"), translatable("L stick up"),
    translatable("L stick down"), translatable("R stick left"),  translatable("R stick right"),
    translatable("R stick up"),   translatable("R stick down"),  translatable("L trigger"),
    translatable("R trigger"),    translatable("Share button"),  translatable("Paddle 1"),
    translatable("Paddle 2"),     translatable("Paddle 3"),      translatable("Paddle 4"),
    translatable("Touchpad"),
};
static_assert(pad_source_texts.size() == pad_part_count);

}  // namespace

std::string_view control_source_text(Control control) noexcept {
    static_cast<void>(control_index(control));  // Stops if there is no such control.
    const auto code = static_cast<std::size_t>(control.code);
    if (control.device == Control::Device::mouse) return mouse_source_texts[code];
    if (control.device == Control::Device::pad) return pad_source_texts[code];
    const auto found = std::ranges::find_if(key_source_texts, [&](const auto& key) { return control == key.first; });
    return found != key_source_texts.end() ? found->second : "";
}

}  // namespace kitloft::detail
