#include "pages.hpp"

#include <array>
#include <cstddef>

using namespace kitloft;

void Pages::title() {
    menu.panel({.width = 160}, [&] {
        menu.label("Menus", {.style = "title", .align = ui::Align::center});
        if (menu.button("Play")) page = Page::levels;
        menu.button("Continue", {.enabled = false});
        if (menu.button("Options")) page = Page::options;
        if (menu.button("Quit", {.style = "danger"})) asking = true;
    });
    if (!asking) return;
    menu.dialog({}, [&] {
        menu.label("Leave the game?");
        menu.row({}, [&] {
            quit = menu.button("Yes", {.grow = 1});
            if (menu.button("No", {.grow = 1, .first_focus = true})) asking = false;
        });
    });
}

void Pages::options() {
    menu.panel({.width = 220}, [&] {
        menu.slider("Volume", volume, {.step = 0.1F});
        menu.choice("Look", look, {"Default", "Parchment"});
        menu.toggle("Right to left", mirrored);
        menu.text_field(name, {.placeholder = "Your name", .max_length = 12});
        if (menu.button("Back")) page = Page::title;
    });
}

void Pages::levels() {
    menu.panel({.width = 160}, [&] {
        menu.list(10'000, {.height = 120}, [&](std::size_t row) {
            if (menu.button("Level " + std::to_string(row + 1))) page = Page::upgrades;
        });
    });
}

void Pages::upgrades() {
    struct Upgrade {
        const char* name;
        const char* description;
        float level;
    };
    static constexpr std::array<Upgrade, 3> offers{{{"Whip", "Strikes every enemy in a line.", 0.2F},
                                                    {"Boots", "Run faster.", 0.6F},
                                                    {"Lantern", "Burns whatever comes too close to you.", 0}}};
    menu.row({}, [&] {
        for (const Upgrade& offer : offers) {
            const bool taken = menu.button({.id = offer.name, .grow = 1, .padding = 8}, [&] {
                menu.label(offer.name, {.style = "title"});
                menu.label(offer.description, {.grow = 1});
                menu.progress(offer.level);
            });
            if (taken) page = Page::title;
        }
    });
}

ui::MenuReport Pages::step(const ui::MenuInput& input) {
    menu.set_theme(look == 1 ? parchment : Handle<ui::Theme>{});
    menu.set_right_to_left(mirrored);
    ui::MenuReport report = menu.step(input, [&] {
        switch (page) {
            case Page::title:
                return title();
            case Page::options:
                return options();
            case Page::levels:
                return levels();
            case Page::upgrades:
                return upgrades();
        }
    });
    if (report.back) {
        page = Page::title;
        asking = false;
    }
    return report;
}
