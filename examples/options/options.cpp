// A title, a pause menu and the ready options screen, in English, Japanese and Arabic.

#include <memory>

#include <kitloft/app.hpp>
#include <kitloft/app/options_screen.hpp>

using namespace kitloft;

namespace {

class Pause : public MenuScreen {
public:
    explicit Pause(App& app) : MenuScreen(app, {.overlay = true}) {}

private:
    void widgets(ui::Menu& menu) override {
        menu.panel({.width = 160}, [&] {
            if (menu.button(translated("Resume"))) back();
            if (menu.button(translated("Options"))) screens().push(std::make_unique<OptionsScreen>(app()));
            if (menu.button(translated("Quit"))) app().quit();
        });
    }
    void back() override { screens().pop(); }
};

class Play : public Screen {
public:
    using Screen::Screen;

private:
    void step() override {
        x_ += 120 * input().axis("x") * time().step_seconds;
        if (input().pressed("jump")) jump_seconds_ = 0.5F;
        if (jump_seconds_ > 0) jump_seconds_ -= time().step_seconds;
        if (input().pressed("pause")) screens().push(std::make_unique<Pause>(app()));
    }

    void draw(DrawList& list) override {
        const float height = 800 * jump_seconds_ * (0.5F - jump_seconds_);
        if (app().settings().flag("shadow")) list.fill_rect({x_, 216, 16, 3}, {.color = {0, 0, 0}});
        list.fill_rect({x_, 200 - height, 16, 16}, {.color = {240, 190, 70}});
    }

    float x_ = 232;
    float jump_seconds_ = 0;
};

class Title : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

private:
    void widgets(ui::Menu& menu) override {
        menu.panel({.width = 160}, [&] {
            if (menu.button(translated("Play"))) screens().replace(std::make_unique<Play>(app()));
            if (menu.button(translated("Options"))) screens().push(std::make_unique<OptionsScreen>(app()));
        });
    }
};

}  // namespace

int main(int argc, char** argv) {
    const SettingsOptions settings{
        .languages =
            {{"en", "English"},
             {.tag = "ja", .name = "日本語", .translations = "ja.po", .font_settings = {10}, .system_font = true},
             {.tag = "ar", .name = "العربية", .translations = "ar.po", .font_settings = {10}, .system_font = true}},
        .actions = {{"x-", "Move left", {Key::a, Key::left, Pad::left_stick_left, Pad::left}},
                    {"x+", "Move right", {Key::d, Key::right, Pad::left_stick_right, Pad::right}},
                    {"jump", "Jump", {Key::space, Pad::south}},
                    {"pause", "Pause", {Key::escape, Pad::start}}},
        .values = {{"shadow", "Shadow", true}},
    };
    const AppOptions options{
        .title = "Kitloft options",
        .logical_size = {480, 270},
        .background = {52, 70, 104},
        .mounts = {OPTIONS_ASSETS},
        .settings = settings,
    };
    return run_app(argc, argv, options, [](App& app) { app.screens().push(std::make_unique<Title>(app)); });
}
