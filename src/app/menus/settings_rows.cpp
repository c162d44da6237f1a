#include "app/menus/settings_rows.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/settings/language_settings.hpp"

namespace kitloft::detail {
namespace {

constexpr ui::SliderRange volume_range{.step = 0.05F};

template <class Items, class Wanted>
int index_among(const Items& items, const Wanted& wanted) {
    return static_cast<int>(std::ranges::find(items, wanted) - items.begin());
}

/// A slider's float, to six digits of its range, so that a step of 0.1 gives the game 0.3 and not 0.30000001.
double slider_number(float number, const SettingsOptions::Value& value) {
    if (number == static_cast<float>(value.min)) return value.min;
    if (number == static_cast<float>(value.max)) return value.max;
    const double largest = std::max(std::abs(value.min), std::abs(value.max));
    double scale = 1;
    while (largest * scale < 1e5 && scale < 1e22) scale *= 10;
    return std::round(number * scale) / scale;
}

void text_value_row(ui::Menu& menu, PlayerSettings& settings, const SettingsOptions::Value& value,
                    const std::string& label) {
    std::string text = settings.text(value.key);
    if (value.choices.empty()) {
        menu.row({.align = ui::Align::center}, [&] {
            menu.label(label, {.grow = 1, .align = ui::Align::start});
            if (menu.text_field(text, {}, {.id = value.key, .grow = 1}).changed) settings.set_text(value.key, text);
        });
        return;
    }
    std::vector<std::string> names;
    names.reserve(value.choices.size());
    for (const std::string& choice : value.choices) names.push_back(settings.translate(choice));
    if (int index = index_among(value.choices, text); menu.choice(label, index, names, {.id = value.key})) {
        settings.set_text(value.key, value.choices[static_cast<std::size_t>(index)]);
    }
}

}  // namespace

void language_row(ui::Menu& menu, App& app) {
    PlayerSettings& settings = app.settings();
    std::vector<std::string_view> tags;
    std::vector<std::string> names;
    for (const SettingsOptions::Language& language : settings.options().languages) {
        const bool chosen = language.tag == settings.language();
        if (!chosen && lacks_font(app, language)) continue;
        tags.emplace_back(language.tag);
        // The font in use may lack the letters of the next language's name.
        const std::string& name = language.name.empty() ? language.tag : language.name;
        names.push_back(chosen && !settings.changing_language() ? name : "...");
    }
    if (tags.size() < 2) return;
    int index = index_among(tags, settings.language());
    if (menu.choice(settings.translate("Language"), index, names, {.id = "language"})) {
        settings.set_language(tags[static_cast<std::size_t>(index)]);
    }
}

void volume_rows(ui::Menu& menu, PlayerSettings& settings) {
    float volume = settings.master_volume();
    if (menu.slider(settings.translate("Master volume"), volume, volume_range, {.id = "master_volume"})) {
        settings.set_master_volume(volume);
    }
    for (const SettingsOptions::Bus& bus : settings.options().buses) {
        volume = settings.volume(bus.name);
        const std::string label = settings.translate(bus.label.empty() ? bus.name : bus.label);
        if (menu.slider(label, volume, volume_range, {.id = bus.name})) settings.set_volume(bus.name, volume);
    }
}

void window_rows(ui::Menu& menu, const PlayerSettings& settings, Window& window) {
    if (bool on = window.fullscreen(); menu.toggle(settings.translate("Fullscreen"), on, {.id = "fullscreen"})) {
        window.set_fullscreen(on);
    }
    const std::vector<glm::ivec2> sizes = settings.window_sizes();
    if (sizes.empty()) return;
    std::vector<std::string> names;
    names.reserve(sizes.size());
    for (const glm::ivec2 size : sizes) names.push_back(std::to_string(size.x) + 'x' + std::to_string(size.y));
    int index = index_among(sizes, window.size());
    const ui::WidgetOptions size_row{.id = "window_size", .enabled = !window.fullscreen()};
    if (menu.choice(settings.translate("Window size"), index, names, size_row)) {
        window.set_size(sizes[static_cast<std::size_t>(index)]);
    }
    if (bool on = window.vsync(); menu.toggle(settings.translate("Vertical sync"), on, {.id = "vsync"})) {
        window.set_vsync(on);
    }
}

void value_rows(ui::Menu& menu, PlayerSettings& settings) {
    for (const SettingsOptions::Value& value : settings.options().values) {
        if (value.label.empty()) continue;
        const std::string label = settings.translate(value.label);
        if (std::holds_alternative<bool>(value.initial)) {
            bool on = settings.flag(value.key);
            if (menu.toggle(label, on, {.id = value.key})) settings.set_flag(value.key, on);
        } else if (std::holds_alternative<double>(value.initial)) {
            auto number = static_cast<float>(settings.number(value.key));
            const ui::SliderRange range{static_cast<float>(value.min), static_cast<float>(value.max),
                                        static_cast<float>(value.step)};
            if (menu.slider(label, number, range, {.id = value.key})) {
                settings.set_number(value.key, slider_number(number, value));
            }
        } else {
            text_value_row(menu, settings, value, label);
        }
    }
}

}  // namespace kitloft::detail
