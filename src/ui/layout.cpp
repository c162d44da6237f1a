#include "ui/layout.hpp"

// Widths go up the tree and then down it; text wraps; heights go up and then down. Places are found from left to right,
// and each is flipped within its parent if the menu is mirrored.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <glm/common.hpp>

namespace kitloft::detail::inline menus {
namespace {

constexpr int x_axis = 0;
constexpr int y_axis = 1;

int main_axis(const Widget& widget) {
    return widget.kind == WidgetKind::row ? x_axis : y_axis;
}

float given_size(const Widget& widget, int axis) {
    return std::ceil(sane_length(axis == x_axis ? widget.options.width : widget.options.height));
}

float bar_room(const WidgetTree& tree, const Widget& widget) {
    if (widget.kind != WidgetKind::scroll) return 0;
    return tree.skin->scaled(tree.skin->theme.scroll_bar_width) + tree.skin->scaled(2);
}

/// What is not for the contents.
float frame_size(const WidgetTree& tree, const Widget& widget, int axis) {
    return 2 * widget.padding[axis] + (axis == x_axis ? bar_room(tree, widget) : 0);
}

float inner_size(const WidgetTree& tree, const Widget& widget, int axis) {
    return std::max(0.0F, widget.size[axis] - frame_size(tree, widget, axis));
}

float share_before(ui::Align align) {
    return align == ui::Align::center ? 0.5F : (align == ui::Align::end ? 1.0F : 0.0F);
}

void measure_once(const Widget& widget, MeasuredText& text) {
    if (text.measured) return;
    text.unwrapped = text.size = text.text.empty() ? glm::vec2{0} : widget.style->measure(text.text, text.spans);
    text.wrap_width = 0;
    text.measured = true;
}

float wrapped_height(const Widget& widget, MeasuredText& text, float room) {
    const float wrap_width = text.unwrapped.x > room ? std::max(room, 1.0F) : 0;
    if (wrap_width != text.wrap_width) {
        text.wrap_width = wrap_width;
        text.size = wrap_width > 0 ? widget.style->measure(text.text, text.spans, wrap_width) : text.unwrapped;
    }
    return std::max(text.size.y, widget.style->line_height);
}

bool has_side_control(const Widget& widget) {
    return widget.kind >= WidgetKind::toggle && widget.kind <= WidgetKind::choice;
}

float natural_control_width(const Widget& widget) {
    const float line = widget.style->line_height;
    if (widget.kind == WidgetKind::toggle) return std::round(1.8F * line);
    return widget.kind == WidgetKind::slider ? 6 * line : std::max(6 * line, widget.widest_choice + 2 * line);
}

/// The text and the space after it.
float caption_width(const Widget& widget) {
    return widget.text.text.empty() ? 0 : widget.text.unwrapped.x + widget.style->line_height;
}

/// Half where that fits, so that the controls of a column line up.
float control_width(const Widget& widget, float inner) {
    const float natural = natural_control_width(widget);
    if (widget.kind == WidgetKind::toggle) return std::min(natural, inner);
    if (widget.text.text.empty()) return inner;
    const float half = std::floor(inner / 2);
    const float spare = inner - caption_width(widget);
    return natural > half ? std::clamp(spare, half, natural) : std::clamp(spare, natural, half);
}

float caption_room(const Widget& widget, float inner) {
    return std::max(0.0F, inner - control_width(widget, inner) - widget.style->line_height);
}

float picture_length(const WidgetTree& tree, const Widget& widget, int axis) {
    const glm::vec2 own = picture_size(widget);
    const float other = given_size(widget, 1 - axis);
    if (other > 0 && own[1 - axis] > 0) return std::round(sane_length(other * own[axis] / own[1 - axis]));
    return tree.skin->scaled(own[axis]);
}

float leaf_width(const WidgetTree& tree, Widget& widget) {
    if (widget.kind == WidgetKind::picture) return picture_length(tree, widget, x_axis);
    if (widget.kind == WidgetKind::progress) return 6 * widget.style->line_height;
    measure_once(widget, widget.text);
    measure_once(widget, widget.value);
    if (widget.kind == WidgetKind::field) return 10 * widget.style->line_height;
    if (has_side_control(widget)) return caption_width(widget) + natural_control_width(widget);
    return widget.text.unwrapped.x;
}

float leaf_height(const WidgetTree& tree, Widget& widget) {
    const float line = widget.style->line_height;
    const float inner = inner_size(tree, widget, x_axis);
    if (widget.kind == WidgetKind::picture) return picture_length(tree, widget, y_axis);
    if (widget.kind == WidgetKind::progress) return std::round(0.6F * line);
    if (widget.kind == WidgetKind::field) return line;
    if (widget.kind == WidgetKind::label || widget.kind == WidgetKind::button)
        return wrapped_height(widget, widget.text, inner);
    if (!has_side_control(widget)) return 0;
    return std::max(wrapped_height(widget, widget.text, caption_room(widget, inner)),
                    wrapped_height(widget, widget.value, control_width(widget, inner) - 2 * line));
}

/// Such children keep their ratio, so that cards are as wide as each other whatever their texts. A spacer is not one.
bool shares_row(const Widget& child, int axis) {
    return axis == x_axis && child.options.grow > 0 && child.natural.x > 0;
}

struct Demand {
    double natural = 0;
    double least = 0;
};

Demand children_demand(const WidgetTree& tree, const Widget& widget, int axis) {
    Demand demand;
    const bool along = axis == main_axis(widget);
    float shares = 0;
    float share_size = 0;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling) {
        const Widget& child = tree[at];
        if (!along) {
            demand = {std::max<double>(demand.natural, child.natural[axis]),
                      std::max<double>(demand.least, child.least[axis])};
            continue;
        }
        const float gap = at != widget.first_child ? widget.gap : 0;
        demand.least += gap + child.least[axis];
        demand.natural += gap;
        if (shares_row(child, axis)) {
            shares += child.options.grow;
            share_size = std::max(share_size, child.natural[axis] / child.options.grow);
        } else {
            demand.natural += child.natural[axis];
        }
    }
    demand.natural += std::ceil(sane_length(shares * share_size));
    return demand;
}

double list_height(const WidgetTree& tree, Widget& list) {
    list.scroll.row_pitch = std::max(1.0F, tree[list.first_child].natural.y) + list.gap;
    return static_cast<double>(list.scroll.rows) * list.scroll.row_pitch - list.gap;
}

void ask_for_size(WidgetTree& tree, Widget& widget, int axis) {
    Demand demand;
    if (widget.first_child == no_widget) {
        demand.natural = axis == x_axis ? leaf_width(tree, widget) : leaf_height(tree, widget);
        const bool rigid = axis == y_axis || widget.kind == WidgetKind::picture;
        demand.least = rigid ? demand.natural : 0;
    } else if (widget.scroll.is_list && axis == y_axis) {
        demand.natural = list_height(tree, widget);
    } else {
        demand = children_demand(tree, widget, axis);
    }
    const float frame = frame_size(tree, widget, axis);
    const float given = given_size(widget, axis);
    widget.natural[axis] = given > 0 ? given : sane_length(static_cast<float>(demand.natural)) + frame;
    widget.least[axis] = given > 0 ? given : sane_length(static_cast<float>(demand.least)) + frame;
    if (widget.kind != WidgetKind::scroll || axis != y_axis) return;
    // A list declares no more rows than fill the area, even inside a scroll, which would give it any height.
    if (widget.scroll.is_list) widget.natural.y = std::min(widget.natural.y, tree.area.height);
    widget.least.y = std::min(widget.natural.y, 3 * widget.style->line_height + frame);
}

/// Sizes the children by `size_at`, which never falls as its level rises, at the level at which they fill `room`.
template <class SizeAt>
void fill_to_level(WidgetTree& tree, const Widget& widget, float room, float highest, SizeAt size_at) {
    float low = 0;
    for (int halving = 0; halving < 32; ++halving) {
        const float level = (low + highest) / 2;
        float total = 0;
        for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling)
            total += size_at(tree[at], level);
        (total <= room ? low : highest) = level;
    }
    // Rounding the running total leaves no unit over.
    float exact = 0;
    float used = 0;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling) {
        exact += size_at(tree[at], low);
        used += tree[at].size[main_axis(widget)] = std::floor(exact + 0.25F) - used;
    }
}

