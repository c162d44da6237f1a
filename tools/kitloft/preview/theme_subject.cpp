#include <memory>

#include "preview/subject.hpp"

#if KITLOFT_HAS_UI
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include <kitloft/app/input.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/ui.hpp>
#endif

namespace kitloft::tool {

#if KITLOFT_HAS_UI

namespace {

/// A sample of each widget and of each style that the file adds, which the mouse and keys can try.
class ThemeSubject final : public Subject {
public:
    explicit ThemeSubject(const AnyHandle& asset) : Subject(asset) { menu_.set_theme(asset.as<ui::Theme>()); }

    [[nodiscard]] glm::vec2 own_size() const override {
        const ui::Theme& theme = *asset().as<ui::Theme>();
        // A theme that follows its area is shown at twice its smallest.
        const float scale = theme.scale > 0 ? theme.scale : 2;
        const float line = theme.font.ready() ? theme.font->metrics().line_height : 10 * scale;
        return std::ceil(std::max(line, 10 * scale)) * glm::vec2{48, 27};
    }

    void fit(glm::vec2 pixels) override { show({.area = {0, 0, pixels.x, pixels.y}}); }

    void step(App& app, float seconds) override {
        const Input& input = app.input();
        if (input.pressed(Key::m)) mirrored_ = !mirrored_;
        const glm::vec2 pixels{app.window().pixel_size()};
        ui::MenuInput now{.area = {0, 0, pixels.x, pixels.y}, .step_seconds = seconds};
        now.pointer = {ui::PointerKind::mouse, input.mouse().window, input.pressed(MouseButton::left),
                       input.held(MouseButton::left), input.mouse().wheel.y};
        using enum ui::MenuKey;
        for (const auto& [key, meaning] :
             {std::pair{Key::up, up}, std::pair{Key::down, down}, std::pair{Key::left, left},
              std::pair{Key::right, right}, std::pair{Key::enter, accept}}) {
            now.pressed.set(meaning, input.pressed(key));
            now.held.set(meaning, input.held(key));
        }
        now.pad = true;  // So that the field shows the on-screen keyboard.
        show(now);
    }

    void draw(DrawList& list, glm::ivec2 /*pixels*/) override { menu_.draw(list); }
    [[nodiscard]] std::string caption() const override { return "mouse, arrows, enter: try it   M: mirror"; }

private:
    void show(const ui::MenuInput& input) {
        menu_.set_right_to_left(mirrored_);
        menu_.step(input, [&] {
            menu_.row({}, [&] {
                menu_.panel({}, [&] { declare_controls(); });
                menu_.panel({}, [&] { declare_the_rest(); });
            });
        });
    }

    void declare_controls() {
        menu_.label("Title", {.style = "title"});
        menu_.row({}, [&] {
            menu_.button("Button", {.grow = 1});
            menu_.button("Another", {.grow = 1});
            menu_.button("Disabled", {.grow = 1, .enabled = false});
        });
        menu_.toggle("Toggle", toggled_);
        menu_.slider("Slider", level_);
        menu_.choice("Choice", chosen_, {"First", "Second", "Third"});
        menu_.slider("Disabled", level_, {}, {.enabled = false});
        menu_.text_field(text_, {.placeholder = "Text field"});
        menu_.progress(level_);
    }

    void declare_the_rest() {
        menu_.label("Label");
        menu_.label("Note", {.style = "note"});
        menu_.list(100, {.height = own_size().y / 3},
                   [&](std::size_t row) { menu_.button("List row " + std::to_string(row + 1)); });
        for (const auto& [name, style] : asset().as<ui::Theme>()->styles) {
            if (!built_in_.styles.contains(name)) menu_.button(name, {.id = name, .style = name});
        }
    }

    const ui::Theme built_in_;
    ui::Menu menu_;
    bool mirrored_ = false;
    bool toggled_ = true;
    float level_ = 0.6F;
    int chosen_ = 1;
    std::string text_;
};

}  // namespace

std::unique_ptr<Subject> theme_subject(const AnyHandle& theme) {
    return std::make_unique<ThemeSubject>(theme);
}

#else

std::unique_ptr<Subject> theme_subject(const AnyHandle& theme) {
    return failed_subject(theme);
}

#endif

}  // namespace kitloft::tool
