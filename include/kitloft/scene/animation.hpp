#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/sprite_sheet.hpp>
#include <kitloft/scene/sprite.hpp>

namespace kitloft {

/// Plays a sprite sheet's frames on the entity's `Sprite`, instead of its own image and source. The sprite's origin and
/// size apply to the untrimmed frame. `end_step` advances it, by default from the moment that the sheet is ready.
struct Animation {
    using required = Requires<Sprite>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<SpriteSheet> sheet{};
    /// The name of the animation. If it is empty or not in the sheet, the sheet's main tag plays. The `Painter` warns
    /// once of a name that is not in the sheet.
    std::string tag{};
    double seconds = 0;            ///< Since the tag started.
    float speed = 1;               ///< A multiplier; 0 pauses.
    std::optional<int> repeats{};  ///< How many times to play, overriding the file; 0 loops for ever.
    /// While the sprite's origin is at its default, the centre, a frame that has a pivot is placed by that instead.
    bool use_pivots = true;
    /// Time passes while the sheet loads, so the frame depends only on game time and never on how long that took.
    bool runs_while_loading = false;

    /// Sets `tag` and `repeats`. It rewinds only if the tag differs, so it can be called every step, with the same
    /// `new_repeats` each time: omitting that clears `repeats`. It does not replay a finished tag: `restart` does.
    void play(std::string_view new_tag, std::optional<int> new_repeats = {});
    /// Plays the current tag again from its first frame, as many times as before.
    void restart() noexcept { seconds = 0; }
    /// As `play`, but always from the first frame. Call it once, when the action begins.
    void restart(std::string_view new_tag, std::optional<int> new_repeats = {});

    /// Returns the current frame's index in the sheet; 0 until the sheet is ready.
    [[nodiscard]] int frame() const noexcept;
    /// Whether every repeat has been played. Also true if the sheet has failed, so that nothing waits on it for ever.
    [[nodiscard]] bool finished() const noexcept;
};

}  // namespace kitloft