void share_along(WidgetTree& tree, const Widget& widget, int axis) {
    const bool cramped = children_demand(tree, widget, axis).natural > inner_size(tree, widget, axis);
    float room = inner_size(tree, widget, axis) + widget.gap;
    float least = 0;
    float most_grow = 0;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling) {
        tree[at].size[axis] = tree[at].natural[axis];
        room -= widget.gap;
        least += tree[at].least[axis];
        most_grow = std::max(most_grow, tree[at].options.grow);
    }
    room = std::max(room, 0.0F);
    if (!cramped && most_grow > 0) {
        fill_to_level(tree, widget, room, room, [&](const Widget& child, float level) {
            return std::max(child.natural[axis], level * child.options.grow / most_grow);
        });
    } else if (least > room && axis == x_axis) {
        fill_to_level(tree, widget, room, 1, [&](const Widget& child, float level) { return level * child.least.x; });
    } else if (cramped && widget.kind != WidgetKind::scroll) {
        // The largest give way first, so that a paragraph wraps before the button beside it does.
        fill_to_level(tree, widget, room, room, [&](const Widget& child, float level) {
            const float size =
                shares_row(child, axis) ? level * child.options.grow / most_grow : std::min(level, child.natural[axis]);
            return std::max(child.least[axis], size);
        });
    }
}

