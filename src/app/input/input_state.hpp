#pragma once

#include <array>
#include <bitset>
#include <map>

#include <kitloft/app/input.hpp>

#include "app/input/control_table.hpp"

namespace kitloft::detail {

/// Accumulates the changes of one value between steps, and reports them in one step.
class Button {
public:
    struct Step {
        float value = 0;
        bool held = false;
        bool pressed = false;
        bool released = false;

        friend bool operator==(const Step&, const Step&) = default;
    };

    /// Hysteresis: releasing takes a lower value than pressing, so a jittering stick presses once.
    [[nodiscard]] static bool is_down(float value, bool was_down) noexcept { return value >= (was_down ? 0.4F : 0.5F); }

    void set(float value) noexcept;
    /// Takes a value without that counting as a press.
    void set_without_press(float value) noexcept;
    void next_step() noexcept;
    /// Replaces what this step sees, for a replay.
    void override_step(const Step& step) noexcept { step_ = step; }

    [[nodiscard]] float value() const noexcept { return value_; }
    [[nodiscard]] const Step& step() const noexcept { return step_; }

private:
    float value_ = 0;
    bool down_ = false;
    Step next_;
    Step step_;
};

struct Action {
    std::string name{};
    std::vector<Control> controls{};
    float simulated = 0;
    Button button{};
    Rect touch_area{};
};

/// Devices and scripts write to this at any time, and `next_step` turns what has accumulated into what `Input` answers.
struct InputState {
    /// What arrives between two steps, other than presses.
    struct Deltas {
        glm::vec2 motion{};
        glm::vec2 wheel{};
        std::string edits{};  ///< Typed text, with '\b' for each backspace.
        std::optional<Control> captured{};

        friend bool operator==(const Deltas&, const Deltas&) = default;
    };

    /// What a text field is asked to do between two steps, other than to take typing.
    struct Editing {
        unsigned shortcuts = 0;  ///< A bit for each `TextShortcut`.
        std::string pasted{};

        friend bool operator==(const Editing&, const Editing&) = default;
    };

    [[nodiscard]] static InputState& of(Input& input) noexcept { return *input.state_; }

    /// A pad's control needs the number of its pad here.
    void set(Control control, float value);
    void scroll(glm::vec2 notches);
    void plug_pad(int number, bool plugged);
    /// Ends any composition.
    void type(std::string_view text);
    /// Its offsets may be any, and are moved to the start of a character.
    void compose(TextComposition now);
    /// Whether an input method has had a composition at any moment since the last step. Some systems end it before they
    /// send the key that did so.
    [[nodiscard]] bool keys_compose() const noexcept { return composed_; }
    /// Call it as a key goes down, with the key that has its meaning on a US keyboard.
    void try_shortcut(Key meaning);
    void paste(std::string_view text);
    /// A finger that is not down yet is ignored unless it `may_begin`.
    void move_finger(std::int64_t id, glm::vec2 logical, bool may_begin);
    void lift_finger(std::int64_t id);
    /// Leaves the mouse's position, and touches' places in the world, to the caller, who knows the window and the
    /// camera.
    void next_step();

    [[nodiscard]] std::size_t index_of_action(std::string_view name, std::string_view suffix = {}) const;
    [[nodiscard]] float value_of(const Action& action) const;

    std::vector<Action> actions;
    std::map<std::string, std::size_t, std::less<>> action_indices;
    std::array<Button, control_count> buttons{};
    std::bitset<most_pads + 1> pads;
    float dead_zone = 0.2F;
    bool typing = false;
    bool capturing = false;

    glm::vec2 mouse_pixels{};
    std::optional<glm::vec2> simulated_mouse;  ///< Stands in for `mouse_pixels` until the real mouse moves.
    Deltas pending;
    Deltas current;
    std::string typed;
    Editing pending_editing;
    Editing editing;
    TextComposition composition;
    Rect caret;
    bool wants_paste = false;
    std::optional<std::string> copied;  ///< Not yet on the clipboard.
    Mouse mouse;
    std::vector<Touch> touches;
    std::array<std::optional<Rumble>, most_pads> rumbles{};  ///< Not yet sent, for pads 1 and up.

private:
    [[nodiscard]] float value_after_dead_zone(Control control) const;
    void refresh(Control control);
    void refresh_actions();
    /// Null if it is not down.
    [[nodiscard]] Touch* find_finger(std::int64_t id);

    std::vector<Touch> fingers_;  ///< What the next step will see.
    TextComposition next_composition_;
    bool composed_ = false;
    std::array<float, control_count> raw_{};
    std::bitset<control_count> down_;
    std::bitset<control_count> muted_;  ///< Captured, typed or composed with, and not yet released.
};

}  // namespace kitloft::detail
