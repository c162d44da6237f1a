#include <string>

#include <kitloft/app/options_screen.hpp>

#include "screens.hpp"

namespace horde {
namespace {

class Title : public AbbeyScreen {
public:
    explicit Title(App& app) : AbbeyScreen(app, "music/title.ogg") {}

private:
    Result<void> start() override {
        if (Result<void> spawned = spawn_abbey(world(), map(), group()); !spawned) return spawned;
        tween(world(), main_camera(world()),
              {.field = &Transform::position,
               .to = {-420, -260},
               .seconds = 40,
               .ease = Ease::in_out_sine,
               .relative = true,
               .repeats = Tween::forever,
               .yoyo = true});
        start_sounds();
        return {};
    }

    void widgets(ui::Menu& menu) override {
        menu.column({.align = ui::Align::center, .gap = 12}, [&] {
            menu.picture(logo_);
            if (choosing_hour_) {
                menu.panel({.width = 250}, [&] { new_night_page(menu); });
            } else {
                menu.panel({.width = 170}, [&] { first_page(menu); });
            }
        });
    }

    void first_page(ui::Menu& menu) {
        if (menu.button(translated("New night"))) choosing_hour_ = true;
        if (menu.button(translated("Continue"))) load_night();
        if (menu.button(translated("Options"))) screens().push(std::make_unique<OptionsScreen>(app()));
#ifndef __EMSCRIPTEN__
        if (menu.button(translated("Quit"))) app().quit();
#endif
        if (problem_ != nullptr) menu.label(translated(problem_), {.style = "note", .align = ui::Align::center});
    }

    void new_night_page(ui::Menu& menu) {
        std::string name = app().settings().text("name");
        const std::string hint = translated("Your name");
        if (menu.text_field(name, {.placeholder = hint, .max_length = 16}).changed)
            app().settings().set_text("name", name);
        if (menu.button(translated("Begin at dusk"), {.first_focus = true})) play_new_night(app(), false);
        if (menu.button(translated("Begin at midnight, against all 20,000"))) play_new_night(app(), true);
        if (menu.button(translated("Back"))) back();
        menu.label(translated("Keep moving until dawn. Your lantern fights by itself."),
                   {.style = "note", .align = ui::Align::center});
    }

    void load_night() {
        const Result<void> loaded = play_saved_night(app());
        if (loaded) return;
        const bool missing = loaded.error().code == ErrorCode::not_found;
        problem_ = missing ? translatable("Nothing is saved yet.") : translatable("The save cannot be loaded.");
        if (!missing) app().options().log.write(LogLevel::warning, loaded.error().message);
    }

    void back() override { choosing_hour_ = false; }

    Handle<Image> logo_ = load<Image>("ui/logo.png");
    bool choosing_hour_ = false;
    const char* problem_ = nullptr;
};

}  // namespace

void show_title(App& app) {
    fade_to(app, std::make_unique<Title>(app));
}

}  // namespace horde