void share_across(WidgetTree& tree, const Widget& widget, int axis) {
    const float room = inner_size(tree, widget, axis);
    const bool stretch = widget.options.align.value_or(ui::Align::stretch) == ui::Align::stretch;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling) {
        Widget& child = tree[at];
        child.size[axis] = stretch && given_size(child, axis) == 0 ? room : std::min(room, child.natural[axis]);
        if (axis == y_axis) child.size.y = std::max(child.size.y, child.least.y);
    }
}

void give_sizes(WidgetTree& tree, Widget& widget, int axis) {
    if (widget.kind == WidgetKind::anchor) {
        const float room = axis == x_axis ? tree.area.width : tree.area.height;
        const float margins = given_size(widget, axis) > 0 ? 2 * widget.padding[axis] : 0;
        widget.size[axis] = widget.place == ui::Anchor::fill ? room : std::min(room, widget.natural[axis] + margins);
    }
    if (axis != main_axis(widget)) {
        share_across(tree, widget, axis);
    } else if (widget.scroll.is_list) {
        widget.size.y = std::min(widget.size.y, tree.area.height);
        for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling)
            tree[at].size.y = widget.scroll.row_pitch - widget.gap;
    } else {
        share_along(tree, widget, axis);
    }
}

double contents_length(const WidgetTree& tree, const Widget& widget) {
    if (widget.first_child == no_widget) return 0;
    if (widget.scroll.is_list) return static_cast<double>(widget.scroll.rows) * widget.scroll.row_pitch - widget.gap;
    double length = -widget.gap;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling)
        length += widget.gap + tree[at].size[main_axis(widget)];
    return length;
}

void find_scrollers(WidgetTree& tree) {
    for (Widget& widget : tree.widgets) {
        if (widget.kind == WidgetKind::scroll || widget.kind == WidgetKind::anchor) {
            const double overflow = contents_length(tree, widget) - inner_size(tree, widget, y_axis);
            widget.scroll.overflow = std::max(0.0, std::ceil(overflow));
            widget.scroll.wanted = std::clamp(widget.scroll.wanted, 0.0, widget.scroll.overflow);
        }
        if (widget.parent == no_widget) continue;
        widget.scroller = tree[widget.parent].overflows() ? widget.parent : tree[widget.parent].scroller;
    }
}

void find_focusable(WidgetTree& tree) {
    std::vector<bool> holds_one(tree.widgets.size());
    for (int index = tree.count() - 1; index >= 0; --index) {
        Widget& widget = tree[index];
        // Keys can scroll text only if what holds it has the focus.
        const bool is_reading =
            widget.overflows() && !holds_one[index] && (widget.kind == WidgetKind::scroll || widget.dialog == index);
        widget.takes_focus = (widget.is_control() || is_reading) && widget.options.enabled && widget.options.focusable;
        if (widget.parent != no_widget && (widget.takes_focus || holds_one[index])) holds_one[widget.parent] = true;
    }
    for (int index = 0; index < tree.count(); ++index) {
        if (tree[index].takes_focus && tree[index].dialog == tree.top_dialog) tree.focusable.push_back(index);
    }
}

/// The area that is `from_start` inside the start edge of `outer`.
Rect inside(const WidgetTree& tree, const Rect& outer, glm::vec2 from_start, glm::vec2 size) {
    const float x = tree.mirrored() ? outer.right() - from_start.x - size.x : outer.x + from_start.x;
    return {x, outer.y + from_start.y, size.x, size.y};
}

void place_anchor(const WidgetTree& tree, Widget& anchor) {
    const int place = static_cast<int>(anchor.place);
    const glm::vec2 share = glm::vec2{glm::ivec2{place % 3, place / 3}} / 2.0F;
    const glm::vec2 spare = glm::vec2{tree.area.width, tree.area.height} - anchor.size;
    anchor.area = inside(tree, tree.area, glm::floor(spare * share), anchor.size);
    anchor.clip = tree.area;
}

