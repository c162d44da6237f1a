// Declares widgets, and carries out what the player asked of each.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/core/detail/stop.hpp>
#include <kitloft/ui/menu.hpp>

#include "ui/menu_state.hpp"
#include "ui/scrolling.hpp"

namespace kitloft::detail::inline menus {
namespace {

WidgetKey make_key(MenuState& menu, WidgetKind kind, ui::WidgetId id, const std::source_location& site) {
    const Widget* container = menu.container != no_widget ? &menu.next[menu.container] : nullptr;
    auto key = static_cast<WidgetKey>(kind);
    if (id != ui::WidgetId{}) {
        // It stays the same widget as it moves among containers without ids, such as a list's rows.
        key = mix_hash(mix_hash(key, container != nullptr ? container->scope : 0), id.hash());
        // Repeats are told apart by their containers, since a list declares other rows as it scrolls.
        if (menu.occurrences[key]++ == 0) return key | 1U;
    } else {
        key = mix_hash(mix_hash(mix_hash(key, fnv1a_64(site.file_name())), site.line()), site.column());
    }
    key = mix_hash(key, container != nullptr ? container->key : 0);
    return mix_hash(key, menu.occurrences[key]++) | 1U;
}

void link_to_container(WidgetTree& tree, int index, int container) {
    Widget& widget = tree[index];
    Widget& parent = tree[container];
    if (widget.options.id == ui::WidgetId{}) widget.scope = parent.scope;
    widget.dialog = parent.dialog;
    widget.options.enabled = widget.options.enabled && parent.options.enabled;
    widget.options.focusable = widget.options.focusable && parent.options.focusable;
    if (widget.kind == WidgetKind::anchor) return;
    widget.anchor = parent.anchor;
    widget.parent = container;
    (parent.last_child != no_widget ? tree[parent.last_child].next_sibling : parent.first_child) = index;
    parent.last_child = index;
}

int add_widget(MenuState& menu, WidgetKind kind, WidgetKey key, std::string_view style,
               const ui::WidgetOptions& options) {
    WidgetTree& tree = menu.next;
    const int index = tree.count();
    Widget& widget = tree.widgets.emplace_back();
    widget.kind = kind;
    widget.key = widget.scope = key;
    widget.options = options;
    widget.options.style = {};
    widget.options.spans = {};
    if (kind != WidgetKind::field) widget.text.spans.assign(options.spans.begin(), options.spans.end());
    for (const StyledSpan& span : widget.text.spans) widget.text.icon_versions += span.icon.version();
    widget.options.grow = sane_length(options.grow);
    widget.style = &tree.skin->style(options.style, style);
    widget.padding = options.padding ? glm::vec2{std::round(sane_length(*options.padding))} : widget.style->padding;
    widget.gap = options.gap ? std::round(sane_length(*options.gap)) : tree.skin->scaled(tree.skin->theme.gap);
    if (kind == WidgetKind::scroll || kind == WidgetKind::anchor) widget.scroll = remembered_scroll(menu, key);
    if (menu.container != no_widget) link_to_container(tree, index, menu.container);
    tree.index_of[key] = index;
    return index;
}

/// The same widget in the last step, if what was measured of it then still holds.
const Widget* measured_before(const MenuState& menu, const Widget& widget) {
    const int before = menu.shown.find(widget.key);
    return before != no_widget && menu.shown[before].style == widget.style ? &menu.shown[before] : nullptr;
}

bool is_asked(const Widget& widget, WidgetKey asked) {
    return widget.key == asked && widget.options.enabled;
}

int steps_asked(const MenuState& menu, const Widget& widget) {
    return is_asked(widget, menu.requests.nudge) ? menu.requests.nudge_steps : 0;
}

template <class T>
bool change(MenuState& menu, T& value, T to) {
    if (value == to) return false;
    value = to;
    menu.report.changed = true;
    return true;
}

float as_fraction(double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0;
}

/// Values are found from the range, and never summed, so that errors do not build up.
std::optional<float> slid_value(const MenuState& menu, const Widget& slider, float value,
                                const ui::SliderRange& range) {
    const double span = static_cast<double>(range.max) - range.min;
    if (!(span > 0 && std::isfinite(span))) return std::nullopt;
    double notches = range.step > 0 ? std::max(span / range.step, 1.0) : 20;
    // A float's 0.1 is a little more than a tenth, and ten of them must still lead from -1 to 0.
    if (std::abs(notches - std::round(notches)) < notches * 1e-6) notches = std::round(notches);
    double notch = 0;
    if (is_asked(slider, menu.requests.slide)) {
        notch = menu.requests.slide_fraction * notches;
        if (range.step > 0 && notch < notches) notch = std::round(notch);
    } else if (const int steps = steps_asked(menu, slider); steps != 0) {
        const double distance = std::isnan(value) ? 0 : std::clamp(static_cast<double>(value) - range.min, 0.0, span);
        const double at = distance * notches / span;
        constexpr double rounding = 0.01;
        notch = (steps > 0 ? std::floor(at + rounding) : std::ceil(at - rounding)) + steps;
    } else {
        return std::nullopt;
    }
    return notch > notches - 1e-3 ? range.max : static_cast<float>(range.min + span * std::max(notch, 0.0) / notches);
}

void measure_choices(const MenuState& menu, Widget& widget, ui::TextsRef choices) {
    for (std::size_t at = 0; at < choices.size(); ++at)
        widget.choices_hash = mix_hash(widget.choices_hash, fnv1a_64(choices[at]));
    if (const Widget* before = measured_before(menu, widget); before && before->choices_hash == widget.choices_hash) {
        widget.widest_choice = before->widest_choice;
        return;
    }
    for (std::size_t at = 0; at < choices.size(); ++at)
        widget.widest_choice = std::max(widget.widest_choice, widget.style->measure(choices[at]).x);
}

std::optional<std::size_t> focus_row(const MenuState& menu, const Widget& list) {
    if (menu.focus.asked_row && menu.focus.asked_id == list.options.id) return menu.focus.asked_row;
    const WidgetTree& shown = menu.shown;
    // Behind a dialog, it is the row to which the focus will return.
    for (const WidgetKey key : {menu.focus.key, menu.focus.trail.empty() ? 0 : menu.focus.trail.back().key}) {
        for (int at = shown.find(key); at != no_widget && shown[at].parent != no_widget; at = shown[at].parent) {
            if (shown[shown[at].parent].key == list.key) return shown[at].row_index;
        }
    }
    return std::nullopt;
}

bool report_press(MenuState& menu, int index) {
    const bool pressed = is_asked(menu.next[index], menu.requests.press);
    menu.report.pressed = menu.report.pressed || pressed;
    return pressed;
}

}  // namespace

int declare(MenuState& menu, WidgetKind kind, std::string_view style, const ui::WidgetOptions& options,
            const std::source_location& site) {
    if (!menu.stepping) {
        stop({"A widget was declared outside ui::Menu::step, in ", site.function_name(),
              ". Declare it in the lambda that step takes."});
    }
    return add_widget(menu, kind, make_key(menu, kind, options.id, site), style, options);
}

int declare_anchor(MenuState& menu, ui::Anchor place, bool modal, const ui::WidgetOptions& options,
                   const std::source_location& site) {
    const int index = declare(menu, WidgetKind::anchor, {}, options, site);
    WidgetTree& tree = menu.next;
    Widget& anchor = tree[index];
    anchor.anchor = index;
    anchor.place = place;
    if (!options.padding) anchor.padding = glm::vec2{tree.skin->scaled(tree.skin->theme.margin)};
    if (modal) {
        tree.top_dialog = anchor.dialog = index;
        anchor.options.enabled = anchor.options.focusable = true;
    }
    tree.anchors.push_back(index);
    return index;
}

void declare_inside(MenuState& menu, int container, ui::Contents<> contents) {
    const int outer = std::exchange(menu.container, container);
    contents();
    menu.container = outer;
}

void set_text(MenuState& menu, int index, MeasuredText Widget::* which, std::string_view text) {
    Widget& widget = menu.next[index];
    const Widget* before = measured_before(menu, widget);
    MeasuredText& now = widget.*which;
    now.text = text;
    if (before == nullptr) return;
    const MeasuredText& then = before->*which;
    if (then.text == now.text && then.spans == now.spans && then.icon_versions == now.icon_versions) now = then;
}

}  // namespace kitloft::detail::inline menus

