#pragma once

#include <string>

#include <kitloft/ui.hpp>

/// The menus of a small game, and the values that they show.
struct Pages {
    enum class Page { title, options, levels, upgrades };

    kitloft::ui::Menu menu;
    kitloft::Handle<kitloft::ui::Theme> parchment;
    Page page = Page::title;
    bool asking = false;
    bool quit = false;
    bool mirrored = false;
    float volume = 0.8F;
    int look = 0;
    std::string name;

    kitloft::ui::MenuReport step(const kitloft::ui::MenuInput& input);

private:
    void title();
    void options();
    void levels();
    void upgrades();
};
