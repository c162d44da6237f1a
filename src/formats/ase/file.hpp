#pragma once

// An Aseprite file as its chunks have it. Pixels stay compressed, in views of the file's bytes.

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/sprite_sheet.hpp>

#include "formats/ase/blend.hpp"
#include "formats/errors.hpp"

namespace kitloft::detail::ase {

using Palette = std::array<Color, 256>;

/// The bits of a tile map's cell.
struct TileMasks {
    std::uint32_t index = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;

    friend auto operator<=>(const TileMasks&, const TileMasks&) = default;
};

/// Rows of pixels, or of a tile map's cells.
struct Grid {
    int width = 0;
    std::int64_t height = 0;
    int cell_bytes = 0;
    bool compressed = true;
    TileMasks masks{};
    std::string_view stored{};

    [[nodiscard]] std::uint64_t cells() const noexcept { return static_cast<std::uint64_t>(width * height); }

    friend auto operator<=>(const Grid&, const Grid&) = default;
};

struct Tiles {
    glm::ivec2 tile_size{0, 0};
    std::uint32_t count = 0;
    bool zero_is_empty = true;  ///< Otherwise an empty cell has all its bits set.
    bool external = false;      ///< Its pixels are not in this file.
    int grid = 0;               ///< The tiles, one below another.
};

struct Layer {
    bool group = false;
    bool background = false;
    Blend blend = Blend::normal;
    std::uint8_t opacity = 255;
    int depth = 0;           ///< How many groups it is in.
    int place_in_group = 0;  ///< How many layers and groups come before it in its own group, or at the top.
    int tiles = -1;          ///< For a tile map, an index into `File::tilesets`.
};

struct Cel {
    int layer = 0;
    int grid = 0;
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z_index = 0;

    friend auto operator<=>(const Cel&, const Cel&) = default;
};

/// Frames that compare equal look the same.
struct Frame {
    int palette = 0;
    std::vector<Cel> cels{};  ///< Of the visible layers only.

    friend auto operator<=>(const Frame&, const Frame&) = default;
};

struct File {
    glm::ivec2 canvas{0, 0};
    int pixel_bytes = 4;  ///< 4 for RGBA, 2 for grey and alpha, 1 for an index.
    std::uint8_t transparent_index = 0;
    bool isolates_groups = false;   ///< A group is composited alone first, and has an opacity and a blend mode.
    std::vector<Layer> layers{};    ///< One for each of `sheet.layers`.
    std::vector<Frame> frames{};    ///< One for each of `sheet.frames`.
    std::vector<Grid> grids{};      ///< No two are equal.
    std::vector<Tiles> tilesets{};  ///< One for each of `sheet.tilesets`.
    std::vector<Palette> palettes{};
    SpriteSheet sheet{};  ///< All but where the frames lie, and their names.
    std::vector<std::string> warnings{};

    /// In pixels, for a tile map too.
    [[nodiscard]] glm::vec<2, std::int64_t> size_of(const Cel& cel) const;
};

/// Checks every chunk's structure, but unpacks nothing. The result points into `bytes`.
[[nodiscard]] Result<File> read_file(std::string_view bytes, const FormatLimits& limits);

inline Error broken(std::string_view cause) {
    return {"cannot be read as an Aseprite file: " + std::string{cause} + ". Save or copy the file again."};
}

/// For a number that the specification does not list.
inline Error unknown_feature(std::string_view what, unsigned number) {
    return {"it has " + std::string{what} + " " + std::to_string(number) +
                ", which Kitloft does not know. If the file is sound, export it as a sprite sheet with JSON data.",
            ErrorCode::unsupported};
}

}  // namespace kitloft::detail::ase
