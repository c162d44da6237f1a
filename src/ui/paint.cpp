#include "ui/paint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "ui/layout.hpp"
#include "ui/paint_shapes.hpp"
#include "ui/scrolling.hpp"

namespace kitloft::detail::inline menus {
namespace {

/// A band of that height through the middle of the area.
Rect middle_band(const Rect& area, float height) {
    return {area.x, area.y + std::floor((area.height - height) / 2), area.width, height};
}

class MenuPainter {
public:
    MenuPainter(const MenuState& menu, DrawList& list) : menu_(menu), tree_(menu.shown), list_(list) {}

    void paint_all() {
        for (const int anchor : tree_.anchors) {
            if (anchor == tree_.top_dialog) list_.fill_rect(tree_.area, {.color = tree_.skin->theme.dim});
            paint(tree_[anchor], nullptr);
        }
    }

private:
    [[nodiscard]] const ui::Look& look_of(const Widget& widget) const {
        const ui::WidgetStyle& style = *widget.style->source;
        const PointerState& pointer = menu_.pointer;
        if (!widget.options.enabled) return style.disabled;
        const bool focused = widget.key == menu_.focus.key;
        const bool held_by_key = focused && widget.key == menu_.keys.pressed_widget;
        const bool thumb_held = pointer.grab == PointerState::Grab::thumb && pointer.scroller == widget.key;
        if (widget.field.editing || held_by_key || thumb_held || (pointer.on_target && pointer.target == widget.key))
            return style.pressed;
        const bool lit = widget.takes_focus ? focused && menu_.focus.lit : widget.key == pointer.hovered;
        return lit ? style.focused : style.normal;
    }

    [[nodiscard]] float radius_of(const Widget& widget) const {
        return tree_.skin->scaled(widget.style->source->corner_radius);
    }

    /// The part of the area that is `from_start` from its start edge.
    [[nodiscard]] Rect part_of(const Rect& area, float from_start, float width) const {
        return {tree_.mirrored() ? area.right() - from_start - width : area.x + from_start, area.y, width, area.height};
    }

    /// `holder` is the look of the button that the widget is in, if any.
    void paint(const Widget& widget, const ui::Look* holder) {
        if (widget.first_child == no_widget && widget.visible().empty()) return;
        const ui::Look& look = look_of(widget);
        if (!widget.visible().empty()) {
            paint_box(widget, look);
            const bool is_plain = widget.style == &tree_.skin->style({}, "label");
            paint_own_parts(widget, look, holder != nullptr && is_plain ? holder->text : look.text);
        }
        if (widget.first_child == no_widget) return;
        const Rect& view = tree_[widget.first_child].clip;
        if (view.empty()) return;
        if (widget.overflows()) list_.push_clip(view);
        for (int at = widget.first_child; at != no_widget; at = tree_[at].next_sibling)
            paint(tree_[at], widget.kind == WidgetKind::button ? &look : holder);
        if (widget.overflows()) list_.pop_clip();
    }

    void paint_box(const Widget& widget, const ui::Look& look) {
        if (look.picture.image.ready()) {
            draw_nine_patch(list_, look.picture, widget.area, tree_.skin->settings.scale, tree_.mirrored());
            return;
        }
        fill_rounded(list_, widget.area, radius_of(widget), look.fill);
        outline_rounded(list_, widget.area, radius_of(widget), tree_.skin->scaled(widget.style->source->border_width),
                        look.border);
    }

    void paint_own_parts(const Widget& widget, const ui::Look& look, Color text_color) {
        if (widget.options.enabled) text_color = widget.options.color.value_or(text_color);
        if (widget.overflows()) paint_scroll_bar(widget, look);
        switch (widget.kind) {
            case WidgetKind::picture:
                paint_picture(widget);
                return;
            case WidgetKind::progress:
                paint_bar(widget.text.area, widget.fraction * widget.text.area.width, radius_of(widget), look.track,
                          widget.options.enabled ? widget.options.color.value_or(look.accent) : look.accent);
                return;
            case WidgetKind::field:
                paint_field(widget, look, text_color);
                return;
            case WidgetKind::toggle:
                paint_switch(widget, look);
                break;
            case WidgetKind::slider:
                paint_track(widget, look);
                break;
            case WidgetKind::choice:
                paint_arrows(widget, look);
                paint_text(widget, widget.value, ui::Align::center, text_color);
                break;
            default:
                break;
        }
        if (widget.cap > KeyCap::letter) paint_key_cap(widget, text_color);
        const ui::Align usual = widget.kind == WidgetKind::button ? ui::Align::center : ui::Align::start;
        paint_text(widget, widget.text, widget.options.align.value_or(usual), text_color);
    }

    void write(const Widget& widget, const MeasuredText& text, glm::vec2 place, const TextFormat& format, Color color) {
        const ScaledStyle& style = *widget.style;
        list_.text(style.font, text.text, Affine::place(place, 0, glm::vec2{style.text_scale}),
                   {.color = color,
                    .format = format,
                    .outline = style.source->text_outline,
                    .shadow = style.source->text_shadow},
                   text.spans);
    }

    void paint_text(const Widget& widget, const MeasuredText& text, ui::Align align, Color color) {
        if (text.text.empty()) return;
        TextFormat format = widget.style->format_for(text.text, text.wrap_width);
        format.align = (align == ui::Align::end) != tree_.mirrored() ? TextAlign::right : TextAlign::left;
        if (align == ui::Align::center) format.align = TextAlign::center;
        const float share = format.align == TextAlign::left ? 0 : (format.align == TextAlign::center ? 0.5F : 1);
        const float width = text.wrap_width > 0 ? text.wrap_width : text.size.x;
        const glm::vec2 spare{text.area.width - width, text.area.height - text.size.y};
        write(widget, text, glm::vec2{text.area.x, text.area.y} + glm::floor(spare * glm::vec2{share, 0.5F}), format,
              color);
    }

