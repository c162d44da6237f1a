#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

struct SheetFrame {
    std::string name{};
    Rect source{};           ///< The pixels in the sheet's image, as they lie there.
    bool rotated = false;    ///< They lie turned a quarter clockwise, so `source` has its sides swapped.
    glm::vec2 offset{0, 0};  ///< Where their top left corner goes in the untrimmed frame.
    glm::vec2 size{0, 0};    ///< Of the untrimmed frame.
    int duration_ms = 100;
};

enum class PlayDirection { forward, reverse, ping_pong, ping_pong_reverse };

/// A named animation. Ping-pong over frames 3 to 7 plays 3 4 5 6 7 6 5 4, and then 3 again.
struct SheetTag {
    std::string name{};
    int first = 0;
    int last = 0;  ///< Included.
    PlayDirection direction = PlayDirection::forward;
    int repeats = 0;  ///< How many passes it plays; 0 for ever. In ping-pong, each way is one pass.
    Color color{};
    std::string data{};  ///< The artist's user data.
};

/// A slice's shape from one frame on, in the untrimmed frame's pixels.
struct SliceKey {
    int frame = 0;
    Rect bounds{};
    std::optional<Rect> center{};      ///< The middle of a nine-patch, from the corner of `bounds`.
    std::optional<glm::vec2> pivot{};  ///< From the corner of `bounds`.
};

/// A named rectangle that may move from frame to frame: a hit box, a hand, a button's border.
struct SheetSlice {
    std::string name{};
    std::vector<SliceKey> keys{};  ///< In order of frame.
    Color color{};
    std::string data{};  ///< The artist's user data.

    /// The key in force on a frame; null before the first key, and where the slice is empty.
    [[nodiscard]] const SliceKey* key_at(int frame) const noexcept;
};

/// Where an animation stands at some moment.
struct SheetPosition {
    int frame = 0;          ///< An index into `SpriteSheet::frames`.
    bool finished = false;  ///< All passes have been played; `frame` is the one that it ended on.
};

/// Frames in one image, and the animations made of them.
/// Loading "hero.json#run" gives a sheet of only that tag's frames, with the tag as its `main_tag`.
struct SpriteSheet {
    Handle<Image> image{};
    std::vector<SheetFrame> frames{};  ///< In the file's order. A loaded sheet has at least one.
    std::vector<SheetTag> tags{};
    std::vector<SheetSlice> slices{};
    SheetTag main_tag{};  ///< What to play when no tag is named: in a whole sheet, every frame, for ever.

    /// The first with that name, or null. Linear in their number.
    [[nodiscard]] const SheetFrame* find_frame(std::string_view name) const noexcept;
    [[nodiscard]] const SheetTag* find_tag(std::string_view name) const noexcept;
    [[nodiscard]] const SheetSlice* find_slice(std::string_view name) const noexcept;

    /// What a tag shows that long after it started. The tag's frames must be in this sheet. To play once or for ever
    /// whatever the file says, pass a copy with other `repeats`. Linear in the tag's frames; no allocation.
    [[nodiscard]] SheetPosition position_at(const SheetTag& tag, double seconds) const noexcept;

    /// How long until the tag finishes or, if it plays for ever, starts over.
    [[nodiscard]] double seconds(const SheetTag& tag) const noexcept;
};

}  // namespace kitloft
