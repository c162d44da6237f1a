#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/sprite_sheet.hpp>
#include <kitloft/scene/sprite.hpp>

namespace kitloft {

/// Has the entity's `Sprite` show a sheet's frames in place of its own image and source. The sprite's origin and size
/// apply to the untrimmed frame. `end_step` advances it, from the moment that the sheet is ready.
struct Animation {
    using required = Requires<Sprite>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<SpriteSheet> sheet{};
    /// Empty plays the sheet's main tag. So does one that the sheet lacks, and the `Painter` warns of it once.
    std::string tag{};
    double seconds = 0;            ///< Since the tag started.
    float speed = 1;               ///< 0 holds the frame.
    std::optional<int> repeats{};  ///< In place of the file's number of passes; 0 is for ever.

    /// Starts a tag from its beginning, unless it is the one that is already playing.
    void play(std::string_view new_tag, std::optional<int> new_repeats = {});

    /// The index in the sheet of the frame that shows; 0 until the sheet is ready.
    [[nodiscard]] int frame() const noexcept;
    /// Whether all passes have been played. Also true if the sheet has failed, so that nothing waits on it for ever.
    [[nodiscard]] bool finished() const noexcept;
};

}  // namespace kitloft
