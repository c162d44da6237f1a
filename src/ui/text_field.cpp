// Text fields as widgets, and the on-screen keyboard by which a pad types into one.

#include <algorithm>
#include <cmath>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/media/text_carets.hpp>
#include <kitloft/ui/menu.hpp>

#include "ui/menu_state.hpp"

namespace kitloft::detail::inline menus {
namespace {

using Site = std::source_location;

TextCarets carets_of(const Widget& field) {
    return {field.style->typeface(), field.text.text, field.style->format};
}

/// The composition is shown in place of the selection, which it will replace.
std::string show_edit(const TextEdit& edit, std::string text, FieldView& view) {
    constexpr float blink_seconds = 0.5F;
    view.editing = true;
    view.composing = !edit.composition.empty();
    view.caret_lit = view.composing || std::fmod(edit.seconds_still, 2 * blink_seconds) < blink_seconds;
    view.caret = edit.caret;
    view.mark_begin = std::min(edit.caret, edit.anchor);
    view.mark_end = std::max(edit.caret, edit.anchor);
    if (!view.composing) return text;
    text.replace(view.mark_begin, view.mark_end - view.mark_begin, edit.composition);
    view.mark_end = view.mark_begin + edit.composition.size();
    view.caret = view.mark_begin + std::min(edit.composition_caret, edit.composition.size());
    return text;
}

void declare_key(MenuState& menu, KeyCap cap, std::string_view letter) {
    const int index = declare(menu, WidgetKind::button, "button", {.style = "key", .grow = 1}, Site::current());
    set_text(menu, index, &Widget::text, letter);
    menu.next[index].cap = cap;
}

/// Latin letters and digits run from left to right in a mirrored menu too.
void declare_letters(MenuState& menu, std::string_view row) {
    std::vector<std::string_view> letters;
    for (std::size_t at = 0; at < row.size(); at += letters.back().size())
        letters.push_back(row.substr(at, next_grapheme(row, at) - at));
    const std::string_view first = letters.empty() ? row : letters.front();
    if (menu.next.mirrored() && !has_right_to_left_script(row)) std::ranges::reverse(letters);
    for (const std::string_view letter : letters) {
        declare_key(menu, KeyCap::letter, letter);
        menu.next.widgets.back().options.first_focus = letter.data() == first.data();
    }
}

void declare_key_row(MenuState& menu, ui::Contents<> keys) {
    const ui::WidgetOptions close{.gap = menu.next.skin->scaled(1)};
    declare_inside(menu, declare(menu, WidgetKind::row, {}, close, Site::current()), keys);
}

/// It has a copy of the field, since it may cover that.
void declare_keyboard(MenuState& menu, int field) {
    const int copy = declare(menu, WidgetKind::field, "field", {.focusable = false}, Site::current());
    set_text(menu, copy, &Widget::text, menu.next[field].text.text);
    menu.next[copy].field = menu.next[field].field;

    for (std::string_view left = menu.edit.keyboard; !left.empty();) {
        const std::string_view row = left.substr(0, left.find('\n'));
        left.remove_prefix(std::min(row.size() + 1, left.size()));
        declare_key_row(menu, [&] { declare_letters(menu, row); });
    }
    declare_key_row(menu, [&] {
        for (const KeyCap cap : {KeyCap::done, KeyCap::space, KeyCap::backspace}) declare_key(menu, cap, {});
    });
}

void place_field(const MenuState& menu, Widget& widget) {
    FieldView& view = widget.field;
    const Rect& room = widget.text.area;
    const float scale = widget.style->text_scale;
    const float caret_width = menu.next.skin->scaled(1);
    const TextCarets carets = carets_of(widget);
    // The spaces at a text's end are not in its size.
    const float end = carets.caret(widget.text.text.size()).x * scale;
    const float low = std::min(0.0F, end);
    const float high = std::max(widget.text.unwrapped.x, end) + caret_width;
    const float caret = carets.caret(view.caret).x * scale;
    if (high - low <= room.width) {
        view.shift = menu.next.mirrored() ? room.width - high : -low;
    } else {
        const int before = menu.shown.find(widget.key);
        view.shift = before != no_widget && view.editing ? menu.shown[before].field.shift : 0;
        view.shift = std::max(std::min(view.shift, room.width - caret_width - caret), -caret);
        view.shift = std::max(std::min(view.shift, -low), room.width - high);
    }
    view.shift = std::floor(view.shift);

    const float line = widget.style->line_height;
    const float top = room.y + std::floor((room.height - line) / 2);
    const float caret_x = std::max(room.x, room.x + view.shift + std::floor(caret));
    view.caret_area = {caret_x, top, caret_width, line};
    view.marks = carets.selection(view.mark_begin, view.mark_end);
    for (Rect& mark : view.marks) mark = {room.x + view.shift + mark.x * scale, top, mark.width * scale, line};
}

}  // namespace

void press_widget(MenuState& menu, int index, bool by_pad) {
    const Widget& widget = menu.shown[index];
    if (widget.cap == KeyCap::done) {
        end_editing(menu, true);
        menu.report.pressed = true;
    } else if (widget.cap != KeyCap::none) {
        menu.edit.input.typed +=
            widget.cap == KeyCap::letter ? widget.text.text : (widget.cap == KeyCap::space ? " " : "\b");
    } else if (widget.kind != WidgetKind::field) {
        menu.requests.press = widget.key;
    } else if (menu.edit.field != widget.key && !menu.edit.keyboard_open) {
        end_editing(menu, false);
        menu.edit = {.field = widget.key, .keyboard_open = by_pad};
        menu.report.pressed = true;
    }
}

void end_editing(MenuState& menu, bool submitted) {
    if (menu.edit.field == 0) return;
    menu.edit.submitted = submitted;
    menu.ended_edit = std::exchange(menu.edit, {});
}

void drop_editing(MenuState& menu) {
    if (const int field = menu.next.find(menu.edit.field); field != no_widget)
        menu.next[field].field = {.placeholder = menu.next[field].field.placeholder};
    menu.edit = {};
}

std::size_t field_offset_at(const Widget& field, glm::vec2 point) {
    const float x = (point.x - field.text.area.x - field.field.shift) / field.style->text_scale;
    return field.field.placeholder ? 0 : carets_of(field).offset_at({x, 0});
}

void finish_fields(MenuState& menu) {
    const int field = menu.next.find(menu.edit.field);
    if (field == no_widget || !menu.next[field].options.enabled || menu.next[field].dialog != menu.next.top_dialog)
        drop_editing(menu);
    if (!menu.edit.keyboard_open) return;
    const ui::WidgetOptions close{.gap = menu.next.skin->scaled(1)};
    declare_inside(menu, declare_anchor(menu, ui::Anchor::bottom, true, {}, Site::current()), [&] {
        declare_inside(menu, declare(menu, WidgetKind::panel, "panel", close, Site::current()),
                       [&] { declare_keyboard(menu, field); });
    });
}

void place_fields(MenuState& menu) {
    for (Widget& widget : menu.next.widgets) {
        if (widget.kind != WidgetKind::field || (widget.visible().empty() && !widget.field.editing)) continue;
        place_field(menu, widget);
        if (!widget.field.editing) continue;
        menu.report.typing = true;
        menu.report.caret = widget.field.caret_area;
    }
}

}  // namespace kitloft::detail::inline menus

namespace kitloft::ui {

TextFieldResult Menu::text_field(std::string& text, const TextFieldOptions& field, const WidgetOptions& options,
                                 Site site) {
    detail::MenuState& menu = *state_;
    const int index = detail::declare(menu, detail::WidgetKind::field, "field", options, site);
    detail::Widget& widget = menu.next[index];
    TextFieldResult result;
    for (detail::TextEdit* edit : {&menu.ended_edit, &menu.edit}) {
        if (edit->field != widget.key || !widget.options.enabled) continue;
        const std::string before = text;
        menu.report.copied += detail::apply_edit(*edit, text, field.max_length, *widget.style);
        result = {result.changed || text != before, result.submitted || edit->submitted};
        edit->keyboard = field.keyboard;
    }
    menu.report.changed = menu.report.changed || result.changed;

    const bool editing = menu.edit.field == widget.key && widget.options.enabled;
    const std::string shown = editing ? detail::show_edit(menu.edit, text, widget.field) : text;
    widget.field.placeholder = shown.empty();
    detail::set_text(menu, index, &detail::Widget::text, shown.empty() ? field.placeholder : shown);
    return result;
}

}  // namespace kitloft::ui
