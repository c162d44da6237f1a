// What the mouse and a finger do: hovering, pressing and dragging.

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "ui/layout.hpp"
#include "ui/menu_state.hpp"
#include "ui/scrolling.hpp"

namespace kitloft::detail::inline menus {
namespace {

using Grab = PointerState::Grab;

/// The widget itself or its nearest ancestor that scrolls.
int scroller_at(const WidgetTree& tree, int index) {
    return index == no_widget || tree[index].overflows() ? index : tree[index].scroller;
}

/// The enabled control that the widget is, or is inside.
int control_at(const WidgetTree& tree, int index) {
    while (index != no_widget && !tree[index].is_control()) index = tree[index].parent;
    return index != no_widget && tree[index].options.enabled ? index : no_widget;
}

/// With some room beside it, since a bar or a track is thin.
bool is_on_control(const Widget& widget, glm::vec2 point, float slack) {
    return point.x >= widget.control.x - slack && point.x < widget.control.right() + slack;
}

void slide_to(MenuState& menu, const Widget& slider, glm::vec2 point) {
    const float knob = knob_width(slider);
    const float along = (point.x - slider.control.x - knob / 2) / std::max(1.0F, slider.control.width - knob);
    menu.requests.slide = slider.key;
    menu.requests.slide_fraction = std::clamp(menu.shown.mirrored() ? 1 - along : along, 0.0F, 1.0F);
}

void put_caret(MenuState& menu, int field, glm::vec2 point, bool select) {
    if (menu.edit.field != menu.shown[field].key || !menu.edit.composition.empty()) return;
    menu.edit.input.point_at = field_offset_at(menu.shown[field], point);
    menu.edit.input.point_selects = select;
}

void grab_thumb(PointerState& pointer, const Widget& scroller, glm::vec2 point) {
    const Rect thumb = scroll_thumb(scroller);
    pointer.grab = Grab::thumb;
    pointer.thumb_hold = point.y >= thumb.y && point.y < thumb.bottom() ? point.y - thumb.y : thumb.height / 2;
}

void begin_press(MenuState& menu, const ui::MenuInput& input, int under) {
    WidgetTree& tree = menu.shown;
    PointerState& pointer = menu.pointer;
    const glm::vec2 point = input.pointer.position;
    const bool by_mouse = input.pointer.kind == ui::PointerKind::mouse;
    const int control = control_at(tree, under);
    const int scroller = scroller_at(tree, under);
    pointer.target = control != no_widget ? tree[control].key : 0;
    pointer.scroller = scroller != no_widget ? tree[scroller].key : 0;
    pointer.start = point;
    pointer.last = point;
    pointer.speed = 0;
    pointer.grab = under != no_widget || tree.top_dialog != no_widget ? Grab::press : Grab::none;
    if (menu.edit.field != pointer.target && !menu.edit.keyboard_open) end_editing(menu, false);
    if (pointer.grab == Grab::none) return;

    menu.focus.lit = by_mouse;
    if (scroller != no_widget && under == scroller && is_on_control(tree[scroller], point, tree.skin->scaled(2))) {
        grab_thumb(pointer, tree[scroller], point);
    } else if (scroller != no_widget && tree[scroller].scroll.speed != 0) {
        pointer.grab = Grab::scroll;  // A touch that stops a fling presses nothing.
    } else if (control != no_widget && by_mouse) {
        move_focus(menu, control);
        if (tree[control].kind == WidgetKind::slider && is_on_control(tree[control], point, knob_width(tree[control])))
            pointer.grab = Grab::slider;
        if (tree[control].kind == WidgetKind::field) {
            press_widget(menu, control, false);
            put_caret(menu, control, point, input.shift);
            pointer.grab = Grab::selection;
        }
    }
    if (scroller != no_widget) tree[scroller].scroll.speed = 0;
}

/// A finger that has come down is a press until it has moved some way.
void tell_drag_from_tap(MenuState& menu, glm::vec2 point, int target, int scroller) {
    const WidgetTree& tree = menu.shown;
    PointerState& pointer = menu.pointer;
    const glm::vec2 moved = glm::abs(point - pointer.start);
    if (std::max(moved.x, moved.y) <= tree.skin->style({}, "label").line_height / 2) return;
    const bool on_track = target != no_widget && tree[target].kind == WidgetKind::slider &&
                          is_on_control(tree[target], pointer.start, knob_width(tree[target]));
    if (on_track && (moved.x > moved.y || scroller == no_widget)) {
        pointer.grab = Grab::slider;
        move_focus(menu, target);
    } else if (scroller != no_widget) {
        pointer.grab = Grab::scroll;
        pointer.last = pointer.start;
    }
}

void drag_scroller(MenuState& menu, const ui::MenuInput& input, Widget& scroller) {
    PointerState& pointer = menu.pointer;
    const float y = input.pointer.position.y;
    menu.focus.followed = false;
    if (pointer.grab == Grab::thumb) {
        const float travel = std::max(1.0F, scroller.control.height - scroll_thumb(scroller).height);
        // Until it moves, the thumb's rounded place must not move a long list.
        if (y == pointer.start.y && y - pointer.thumb_hold == scroll_thumb(scroller).y) return;
        const double along = (y - pointer.thumb_hold - scroller.control.y) / travel;
        scroll_by(scroller, along * scroller.scroll.overflow - scroller.scroll.wanted);
        return;
    }
    const float distance = pointer.last->y - y;
    scroll_by(scroller, distance);
    // Smoothed, since a screen does not report a finger in every step.
    if (input.step_seconds > 0) pointer.speed += (distance / input.step_seconds - pointer.speed) / 3;
    if (!input.pointer.held && std::abs(pointer.speed) > 5 * scroller.style->line_height)
        scroller.scroll.speed = pointer.speed;
}

void release_on(MenuState& menu, int index, glm::vec2 point) {
    const Widget& widget = menu.shown[index];
    move_focus(menu, index);
    if (widget.kind == WidgetKind::slider) {
        if (is_on_control(widget, point, knob_width(widget))) slide_to(menu, widget, point);
    } else if (widget.kind == WidgetKind::choice && is_on_control(widget, point, widget.style->line_height / 2)) {
        const float from_start = menu.shown.mirrored() ? widget.control.right() - point.x : point.x - widget.control.x;
        menu.requests.nudge = widget.key;
        menu.requests.nudge_steps = from_start < widget.control.width / 3 ? -1 : 1;
    } else {
        press_widget(menu, index, false);
        put_caret(menu, index, point, false);
    }
}

void continue_press(MenuState& menu, const ui::MenuInput& input, int under) {
    WidgetTree& tree = menu.shown;
    PointerState& pointer = menu.pointer;
    const glm::vec2 point = input.pointer.position;
    const auto reachable = [&](int index) {
        return index != no_widget && tree[index].dialog == tree.top_dialog ? index : no_widget;
    };
    const int target = control_at(tree, reachable(tree.find(pointer.target)));
    const int scroller = scroller_at(tree, reachable(tree.find(pointer.scroller)));
    if (pointer.grab == Grab::press && input.pointer.kind == ui::PointerKind::touch)
        tell_drag_from_tap(menu, point, target, scroller);

    if (pointer.grab == Grab::scroll || pointer.grab == Grab::thumb) {
        if (scroller != no_widget) drag_scroller(menu, input, tree[scroller]);
    } else if (target != no_widget && pointer.grab == Grab::slider) {
        pointer.on_target = input.pointer.held;
        slide_to(menu, tree[target], point);
    } else if (target != no_widget && pointer.grab == Grab::selection) {
        if (!input.pointer.pressed && point != pointer.last) put_caret(menu, target, point, true);
    } else if (target != no_widget && control_at(tree, under) == target) {
        pointer.on_target = input.pointer.held;
        if (!input.pointer.held) release_on(menu, target, point);
    }
    if (!input.pointer.held) pointer.grab = Grab::none;
}

void hover(MenuState& menu, glm::vec2 point, int under) {
    const int control = control_at(menu.shown, under);
    if (control == no_widget) return;
    menu.pointer.hovered = menu.shown[control].key;
    // A mouse that lies still must not fight the keys.
    const bool moved = menu.pointer.last && *menu.pointer.last != point;
    if (!moved || !menu.shown[control].takes_focus || (menu.edit.field != 0 && !menu.edit.keyboard_open)) return;
    move_focus(menu, control);
    menu.focus.lit = true;
    menu.focus.followed = false;
}

void turn_wheel(MenuState& menu, float notches, int under) {
    constexpr float lines_a_notch = 3;
    WidgetTree& tree = menu.shown;
    menu.report.taken.wheel = menu.report.pointer_over;
    for (int at = scroller_at(tree, under); at != no_widget; at = tree[at].scroller) {
        tree[at].scroll.speed = 0;
        menu.focus.followed = false;
        if (scroll_by(tree[at], -notches * lines_a_notch * static_cast<double>(tree[at].style->line_height))) return;
    }
}

}  // namespace

void apply_pointer(MenuState& menu, const ui::MenuInput& input) {
    PointerState& pointer = menu.pointer;
    const glm::vec2 point = input.pointer.position;
    constexpr float farthest = 1e9F;
    pointer.hovered = 0;
    pointer.on_target = false;
    if (input.pointer.kind == ui::PointerKind::none || !(std::abs(point.x) + std::abs(point.y) < farthest)) {
        menu.report.taken.pointer = pointer.grab != Grab::none;
        pointer = {};
        return;
    }
    const int under = menu.shown.hit(point);
    menu.report.pointer_over = under != no_widget || menu.shown.top_dialog != no_widget;
    if (input.pointer.pressed) begin_press(menu, input, under);
    menu.report.taken.pointer = pointer.grab != Grab::none;
    if (pointer.grab != Grab::none) {
        continue_press(menu, input, under);
    } else if (input.pointer.kind == ui::PointerKind::mouse && !input.pointer.held) {
        hover(menu, point, under);
    }
    if (input.pointer.wheel != 0 && std::isfinite(input.pointer.wheel)) turn_wheel(menu, input.pointer.wheel, under);
    pointer.last = point;
}

}  // namespace kitloft::detail::inline menus
