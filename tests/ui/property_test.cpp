#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <string>

#include <kitloft/draw.hpp>
#include <kitloft/media/text_carets.hpp>

#include "core/utf8.hpp"
#include "ui/driver.hpp"

namespace ui_test {
namespace {

/// A game whose menu changes its own shape.
struct RandomGame {
    Menu menu;
    bool mirrored = false;
    bool asking = false;
    float volume = 0;
    int size = 1;
    std::string name;
    std::size_t presses = 0;

    MenuReport step(const MenuInput& input) {
        menu.set_right_to_left(mirrored);
        return menu.step(input, [&] {
            menu.row({.id = "all"}, [&] {
                menu.panel({}, [&] { declare_options(); });
                menu.list(std::array<std::size_t, 3>{0, 3, 500}.at(size), {.width = 60},
                          [&](std::size_t row) { presses += menu.button("row", {.enabled = row % 5 != 4}) ? 1 : 0; });
            });
            if (asking) menu.dialog({.id = "all"}, [&] { asking = !menu.button("Close"); });
        });
    }

    void declare_options() {
        menu.toggle("Mirror", mirrored);
        menu.slider("Volume", volume, {-1, 2, 0.25F});
        menu.choice("Rows", size, {"None", "Few", "Many"});
        if (volume < 1.5F) menu.text_field(name, {.max_length = 6, .keyboard = "ab\né"});
        if (menu.button("Ask", {.enabled = size != 0})) asking = true;
    }
};

MenuInput random_input(std::mt19937& random, const MenuInput& last) {
    const auto one_in = [&](unsigned odds) { return random() % odds == 0; };
    const auto up_to = [&](unsigned limit) { return static_cast<float>(random() % limit); };
    MenuInput input{.area = last.area, .pad = one_in(2), .shift = one_in(3), .by_word = one_in(4)};
    if (one_in(50)) input.area = one_in(3) ? Rect{5, 5, up_to(200), up_to(100)} : Rect{0, 0, 240, 120};
    for (int number = 0; number <= static_cast<int>(MenuKey::cut); ++number) {
        const auto key = static_cast<MenuKey>(number);
        input.pressed.set(key, !last.held.has(key) && one_in(key == MenuKey::accept ? 8 : 40));
        input.held.set(key, (input.pressed.has(key) || last.held.has(key)) && !one_in(4));
    }
    Pointer& pointer = input.pointer;
    pointer.kind = one_in(20) ? static_cast<PointerKind>(random() % 3) : last.pointer.kind;
    pointer.position = one_in(4) ? glm::vec2{up_to(240), up_to(120)} : last.pointer.position;
    if (one_in(200)) pointer.position.x = std::numeric_limits<float>::quiet_NaN();
    pointer.pressed = !last.pointer.held && one_in(8);
    pointer.held = (pointer.pressed || last.pointer.held) && !one_in(3);
    pointer.wheel = one_in(20) ? up_to(21) - 10 : 0;
    const std::array texts{"x", "\b", "e\u0301 ", "مرحبا", "\xE2\x82", "\U0001F1EF", "\r\n"};
    if (one_in(3)) input.typed = texts.at(random() % texts.size());
    if (one_in(20)) input.composition = "かな";
    return input;
}

void expect_sound_values(const RandomGame& game) {
    EXPECT_TRUE(game.volume >= -1 && game.volume <= 2 && std::fmod(game.volume, 0.25F) == 0) << game.volume;
    EXPECT_TRUE(kitloft::detail::is_valid_utf8(game.name));
    std::size_t end = 0;
    for (int grapheme = 0; grapheme < 6; ++grapheme) end = next_grapheme(game.name, end);
    EXPECT_EQ(end, game.name.size()) << game.name;
    EXPECT_TRUE(game.menu.has_focus("all"));
}

void expect_honest_report(const MenuReport& report, const MenuInput& input) {
    for (int number = 0; number <= static_cast<int>(MenuKey::cut); ++number) {
        const auto key = static_cast<MenuKey>(number);
        EXPECT_TRUE(!report.taken.keys.has(key) || input.pressed.has(key) || input.held.has(key));
    }
    const bool took_any = !report.taken.keys.empty() || report.taken.pointer || report.taken.text;
    EXPECT_TRUE(took_any || !(report.pressed || report.changed || report.back));
}

TEST(RandomInput, KeepsValuesSoundAndACopyThatIsNeverDrawnInStep) {
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        std::mt19937 random{seed};
        RandomGame game;
        RandomGame copy;
        DrawList list;
        MenuInput input{.area = {0, 0, 240, 120}};
        for (int at = 0; at < 600 && !HasFailure(); ++at) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(at));
            if (at % 100 == 99) copy = game;
            input = random_input(random, input);
            const std::size_t presses = game.presses;
            expect_honest_report(game.step(input), input);
            expect_sound_values(game);
            EXPECT_LE(game.presses, presses + 1);
            list.reset();
            game.menu.draw(list);

            copy.step(input);
            EXPECT_EQ(copy.menu.state_hash(), game.menu.state_hash());
            EXPECT_TRUE(copy.name == game.name && copy.volume == game.volume && copy.presses == game.presses);
        }
    }
}

}  // namespace
}  // namespace ui_test
