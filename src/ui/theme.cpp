#include <kitloft/ui/theme.hpp>

namespace kitloft::ui {

Theme::Theme() {
    constexpr Color none{0, 0, 0, 0};
    constexpr Color bright{255, 255, 255};
    constexpr Color text{222, 227, 240};
    constexpr Color muted{150, 159, 184};
    constexpr Color faint{108, 116, 140};
    constexpr Color gold{255, 196, 84};
    constexpr Color blue{92, 156, 236};
    constexpr Color well{13, 16, 27};
    constexpr Color edge{72, 83, 120};

    const Look words{.text = text, .accent = blue, .track = well};
    const Look greyed{.text = faint, .accent = edge, .track = well};
    const WidgetStyle label{words, words, words, greyed};
    styles["label"] = label;

    WidgetStyle& title = styles["title"] = label;
    title.normal.text = gold;
    title.text_scale = 2;
    (styles["note"] = label).normal.text = muted;

    WidgetStyle& panel = styles["panel"] = label;
    panel.normal.fill = panel.disabled.fill = {26, 31, 50, 244};
    panel.normal.border = panel.disabled.border = edge;
    panel.padding = {8, 8};
    panel.corner_radius = 4;

    WidgetStyle control{.normal = {text, {44, 52, 82}, none, blue, well},
                        .focused = {bright, {62, 74, 116}, gold, gold, well},
                        .pressed = {gold, {34, 40, 64}, gold, gold, well},
                        .disabled = {faint, {34, 39, 60}, none, edge, {22, 26, 42}},
                        .padding = {6, 3},
                        .corner_radius = 2};
    styles["toggle"] = styles["slider"] = styles["choice"] = control;
    control.normal.border = edge;
    styles["button"] = control;

    (styles["key"] = control).padding = {4, 2};

    WidgetStyle& field = styles["field"] = control;
    field.normal.fill = field.focused.fill = field.pressed.fill = well;
    field.pressed.text = bright;
    field.pressed.border = field.pressed.accent = blue;
    field.padding.x = 4;

    WidgetStyle& list = styles["list"] = label;
    list.normal.accent = faint;
    list.focused.accent = list.pressed.accent = gold;
    list.corner_radius = 2;

    (styles["progress"] = label).corner_radius = 2;
}

}  // namespace kitloft::ui
