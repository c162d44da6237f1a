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
#include <kitloft/media/properties.hpp>

namespace kitloft {

struct SheetFrame {
    std::string name{};
    Rect source{};           ///< The frame's rectangle in `image` if it has one, or else in the sheet's.
    bool rotated = false;    ///< It is stored rotated 90 degrees clockwise, so `source` has its sides swapped.
    glm::vec2 offset{0, 0};  ///< Where the trimmed pixels start within the untrimmed frame.
    glm::vec2 size{0, 0};    ///< Of the untrimmed frame.
    int duration_ms = 100;
    /// From (0, 0) at the untrimmed frame's top left to (1, 1) at its bottom right, if the file gives one.
    std::optional<glm::vec2> pivot{};
    /// In an atlas of several pages, the image of a frame that is not on the first. Otherwise empty.
    Handle<Image> image{};
    /// It is stored rotated 180 degrees. With `rotated`, that makes 90 degrees counter-clockwise, as libGDX packs.
    bool upside_down = false;
};

enum class PlayDirection { forward, reverse, ping_pong, ping_pong_reverse };

/// A named animation. Ping-pong over frames 3 to 7 plays 3 4 5 6 7 6 5 4, and then 3 again.
struct SheetTag {
    std::string name{};
    int first = 0;
    int last = 0;  ///< Inclusive.
    PlayDirection direction = PlayDirection::forward;
    int repeats = 0;  ///< How many passes it plays; 0 loops forever. In ping-pong, each way is one pass.
    Color color{};
    std::string data{};       ///< The artist's user data.
    Properties properties{};  ///< The typed part of the user data.
};

/// A slice's shape from one frame on, in the untrimmed frame's pixels.
struct SliceKey {
    int frame = 0;
    Rect bounds{};
    std::optional<Rect> center{};      ///< The middle of a nine-patch (9-slice), relative to `bounds`.
    std::optional<glm::vec2> pivot{};  ///< Relative to `bounds`.
};

/// A named rectangle that may move from frame to frame: a hit box, a hand, a button's border.
struct SheetSlice {
    std::string name{};
    std::vector<SliceKey> keys{};  ///< In order of frame.
    Color color{};
    std::string data{};       ///< The artist's user data.
    Properties properties{};  ///< The typed part of the user data.

    /// Returns the key that applies to a frame; null before the first key, and where the slice is empty.
    [[nodiscard]] const SliceKey* key_at(int frame) const noexcept;
};

/// What one layer has in one frame. Its pixels are not kept apart from the frame's.
struct SheetCel {
    int frame = 0;
    Rect bounds{};  ///< In the untrimmed frame's pixels. It may reach outside the frame.
    Color color{};
    std::string data{};       ///< The artist's user data.
    Properties properties{};  ///< The typed part of the user data.
};

/// A layer or group of an Aseprite file. A hidden one can carry hit boxes or events for each frame.
struct SheetLayer {
    std::string name{};
    int parent = -1;               ///< Its group, as an index into `SpriteSheet::layers`; -1 for none.
    bool visible = true;           ///< Whether the frames show it: false in a hidden group, and for a reference layer.
    std::vector<SheetCel> cels{};  ///< In order of frame.
    Color color{};
    std::string data{};       ///< The artist's user data.
    Properties properties{};  ///< The typed part of the user data.
    int tileset = -1;         ///< For a tile-map layer, an index into `SpriteSheet::tilesets`; otherwise -1.

    /// Returns null if the layer is empty in that frame.
    [[nodiscard]] const SheetCel* cel_at(int frame) const noexcept;
};

/// The user data of one tile of an Aseprite file.
struct SheetTile {
    int index = 0;  ///< In its tileset, where 0 is the empty tile, whatever base index the editor shows.
    Color color{};
    std::string data{};       ///< The artist's user data.
    Properties properties{};  ///< The typed part of the user data.
};

/// A tileset of an Aseprite file. Its pixels are not kept apart from the frames'.
struct SheetTileset {
    std::string name{};
    std::vector<SheetTile> tiles{};  ///< Only those that have user data, in order of index.
    Color color{};
    std::string data{};       ///< The artist's user data.
    Properties properties{};  ///< The typed part of the user data.

    /// Returns null if that tile has no user data.
    [[nodiscard]] const SheetTile* tile_at(int index) const noexcept;
};

/// An animation's state at one moment.
struct SheetPosition {
    int frame = 0;          ///< An index into `SpriteSheet::frames`.
    bool finished = false;  ///< All passes have been played; `frame` is the one that it ended on.
};

/// A sprite sheet (texture atlas): frames in one image, and the animations made of them.
/// Loading `hero.json#run` gives a sheet of only that tag's frames, with the tag as its `main_tag`.
struct SpriteSheet {
    Handle<Image> image{};
    /// In the file's order, followed by copies for each animation whose frames are not consecutive there. A loaded
    /// sheet has at least one.
    std::vector<SheetFrame> frames{};
    std::vector<SheetTag> tags{};
    std::vector<SheetSlice> slices{};
    SheetTag main_tag{};  ///< What to play when no tag is named: in a whole sheet, the file's frames, looping.
    std::vector<SheetLayer> layers{};  ///< From the bottom up, each group before its layers. Only Aseprite's own files.
    Color color{};
    std::string data{};                    ///< The artist's user data for the whole sprite.
    Properties properties{};               ///< The typed part of the user data.
    std::vector<SheetTileset> tilesets{};  ///< In the file's order. Only Aseprite's own files.

    /// Each returns the first with that name, or null, in linear time.
    [[nodiscard]] const SheetFrame* find_frame(std::string_view name) const noexcept;
    [[nodiscard]] const SheetTag* find_tag(std::string_view name) const noexcept;
    [[nodiscard]] const SheetSlice* find_slice(std::string_view name) const noexcept;
    [[nodiscard]] const SheetLayer* find_layer(std::string_view name) const noexcept;
    [[nodiscard]] const SheetTileset* find_tileset(std::string_view name) const noexcept;

    /// Returns the frame that `tag` shows `seconds` after it started. The tag's frames must be in this sheet. To play
    /// once or loop whatever the file says, pass a copy with other `repeats`.
    /// Linear in the tag's frames; no allocation.
    [[nodiscard]] SheetPosition position_at(const SheetTag& tag, double seconds) const noexcept;

    /// Returns the tag's whole duration or, if it loops forever, that of one cycle.
    [[nodiscard]] double seconds(const SheetTag& tag) const noexcept;
};

}  // namespace kitloft
