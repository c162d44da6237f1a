#pragma once

#include <memory>

#include <kitloft/app/menu_screen.hpp>

namespace kitloft {

/// A ready screen for all that `AppOptions::settings` lists, and for the window. Push it; it pops itself. It dims the
/// screens below. Its texts are in `options.pot`, and are translated with the game's own.
class OptionsScreen : public MenuScreen {
public:
    explicit OptionsScreen(App& app);
    ~OptionsScreen() override;

protected:
    /// Declares widgets of any kind at the end of the first page, such as a button that deletes the saves.
    virtual void more_widgets(ui::Menu& /*menu*/) {}

    /// An override of any of these must call it.
    void widgets(ui::Menu& menu) override;
    void back() override;
    void draw(DrawList& list) override;
    void pause() override;
    void stop() override;

private:
    class Pages;
    std::unique_ptr<Pages> pages_;
};

}  // namespace kitloft
