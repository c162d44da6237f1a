#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <kitloft/media/color.hpp>
#include <kitloft/media/properties.hpp>
#include <kitloft/media/text_layout.hpp>
#include <kitloft/media/tile_grid.hpp>

namespace kitloft {

enum class ObjectShape { rectangle, ellipse, capsule, point, polygon, polyline, tile, text };

enum class VerticalAlign { top, center, bottom };

struct MapText {
    std::string text{};
    std::string font_family = "sans-serif";
    int pixel_size = 16;
    Color color{0, 0, 0, 255};
    TextAlign align = TextAlign::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
};

/// An LDtk entity, or a Tiled object: on an object layer, or a collision shape on a tile. What it inherits from its
/// template, then its tile and then its class (class, properties, size) is already filled in.
struct MapObject {
    int id = 0;  ///< An LDtk entity's is its place in the level, from 1, so an edit can change it: keep `iid` instead.
    std::string name{};
    std::string class_name{};  ///< Tiled's "class", which some versions call "type".
    ObjectShape shape = ObjectShape::rectangle;
    /// As in the file. `TileMap::to_pixels` gives the position on screen, which differs on isometric and oblique maps.
    glm::vec2 position{0, 0};
    glm::vec2 size{0, 0};
    /// Which point of the object is at `position`, from (0, 0) at its top left to (1, 1) at its bottom right.
    /// It is an LDtk entity's pivot, and (0, 0) for all of Tiled's objects but tiles.
    glm::vec2 anchor{0, 0};
    float rotation_degrees = 0;  ///< Clockwise, about `position`.
    float opacity = 1;
    bool visible = true;
    TileCell tile{};                  ///< Of a tile object.
    std::vector<glm::vec2> points{};  ///< Of a polygon or polyline, relative to `position`.
    std::optional<MapText> text{};    ///< Of a text object.
    Properties properties{};

    // Only LDtk's entities have the rest.
    std::string iid{};  ///< Unique in the project, and kept through edits.
    std::vector<std::string> tags{};
    std::optional<glm::vec2> tile_size{};  ///< At which `tile` is drawn around the anchor, if not at `size`.
    /// If set, `tile` is repeated instead of stretched, between left, top, right and bottom borders of these widths.
    std::optional<glm::vec4> tile_borders{};
};

}  // namespace kitloft
