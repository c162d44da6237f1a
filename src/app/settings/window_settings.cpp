#include "app/settings/window_settings.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "app/window/window_state.hpp"

namespace kitloft::detail {
namespace {

constexpr int shortest_saved_side = 16;
constexpr int longest_saved_side = 16384;

std::optional<int> saved_side(const SettingsStore& store, std::string_view key) {
    const Node* const side = store.find(settings_section::window, key);
    if (side == nullptr || side->kind != Node::Kind::integer) return std::nullopt;
    if (side->integer < shortest_saved_side || side->integer > longest_saved_side) return std::nullopt;
    return static_cast<int>(side->integer);
}

bool saved_switch(const SettingsStore& store, std::string_view key, bool otherwise) {
    const Node* const saved = store.find(settings_section::window, key);
    return saved != nullptr && saved->kind == Node::Kind::boolean ? saved->integer != 0 : otherwise;
}

bool fits_desktop(glm::ivec2 size, glm::ivec2 desktop) {
    return size.x <= desktop.x && size.y <= desktop.y;
}

}  // namespace

WindowOptions saved_window_options(const WindowOptions& defaults, const SettingsStore& store) {
    WindowOptions options = defaults;
    const std::optional<int> width = saved_side(store, "width");
    const std::optional<int> height = saved_side(store, "height");
    if (width && height) options.size = {*width, *height};
    options.fullscreen = saved_switch(store, "fullscreen", defaults.fullscreen);
    options.vsync = saved_switch(store, "vsync", defaults.vsync);
    return options;
}

WindowSettings::WindowSettings(const AppOptions& options, Window& window, SettingsStore& store, glm::ivec2 desktop)
    : options_(options), window_(window), store_(store), desktop_(desktop) {
    // It may have been saved on a larger display.
    const glm::ivec2 saved = saved_window_options({}, store).size;
    if (desktop.x > 0 && !fits_desktop(saved, desktop)) window.set_size(default_window_size(options));
    size_ = window.size();
    fullscreen_ = window.fullscreen();
    vsync_ = window.vsync();
}

void WindowSettings::notice_changes() {
    if (std::exchange(fullscreen_, window_.fullscreen()) != window_.fullscreen()) {
        store_.set(settings_section::window, "fullscreen", json_boolean(fullscreen_));
    }
    if (std::exchange(vsync_, window_.vsync()) != window_.vsync()) {
        store_.set(settings_section::window, "vsync", json_boolean(vsync_));
    }
    if (fullscreen_ || desktop_.x == 0 || std::exchange(size_, window_.size()) == window_.size()) return;
    store_.set(settings_section::window, "width", json_integer(size_.x));
    store_.set(settings_section::window, "height", json_integer(size_.y));
}

void WindowSettings::reset() {
    window_.set_fullscreen(fullscreen_ = options_.window.fullscreen);
    window_.set_vsync(vsync_ = options_.window.vsync);
    if (desktop_.x > 0) window_.set_size(size_ = default_window_size(options_));
    for (const std::string_view key : {"fullscreen", "vsync", "width", "height"}) {
        store_.erase(settings_section::window, key);
    }
}

std::vector<glm::ivec2> WindowSettings::sizes() const {
    if (desktop_.x == 0) return {};
    const glm::ivec2 usual = default_window_size(options_);
    const glm::ivec2 logical = options_.logical_size;
    std::vector<glm::ivec2> sizes{usual};
    if (logical.x > 0 && options_.scaling == Scaling::integer) {
        constexpr int least_height = 360;
        for (glm::ivec2 size = logical; fits_desktop(size, desktop_); size += logical) {
            if (size.y >= least_height) sizes.push_back(size);
        }
    } else {
        const glm::ivec2 shape = logical.x > 0 ? logical : usual;
        for (const int height : {540, 720, 900, 1080, 1440, 2160})
            sizes.emplace_back(height * shape.x / shape.y, height);
    }
    std::erase_if(sizes, [this](glm::ivec2 size) { return !fits_desktop(size, desktop_); });
    sizes.push_back(window_.size());
    std::ranges::sort(sizes, {}, [](glm::ivec2 size) { return std::pair{size.y, size.x}; });
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

}  // namespace kitloft::detail
