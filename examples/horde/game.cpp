#include "game.hpp"

#include <kitloft/effects/in_app.hpp>
#include <kitloft/pack/game_source.hpp>

#include "screens/screens.hpp"

namespace horde {

AppOptions game_options() {
    const FontSettings font{.size = 9, .built_in_first = true};
    const SettingsOptions settings{
        .languages =
            {{"en", "English"},
             {.tag = "ja", .name = "日本語", .translations = "lang/ja.po", .font_settings = font, .system_font = true},
             {.tag = "ar",
              .name = "العربية",
              .translations = "lang/ar.po",
              .font_settings = font,
              .system_font = true}},
        .actions = {{"y-", translatable("Walk up"), {Key::w, Key::up, Pad::left_stick_up, Pad::up}},
                    {"y+", translatable("Walk down"), {Key::s, Key::down, Pad::left_stick_down, Pad::down}},
                    {"x-", translatable("Walk left"), {Key::a, Key::left, Pad::left_stick_left, Pad::left}},
                    {"x+", translatable("Walk right"), {Key::d, Key::right, Pad::left_stick_right, Pad::right}},
                    {"pause", translatable("Pause"), {Key::escape, Pad::start}}},
        .values = {{.key = "shake", .label = translatable("Screen shake"), .initial = 1.0, .step = 0.25},
                   {.key = "name", .initial = std::string{}}},
    };
    return {
        .title = "Lanternfall",
        .window = {.keep_gl_state = false},
        .logical_size = {640, 360},
        .background = ink,
        .mounts = {game_source("horde-assets")},
        .audio = {.clip_limit = ClipLimit{}},
        .menus = {.theme = "ui/night.theme.json", .move_sound = "sounds/move.wav", .press_sound = "sounds/press.wav"},
        .settings = settings};
}

void start_game(App& app) {
    app.input().bind("lead", {MouseButton::left});  // A finger too.
    EffectsOptions& effects = use_effects(app, game_schema());
    use_scenes(app, game_schema());
    app.on_step([&app, &effects] { effects.shake_scale = static_cast<float>(app.settings().number("shake")); });
    show_title(app);
}

}  // namespace horde
