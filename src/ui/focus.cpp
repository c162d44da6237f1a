// Keeps the focus somewhere sensible as widgets, pages and dialogs come and go.

#include <algorithm>
#include <cstddef>
#include <vector>

#include "ui/menu_state.hpp"

namespace kitloft::detail::inline menus {
namespace {

int asked_for(const WidgetTree& tree, const FocusState& focus) {
    int holder = tree.find_id(focus.asked_id);
    if (holder != no_widget && focus.asked_row) {
        const std::size_t row = std::min(*focus.asked_row, tree[holder].scroll.rows - 1);
        holder = tree[holder].first_child;
        while (holder != no_widget && tree[holder].row_index != row) holder = tree[holder].next_sibling;
    }
    return holder != no_widget ? tree.end_focusable(holder, false) : no_widget;
}

/// A new widget that is declared between the same neighbours as the one that went, as "Stop" is in place of "Start".
int replacement(const WidgetTree& before, int lost, const WidgetTree& now) {
    const auto is_new = [&](int index) { return before.find(now[index].key) == no_widget; };
    if (now.focusable.size() != before.focusable.size()) return no_widget;
    const int in_its_place = now.focusable[std::ranges::find(before.focusable, lost) - before.focusable.begin()];
    return is_new(in_its_place) && std::ranges::count_if(now.focusable, is_new) == 1 ? in_its_place : no_widget;
}

/// The next that remains or else the previous, from the innermost container that has either.
int remaining_neighbour(const WidgetTree& before, int lost, const WidgetTree& now) {
    for (int child = lost;; child = before[child].parent) {
        const int container = before[child].parent;
        // A list that has become much shorter has none of the rows that were near the focus.
        const int list =
            container != no_widget && before[container].scroll.is_list ? now.find(before[container].key) : no_widget;
        const bool cut_off = list != no_widget && before[child].row_index >= now[list].scroll.rows;
        if (const int last = cut_off ? now.end_focusable(list, true) : no_widget; last != no_widget) return last;
        int found = no_widget;
        for (int index = 0; index < before.count(); ++index) {
            const bool is_peer = before[index].takes_focus && before[index].dialog == before[lost].dialog &&
                                 before.is_within(index, container);
            const int remains = is_peer ? now.find_focusable(before[index].key) : no_widget;
            if (remains == no_widget) continue;
            found = remains;
            if (index > lost) break;
        }
        if (found != no_widget || container == no_widget) return found;
    }
}

/// Going back to a page also forgets the pages that were opened from it.
int return_along_trail(const WidgetTree& now, std::vector<LeftFocus>& trail) {
    for (std::size_t at = trail.size(); at-- > 0;) {
        const int index = now.find_focusable(trail[at].key);
        if (index == no_widget) continue;
        trail.resize(at);
        return index;
    }
    return no_widget;
}

void add_to_trail(const WidgetTree& before, int lost, std::vector<LeftFocus>& trail) {
    constexpr std::size_t longest_trail = 32;
    if (trail.size() == longest_trail) trail.erase(trail.begin());
    trail.push_back({before[lost].key});
    for (int at = before[lost].scroller; at != no_widget; at = before[at].scroller)
        trail.back().scrollers.emplace_back(before[at].key, before[at].scroll);
}

int first_of_page(const WidgetTree& tree) {
    for (int index = 0; index < tree.count(); ++index) {
        const int inside = tree[index].options.first_focus ? tree.end_focusable(index, false) : no_widget;
        if (inside != no_widget) return inside;
    }
    return tree.end_focusable(no_widget, false);
}

/// What the focus left for a dialog may go when that closes, as a saved game does once its deletion is confirmed.
int after_dialog(const WidgetTree& before, const WidgetTree& now, std::vector<LeftFocus>& trail) {
    const int left = trail.empty() ? no_widget : before.find(trail.back().key);
    if (left == no_widget || now.find_focusable(trail.back().key) != no_widget) return no_widget;
    const int found = remaining_neighbour(before, left, now);
    if (found != no_widget) trail.pop_back();
    return found;
}

int new_home(MenuState& menu) {
    const WidgetTree& before = menu.shown;
    const WidgetTree& now = menu.next;
    const int lost = before.find_focusable(menu.focus.key);
    int found = after_dialog(before, now, menu.focus.trail);
    if (found == no_widget && lost != no_widget) {
        found = remaining_neighbour(before, lost, now);
        const int in_its_place = found != no_widget ? replacement(before, lost, now) : no_widget;
        if (in_its_place != no_widget) found = in_its_place;
    }
    // A dialog that opens over the focus starts afresh, whatever was chosen in it the last time.
    const int still_there = now.find(menu.focus.key);
    const bool covered = still_there != no_widget && now[still_there].dialog != now.top_dialog;
    if (found == no_widget && !covered) found = return_along_trail(now, menu.focus.trail);
    if (found != no_widget) return found;
    if (lost != no_widget) add_to_trail(before, lost, menu.focus.trail);
    return first_of_page(now);
}

}  // namespace

void move_focus(MenuState& menu, int index) {
    const Widget& widget = menu.shown[index];
    if (!widget.takes_focus || widget.key == menu.focus.key) return;
    menu.focus.key = widget.key;
    menu.report.moved = true;
}

void settle_focus(MenuState& menu) {
    FocusState& focus = menu.focus;
    const WidgetTree& now = menu.next;
    int index = now.find_focusable(focus.key);
    if (index == no_widget) {
        index = new_home(menu);
        focus.followed = true;
    }
    if (const int asked = asked_for(now, focus); asked != no_widget) {
        if (now[asked].key != menu.edit.field && !menu.edit.keyboard_open) drop_editing(menu);
        index = asked;
        focus.followed = true;
    }
    focus.key = index != no_widget ? now[index].key : 0;
    focus.asked_id = {};
    focus.asked_row.reset();
    // A menu that has closed opens afresh.
    if (!now.takes_keys()) focus.trail.clear();
}

ScrollState remembered_scroll(const MenuState& menu, WidgetKey key) {
    if (const int before = menu.shown.find(key); before != no_widget) return menu.shown[before].scroll;
    for (std::size_t at = menu.focus.trail.size(); at-- > 0;) {
        for (const auto& [scroller, scroll] : menu.focus.trail[at].scrollers) {
            if (scroller == key) return scroll;
        }
    }
    return {};
}

}  // namespace kitloft::detail::inline menus
