// On-screen buttons, which appear once a finger has touched the screen.

#include <array>
#include <memory>

#include "game.hpp"

namespace platformer {
namespace {

struct TouchButton {
    const char* action;
    const char* label;
    Rect area;
};

constexpr std::array touch_buttons{
    TouchButton{"run-", "<", {4, 156, 52, 56}},
    TouchButton{"run+", ">", {60, 156, 52, 56}},
    TouchButton{"jump", "Jump", {316, 156, 64, 56}},
    TouchButton{"pause", "II", {348, 24, 32, 28}},
};

}  // namespace

void add_touch_buttons(App& app) {
    for (const TouchButton& button : touch_buttons) app.input().bind_touch(button.action, button.area);
    app.input().bind_touch("confirm", {0, 56, 384, 160});

    const auto shown = std::make_shared<bool>(false);
    app.on_app_event([shown](const AppEvent& event) {
        if (event.kind == AppEvent::Kind::touch_began) *shown = true;
        if (event.control && event.control->device != Control::Device::mouse) *shown = false;
        return false;
    });
    app.on_draw([shown, &app](DrawList& list) {
        if (!*shown) return;
        for (const auto& [action, label, area] : touch_buttons) {
            list.fill_rect(area,
                           {.color = app.input().held(action) ? Color{255, 224, 92, 120} : Color{43, 29, 58, 90}});
            list.text(label, Affine::move({area.x, area.y + area.height / 2 - 4}),
                      {.format = {.wrap_width = area.width, .align = TextAlign::center}});
        }
    });
}

}  // namespace platformer
