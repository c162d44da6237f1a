#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include <kitloft/ui.hpp>

namespace ui_test {

using namespace kitloft;
using namespace kitloft::ui;

/// Plays a menu as a player would, in an area of 320 by 180.
struct Driver : testing::Test {
    Menu menu;
    Rect screen{0, 0, 320, 180};
    std::function<void()> widgets;

    MenuReport step(MenuInput input = {}) {
        input.area = screen;
        return menu.step(input, widgets);
    }

    void show(std::function<void()> declare) {
        widgets = std::move(declare);
        step();
    }

    MenuReport key(MenuKey which, int times = 1) {
        MenuReport last;
        while (times-- > 0) last = step({.pressed = {which}});
        return last;
    }
    MenuReport pad(MenuKey which) { return step({.pressed = {which}, .pad = true}); }
    MenuReport type(std::string text) { return step({.typed = std::move(text)}); }

    MenuReport mouse(glm::vec2 at, bool went_down = false, bool held = false) {
        return step({.pointer = {PointerKind::mouse, at, went_down, held}});
    }
    MenuReport finger(glm::vec2 at, bool went_down, bool held) {
        return step({.pointer = {PointerKind::touch, at, went_down, held}});
    }
    MenuReport click(glm::vec2 at) {
        mouse(at, true, true);
        return mouse(at);
    }

    [[nodiscard]] Rect area(WidgetId id) const { return menu.find_area(id).value(); }
    /// A point on the widget, `across` of the way from its left to its right.
    [[nodiscard]] glm::vec2 on(WidgetId id, float across = 0.5F) const {
        return {area(id).x + across * area(id).width, area(id).y + area(id).height / 2};
    }
    [[nodiscard]] bool is_inside(WidgetId id, WidgetId holder) const {
        return menu.find_area(id) && intersection(area(id), area(holder)) == area(id);
    }

    /// A button for each name, which is also its id. `pressed` collects those that are pressed.
    void buttons(std::initializer_list<const char*> names) {
        for (const char* name : names) {
            if (menu.button(name, {.id = name})) pressed += name;
        }
    }
    std::string pressed;
};

}  // namespace ui_test