void place_parts(const WidgetTree& tree, Widget& widget) {
    const glm::vec2 inner{inner_size(tree, widget, x_axis), inner_size(tree, widget, y_axis)};
    widget.text.area = inside(tree, widget.area, widget.padding, inner);
    if (widget.kind == WidgetKind::label && main_axis(tree[widget.parent]) == y_axis) {
        widget.text.area.height = std::min(inner.y, widget.text.size.y);
    } else if (widget.overflows()) {
        const float bar = tree.skin->scaled(tree.skin->theme.scroll_bar_width);
        const float inset = widget.kind == WidgetKind::scroll ? widget.padding.x : 0;
        widget.control = inside(tree, widget.area, {widget.size.x - inset - bar, widget.padding.y}, {bar, inner.y});
    } else if (has_side_control(widget)) {
        const float width = control_width(widget, inner.x);
        const float line = widget.style->line_height;
        widget.control = inside(tree, widget.text.area, {inner.x - width, 0}, {width, inner.y});
        widget.value.area = inside(tree, widget.control, {line, 0}, {std::max(0.0F, width - 2 * line), inner.y});
        widget.text.area = inside(tree, widget.text.area, {0, 0}, {caption_room(widget, inner.x), inner.y});
    }
}

void place_children(WidgetTree& tree, Widget& widget) {
    const int along = main_axis(widget);
    const int across = 1 - along;
    widget.scroll.offset = std::round(widget.scroll.wanted);
    const double spare = std::max(0.0, inner_size(tree, widget, along) - contents_length(tree, widget));
    int gaps = -1;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling) ++gaps;
    const double spread = widget.options.justify == ui::Align::stretch && gaps > 0 ? spare / gaps : 0;
    const double first = widget.padding[along] + spare * share_before(widget.options.justify) - widget.scroll.offset;
    const Rect view{widget.area.x, widget.area.y + (widget.kind == WidgetKind::scroll ? widget.padding.y : 0),
                    widget.size.x,
                    widget.kind == WidgetKind::scroll ? inner_size(tree, widget, y_axis) : widget.size.y};

    double next = first;
    for (int at = widget.first_child; at != no_widget; at = tree[at].next_sibling) {
        Widget& child = tree[at];
        if (widget.scroll.is_list) next = first + static_cast<double>(child.row_index) * widget.scroll.row_pitch;
        const float beside = std::max(0.0F, inner_size(tree, widget, across) - child.size[across]);
        // A child of a given size that cannot stretch is in the middle.
        const ui::Align align = widget.options.align.value_or(ui::Align::stretch);
        glm::vec2 from_start{0, 0};
        from_start[along] = static_cast<float>(std::floor(next));
        from_start[across] =
            widget.padding[across] + std::floor(beside * (align == ui::Align::stretch ? 0.5F : share_before(align)));
        child.area = inside(tree, widget.area, from_start, child.size);
        child.clip = widget.overflows() ? intersection(widget.clip, view) : widget.clip;
        next += child.size[along] + widget.gap + spread;
    }
}

}  // namespace

void size_widgets(WidgetTree& tree) {
    for (const int axis : {x_axis, y_axis}) {
        for (int index = tree.count() - 1; index >= 0; --index) ask_for_size(tree, tree[index], axis);
        for (Widget& widget : tree.widgets) give_sizes(tree, widget, axis);
    }
    std::ranges::sort(tree.anchors, {}, [&](int index) { return std::pair{tree[index].dialog, index}; });
    find_scrollers(tree);
    find_focusable(tree);
}

void place_widgets(WidgetTree& tree) {
    for (Widget& widget : tree.widgets) {
        if (widget.kind == WidgetKind::anchor) place_anchor(tree, widget);
        place_parts(tree, widget);
        place_children(tree, widget);
    }
}

glm::vec2 picture_size(const Widget& widget) {
    const Rect& source = widget.image_style.source;
    if (!source.empty()) return {sane_length(source.width), sane_length(source.height)};
    return widget.image.ready() ? glm::vec2{widget.image->width, widget.image->height} : glm::vec2{0};
}

float knob_width(const Widget& slider) {
    return std::min(slider.control.width, 2 * std::round(0.3F * slider.style->line_height));
}

}  // namespace kitloft::detail::inline menus
