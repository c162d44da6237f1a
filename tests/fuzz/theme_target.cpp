#include <cmath>
#include <cstddef>
#include <string>

#include <kitloft/draw.hpp>
#include <kitloft/ui.hpp>

#include "fuzz/library.hpp"

namespace fuzz {

Outcome theme(std::string_view input) {
    Library library;
    ui::add_theme_loader(library.assets());
    library.write("input.theme.json", input);
    return library.load<ui::Theme>("input.theme.json", [](const ui::Theme& loaded) {
        ui::Menu menu;
        menu.set_theme(loaded);
        float value = 0;
        menu.step({.area = {0, 0, 320, 180}}, [&] {
            menu.label("Some words");
            menu.list(3, {}, [&](std::size_t) { menu.slider("Row", value); });
            menu.button("Last", {.id = "last"});
        });
        DrawList list;
        menu.draw(list);
        const Rect last = menu.find_area("last").value_or(Rect{});
        return std::string{std::isfinite(last.right() + last.bottom()) && last.height > 0 ? ""
                                                                                          : "a button has no place"};
    });
}

}  // namespace fuzz