    void paint_picture(const Widget& widget) {
        ImageStyle style = widget.image_style;
        style.tint = style.tint * widget.options.color.value_or(Color{});
        if (!widget.options.enabled) style.tint = style.tint * Color{160, 160, 160, 128};
        const Rect& room = widget.text.area;
        const glm::vec2 own = picture_size(widget);
        glm::vec2 size{room.width, room.height};
        // One that a container has stretched stays at the size that it asked for.
        if (widget.options.grow == 0) size = glm::min(size, widget.natural - 2.0F * widget.padding);
        if (own.x > 0 && own.y > 0) size = glm::round(own * std::min(size.x / own.x, size.y / own.y));
        const Rect band = middle_band(room, size.y);
        list_.image_in(widget.image, {band.x + std::floor((room.width - size.x) / 2), band.y, size.x, size.y}, style);
    }

    void paint_bar(const Rect& area, float filled_width, float radius, Color track, Color filling) {
        fill_rounded(list_, area, radius, track);
        fill_rounded(list_, part_of(area, 0, std::round(filled_width)), radius, filling);
    }

    void paint_switch(const Widget& widget, const ui::Look& look) {
        const Rect track = middle_band(widget.control, widget.style->line_height);
        const float round = radius_of(widget) > 0 ? track.height : 0;
        const float inset = std::round(track.height / 6);
        const float knob = track.height - 2 * inset;
        fill_rounded(list_, track, round, widget.fraction > 0 ? look.accent : look.track);
        const Rect place =
            part_of(middle_band(track, knob), inset + widget.fraction * (track.width - track.height), knob);
        fill_rounded(list_, place, round, look.text);
    }

    void paint_track(const Widget& widget, const ui::Look& look) {
        const float line = widget.style->line_height;
        const float knob = knob_width(widget);
        const float before = std::round(widget.fraction * (widget.control.width - knob));
        paint_bar(middle_band(widget.control, 2 * std::round(line / 6)), before + knob / 2, radius_of(widget),
                  look.track, look.accent);
        fill_rounded(list_, part_of(middle_band(widget.control, line), before, knob), radius_of(widget), look.text);
    }

    void paint_arrows(const Widget& widget, const ui::Look& look) {
        const float half = std::round(0.35F * widget.style->line_height);
        const float y = widget.control.y + std::floor(widget.control.height / 2);
        for (const auto& [tip, base] : {std::pair{widget.control.x, half}, std::pair{widget.control.right(), -half}}) {
            const std::array<DrawVertex, 3> corners{{{.position = {tip, y}, .color = look.accent},
                                                     {.position = {tip + base, y - half}, .color = look.accent},
                                                     {.position = {tip + base, y + half}, .color = look.accent}}};
            list_.triangles(corners);
        }
    }

    void paint_scroll_bar(const Widget& widget, const ui::Look& own) {
        const ui::Look& look = widget.kind == WidgetKind::scroll ? own : tree_.skin->style({}, "list").source->normal;
        fill_rounded(list_, widget.control, radius_of(widget), look.track);
        fill_rounded(list_, scroll_thumb(widget), radius_of(widget), look.accent);
    }

    void paint_field(const Widget& widget, const ui::Look& look, Color text_color) {
        const FieldView& field = widget.field;
        const Rect& room = widget.text.area;
        const Rect line = middle_band(room, widget.style->line_height);
        list_.push_clip({room.x, widget.area.y, room.width, widget.area.height});
        for (const Rect& mark : field.marks) {
            const float thickness = tree_.skin->scaled(1);
            const Rect underline{mark.x, mark.bottom() - thickness, mark.width, thickness};
            list_.fill_rect(field.composing ? underline : mark,
                            {.color = field.composing ? look.accent : look.accent * Color{255, 255, 255, 110}});
        }
        write(widget, widget.text, {line.x + field.shift, line.y}, widget.style->format,
              field.placeholder ? widget.style->source->disabled.text : text_color);
        if (field.caret_lit) list_.fill_rect(field.caret_area, {.color = look.text});
        list_.pop_clip();
    }

    /// Signs, which need neither a translation nor a glyph.
    void paint_key_cap(const Widget& widget, Color color) {
        const float unit = widget.style->line_height / 10;
        const auto stroke = [&](std::initializer_list<glm::vec2> points) {
            std::vector<glm::vec2> placed;
            const glm::vec2 middle{widget.area.x + widget.area.width / 2, widget.area.y + widget.area.height / 2};
            const glm::vec2 size{widget.cap == KeyCap::backspace && tree_.mirrored() ? -unit : unit, unit};
            for (const glm::vec2 point : points) placed.push_back(middle + point * size);
            list_.polyline(placed, {.color = color, .thickness = std::max(1.0F, unit)});
        };
        if (widget.cap == KeyCap::space) stroke({{-6, -1}, {-6, 2}, {6, 2}, {6, -1}});
        if (widget.cap == KeyCap::done) stroke({{-4, 0}, {-1, 3}, {5, -3}});
        if (widget.cap != KeyCap::backspace) return;
        stroke({{6, 0}, {-5, 0}});
        stroke({{-2, -3}, {-5, 0}, {-2, 3}});
    }

    const MenuState& menu_;
    const WidgetTree& tree_;
    DrawList& list_;
};

}  // namespace

void paint_menu(const MenuState& menu, DrawList& list) {
    MenuPainter{menu, list}.paint_all();
}

}  // namespace kitloft::detail::inline menus
