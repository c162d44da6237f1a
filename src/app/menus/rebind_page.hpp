#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <kitloft/app/app.hpp>
#include <kitloft/ui/menu.hpp>

namespace kitloft::detail {

/// The page of the options screen on which the player rebinds the keyboard and mouse, or the pad.
class RebindPage {
public:
    RebindPage(App& app, bool pad) noexcept : app_(app), pad_(pad) {}
    ~RebindPage() { cancel(); }
    RebindPage(const RebindPage&) = delete;
    RebindPage& operator=(const RebindPage&) = delete;

    /// Whether any listed action has a default on that device.
    [[nodiscard]] static bool is_needed(const SettingsOptions& options, bool pad);

    /// Declares a row for each action, in a page that is `width` wide.
    void rows(ui::Menu& menu, float width);
    /// Declares the dialog that waits for a press, if one is awaited.
    void dialog(ui::Menu& menu);
    /// Stops waiting for a press.
    void cancel();

    [[nodiscard]] bool is_for_pad() const noexcept { return pad_; }

    /// What the last change did beyond the obvious, translated; or empty.
    std::string note;

private:
    struct Wait {
        const SettingsOptions::Action* action;
        std::size_t slot;
        int steps_left;
        bool just_begun = true;  ///< This step's input is what began it, and is no answer.
    };

    [[nodiscard]] std::optional<Control> control_in(const SettingsOptions::Action& action, std::size_t slot) const;
    void await_press();
    void bind(const Wait& wait, Control control);

    App& app_;
    bool pad_;
    std::optional<Wait> wait_;
};

}  // namespace kitloft::detail
