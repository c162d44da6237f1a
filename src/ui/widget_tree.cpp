#include "ui/widget_tree.hpp"

namespace kitloft::detail::inline menus {

int WidgetTree::find(WidgetKey key) const {
    const auto found = index_of.find(key);
    return found != index_of.end() ? found->second : no_widget;
}

int WidgetTree::find_focusable(WidgetKey key) const {
    const int index = find(key);
    return index != no_widget && widgets[index].takes_focus && widgets[index].dialog == top_dialog ? index : no_widget;
}

int WidgetTree::find_id(ui::WidgetId id) const {
    for (int index = 0; index < count() && id != ui::WidgetId{}; ++index) {
        if (widgets[index].options.id == id) return index;
    }
    return no_widget;
}

bool WidgetTree::is_within(int index, int ancestor) const {
    while (index > ancestor) index = widgets[index].parent;
    return index == ancestor;
}

int WidgetTree::end_focusable(int ancestor, bool last) const {
    for (std::size_t at = 0; at < focusable.size(); ++at) {
        const int index = focusable[last ? focusable.size() - 1 - at : at];
        if (is_within(index, ancestor)) return index;
    }
    return no_widget;
}

int WidgetTree::hit(glm::vec2 point) const {
    int front = no_widget;
    for (int index = 0; index < count(); ++index) {
        const Widget& widget = widgets[index];
        const bool solid = widget.is_control() || widget.kind == WidgetKind::panel ||
                           widget.kind == WidgetKind::scroll || (widget.overflows() && takes_keys());
        if (!solid || widget.dialog != top_dialog || !widget.visible().contains(point.x, point.y)) continue;
        if (front == no_widget || widget.anchor >= widgets[front].anchor) front = index;
    }
    return front;
}

void WidgetTree::clear() {
    widgets.clear();
    index_of.clear();
    anchors.clear();
    focusable.clear();
    top_dialog = no_widget;
}

}  // namespace kitloft::detail::inline menus
