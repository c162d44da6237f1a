// What keys and pads do: repeat, moving the focus, and pressing.

#include <algorithm>
#include <array>
#include <utility>

#include "ui/menu_state.hpp"
#include "ui/navigation.hpp"
#include "ui/scrolling.hpp"

namespace kitloft::detail::inline menus {
namespace {

using ui::MenuKey;

/// In the order in which those of one step act.
constexpr std::array navigation_keys{MenuKey::accept, MenuKey::back, MenuKey::left,    MenuKey::right,
                                     MenuKey::up,     MenuKey::down, MenuKey::next,    MenuKey::previous,
                                     MenuKey::home,   MenuKey::end,  MenuKey::page_up, MenuKey::page_down};
constexpr ui::MenuKeys editing_keys{MenuKey::backspace, MenuKey::delete_forward, MenuKey::select_all, MenuKey::copy,
                                    MenuKey::cut};
constexpr ui::MenuKeys repeating_keys{MenuKey::up,        MenuKey::down,          MenuKey::left,    MenuKey::right,
                                      MenuKey::next,      MenuKey::previous,      MenuKey::page_up, MenuKey::page_down,
                                      MenuKey::backspace, MenuKey::delete_forward};

/// Returns the keys that act in this step: the presses that are the menu's, and a repeat.
ui::MenuKeys take_keys(MenuState& menu, const ui::MenuInput& input) {
    KeyState& keys = menu.keys;
    const bool editing = menu.edit.field != 0;
    const bool has_keys = editing || menu.shown.takes_keys();
    if (keys.repeating && !(has_keys && input.held.has(*keys.repeating))) keys.repeating.reset();

    ui::MenuKeys acting;
    keys.seconds_to_repeat -= input.step_seconds;
    for (int number = 0; number <= static_cast<int>(MenuKey::cut); ++number) {
        const auto key = static_cast<MenuKey>(number);
        const bool wanted = has_keys && (editing || !editing_keys.has(key) || menu.shown.top_dialog != no_widget);
        acting.set(key, wanted && input.pressed.has(key));
        keys.taken.set(key, input.pressed.has(key) ? wanted : keys.taken.has(key) && input.held.has(key));
        if (!acting.has(key)) continue;
        keys.repeating = repeating_keys.has(key) ? std::optional{key} : std::nullopt;
        keys.seconds_to_repeat = menu.shown.skin->theme.repeat_delay_seconds;
    }
    if (!keys.repeating) {
        keys.seconds_to_repeat = 0;
    } else if (acting.empty() && keys.seconds_to_repeat < input.step_seconds / 2) {
        acting.set(*keys.repeating);
        keys.seconds_to_repeat = std::max(0.0F, keys.seconds_to_repeat + menu.shown.skin->theme.repeat_seconds);
    }
    menu.report.taken.keys = keys.taken;
    return acting;
}

void go_to(MenuState& menu, int index) {
    if (index != no_widget) move_focus(menu, index);
}

bool scroll_by_key(MenuState& menu, int scroller, double distance) {
    if (!scroll_by(menu.shown[scroller], distance)) return false;
    menu.focus.followed = false;
    return true;
}

/// Whether going there would skip much that the player has not seen.
bool is_far_out_of_sight(const Widget& scroller, const Widget& from, const Widget& to, float sign) {
    const Rect& view = scroller.area;
    const float beyond = sign > 0 ? to.area.y - std::max(view.bottom(), from.area.bottom())
                                  : std::min(view.y, from.area.y) - to.area.bottom();
    return beyond > view.height / 2;
}

void move_towards(MenuState& menu, int from, Heading heading, bool may_wrap) {
    const WidgetTree& tree = menu.shown;
    for (int scroller = tree[from].overflows() ? from : tree[from].scroller; scroller != no_widget;
         scroller = tree[scroller].scroller) {
        const int to = widget_towards(tree, from, heading, scroller);
        const bool scrolls = heading.axis == 1 && (to == no_widget || is_far_out_of_sight(tree[scroller], tree[from],
                                                                                          tree[to], heading.sign));
        if (scrolls && scroll_by_key(menu, scroller, 2 * heading.sign * tree[scroller].style->line_height)) return;
        if (to == no_widget) continue;
        move_focus(menu, to);
        return;
    }
    const int to = widget_towards(tree, from, heading, no_widget);
    go_to(menu, to == no_widget && may_wrap ? widget_wrapping(tree, from, heading) : to);
}

void move_sideways(MenuState& menu, int from, float sign, bool may_wrap) {
    const Widget& widget = menu.shown[from];
    if (widget.kind != WidgetKind::slider && widget.kind != WidgetKind::choice) {
        move_towards(menu, from, {0, sign}, may_wrap);
        return;
    }
    menu.requests.nudge = widget.key;
    menu.requests.nudge_steps += (sign > 0) != menu.shown.mirrored() ? 1 : -1;
}

void move_far(MenuState& menu, int from, float sign, bool to_the_end) {
    const WidgetTree& tree = menu.shown;
    const int scroller = tree[from].overflows() ? from : tree[from].scroller;
    const int to = to_the_end || scroller == no_widget ? tree.end_focusable(scroller, sign > 0)
                                                       : widget_a_page_away(tree, from, sign);
    if (scroller != from) go_to(menu, to);
    if (scroller == no_widget || (scroller != from && to != no_widget && to != from)) return;
    scroll_by_key(menu, scroller, sign * (to_the_end ? tree[scroller].scroll.overflow : tree[scroller].control.height));
}

void navigate(MenuState& menu, MenuKey key, const ui::MenuInput& input) {
    const int from = menu.shown.find_focusable(menu.focus.key);
    if (key == MenuKey::back) menu.report.back = true;
    if (from == no_widget || key == MenuKey::back) return;
    menu.focus.followed = true;
    // A key that is held stops at the end.
    const bool may_wrap = input.pressed.has(key);
    switch (key) {
        case MenuKey::accept:
            menu.keys.pressed_widget = menu.focus.key;
            press_widget(menu, from, input.pad);
            break;
        case MenuKey::left:
        case MenuKey::right:
            move_sideways(menu, from, key == MenuKey::right ? 1 : -1, may_wrap);
            break;
        case MenuKey::up:
        case MenuKey::down:
            move_towards(menu, from, {1, key == MenuKey::down ? 1.0F : -1.0F}, may_wrap);
            break;
        case MenuKey::next:
        case MenuKey::previous:
            go_to(menu, widget_in_order(menu.shown, from, key == MenuKey::next));
            break;
        default:
            move_far(menu, from, key == MenuKey::end || key == MenuKey::page_down ? 1 : -1,
                     key == MenuKey::home || key == MenuKey::end);
    }
}

/// Gives the field that is being edited its keys, and returns those that are left to move the focus.
ui::MenuKeys edit_by_keys(MenuState& menu, const ui::MenuInput& input, ui::MenuKeys acting) {
    TextEdit& edit = menu.edit;
    // The key that ends a composition is the input method's too.
    const bool composing = !edit.composition.empty() || !input.composition.empty();
    edit.composition = input.composition;
    edit.composition_caret = input.composition_caret;
    edit.seconds_still += input.step_seconds;
    edit.input = {.typed = input.typed, .shift = input.shift, .by_word = input.by_word};
    menu.report.taken.text = true;
    if (composing) return {};

    ui::MenuKeys left_over;
    edit.input.keys = acting;
    for (const MenuKey key : {MenuKey::up, MenuKey::down, MenuKey::next, MenuKey::previous})
        left_over.set(key, acting.has(key));
    if (edit.keyboard_open) {
        for (const MenuKey key : {MenuKey::left, MenuKey::right}) left_over.set(key, acting.has(key));
        left_over.set(MenuKey::accept, input.pad && acting.has(MenuKey::accept));
        edit.input.keys.set(MenuKey::left, acting.has(MenuKey::page_up));
        edit.input.keys.set(MenuKey::right, acting.has(MenuKey::page_down));
    }
    const bool submitted = acting.has(MenuKey::accept) && !left_over.has(MenuKey::accept);
    if (submitted || acting.has(MenuKey::back)) {
        end_editing(menu, submitted);
        menu.report.pressed = true;
        return {};
    }
    if (!edit.keyboard_open && !left_over.empty()) end_editing(menu, false);
    return left_over;
}

}  // namespace

void apply_keys(MenuState& menu, const ui::MenuInput& input) {
    ui::MenuKeys acting = take_keys(menu, input);
    if (!acting.empty()) menu.focus.lit = true;
    if (!input.held.has(MenuKey::accept)) menu.keys.pressed_widget = 0;
    if (menu.edit.field != 0) acting = edit_by_keys(menu, input, acting);
    for (const MenuKey key : navigation_keys) {
        if (!acting.has(key)) continue;
        navigate(menu, key, input);
        // What they lead to has yet to be shown.
        if (key == MenuKey::accept || key == MenuKey::back) break;
    }
}

}  // namespace kitloft::detail::inline menus