namespace kitloft::ui {

using detail::declare;
using detail::declare_inside;
using detail::MenuState;
using detail::Widget;
using detail::WidgetKind;

void Menu::label(std::string_view text, const WidgetOptions& options, Site site) {
    detail::set_text(*state_, declare(*state_, WidgetKind::label, "label", options, site), &Widget::text, text);
}

void Menu::picture(const Handle<Image>& image, const ImageStyle& style, const WidgetOptions& options, Site site) {
    const int index = declare(*state_, WidgetKind::picture, {}, options, site);
    state_->next[index].image = image;
    state_->next[index].image_style = style;
}

void Menu::progress(float fraction, const WidgetOptions& options, Site site) {
    const int index = declare(*state_, WidgetKind::progress, "progress", options, site);
    state_->next[index].fraction = detail::as_fraction(fraction);
}

void Menu::space(const WidgetOptions& options, Site site) {
    declare(*state_, WidgetKind::space, {}, options, site);
}

bool Menu::button(std::string_view text, const WidgetOptions& options, Site site) {
    const int index = declare(*state_, WidgetKind::button, "button", options, site);
    detail::set_text(*state_, index, &Widget::text, text);
    return detail::report_press(*state_, index);
}

bool Menu::button(const WidgetOptions& options, Contents<> contents, Site site) {
    const int index = declare(*state_, WidgetKind::button, "button", options, site);
    declare_inside(*state_, index, contents);
    return detail::report_press(*state_, index);
}

bool Menu::toggle(std::string_view text, bool& value, const WidgetOptions& options, Site site) {
    MenuState& menu = *state_;
    const int index = declare(menu, WidgetKind::toggle, "toggle", options, site);
    detail::set_text(menu, index, &Widget::text, text);
    const bool changed = detail::is_asked(menu.next[index], menu.requests.press) && detail::change(menu, value, !value);
    menu.next[index].fraction = value ? 1 : 0;
    return changed;
}

bool Menu::slider(std::string_view text, float& value, const SliderRange& range, const WidgetOptions& options,
                  Site site) {
    MenuState& menu = *state_;
    const int index = declare(menu, WidgetKind::slider, "slider", options, site);
    detail::set_text(menu, index, &Widget::text, text);
    const std::optional<float> slid = detail::slid_value(menu, menu.next[index], value, range);
    const bool changed = slid && detail::change(menu, value, *slid);
    const double span = static_cast<double>(range.max) - range.min;
    menu.next[index].fraction = span > 0 ? detail::as_fraction((static_cast<double>(value) - range.min) / span) : 0;
    return changed;
}

bool Menu::choice(std::string_view text, int& index, TextsRef choices, const WidgetOptions& options, Site site) {
    MenuState& menu = *state_;
    const int added = declare(menu, WidgetKind::choice, "choice", options, site);
    Widget& widget = menu.next[added];
    const auto count = static_cast<int>(choices.size());
    const auto in_range = [&] { return index >= 0 && index < count; };
    const int steps = detail::is_asked(widget, menu.requests.press) ? 1 : detail::steps_asked(menu, widget);
    const bool changed = steps != 0 && count > 0 &&
                         detail::change(menu, index, in_range() ? (index + steps % count + count) % count : 0);
    detail::set_text(menu, added, &Widget::text, text);
    detail::set_text(menu, added, &Widget::value, in_range() ? choices[index] : std::string_view{});
    detail::measure_choices(menu, widget, choices);
    return changed;
}

void Menu::row(const WidgetOptions& options, Contents<> contents, Site site) {
    declare_inside(*state_, declare(*state_, WidgetKind::row, {}, options, site), contents);
}

void Menu::column(const WidgetOptions& options, Contents<> contents, Site site) {
    declare_inside(*state_, declare(*state_, WidgetKind::column, {}, options, site), contents);
}

void Menu::panel(const WidgetOptions& options, Contents<> contents, Site site) {
    declare_inside(*state_, declare(*state_, WidgetKind::panel, "panel", options, site), contents);
}

void Menu::scroll(const WidgetOptions& options, Contents<> contents, Site site) {
    const int index = declare(*state_, WidgetKind::scroll, "list", options, site);
    state_->next[index].scroll.is_list = false;
    declare_inside(*state_, index, contents);
}

void Menu::list(std::size_t count, const WidgetOptions& options, Contents<std::size_t> declare_row, Site site) {
    MenuState& menu = *state_;
    const int index = declare(menu, WidgetKind::scroll, "list", options, site);
    Widget& widget = menu.next[index];
    widget.scroll.is_list = true;
    widget.scroll.rows = count;
    const detail::WidgetKey key = widget.key;
    // A list may grow to any height in this step, and rows change their height with the skin.
    const float most_height = options.height > 0 && options.grow <= 0 ? std::min(options.height, menu.next.area.height)
                                                                      : menu.next.area.height;
    const auto ranges = detail::rows_to_declare(widget.scroll, menu.next.skin == menu.shown.skin ? most_height : 0,
                                                detail::focus_row(menu, widget));
    declare_inside(menu, index, [&] {
        std::size_t row_index = 0;
        for (const detail::RowRange range : ranges) {
            for (row_index = std::max(row_index, range.begin); row_index < range.end; ++row_index) {
                const int added =
                    detail::add_widget(menu, WidgetKind::column, detail::mix_hash(key, row_index) | 1U, {}, {});
                menu.next[added].row_index = row_index;
                declare_inside(menu, added, [&] { declare_row(row_index); });
            }
        }
    });
}

void Menu::anchor(Anchor place, const WidgetOptions& options, Contents<> contents, Site site) {
    declare_inside(*state_, detail::declare_anchor(*state_, place, false, options, site), contents);
}

void Menu::dialog(const WidgetOptions& options, Contents<> contents, Site site) {
    declare_inside(*state_, detail::declare_anchor(*state_, Anchor::center, true, {}, site),
                   [&] { panel(options, contents, site); });
}

}  // namespace kitloft::ui
