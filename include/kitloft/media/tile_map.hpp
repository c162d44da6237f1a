#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/media/int_grid.hpp>
#include <kitloft/media/map_object.hpp>
#include <kitloft/media/tile_grid.hpp>
#include <kitloft/media/tileset.hpp>

namespace kitloft {

enum class MapOrientation { orthogonal, isometric, staggered, hexagonal, oblique };

/// The order in which cells are drawn along a row, and then the order of the rows. For orthogonal and oblique maps.
enum class RenderOrder { right_down, right_up, left_down, left_up };

enum class StaggerAxis { x, y };

enum class LayerKind { tiles, objects, image, group };

struct LayerLook {
    bool visible = true;
    float opacity = 1;
    Color tint{};
    glm::vec2 offset{0, 0};    ///< In pixels.
    glm::vec2 parallax{1, 1};  ///< How fast it scrolls with the view; 0 stays still.
};

/// A tile that its layer's `cells` cannot hold: it lies over another, is off the grid or translucent, or is of another
/// size than the cells. It reaches no further from its cell than the size of a cell and a tile together.
struct ExtraTile {
    glm::ivec2 cell{0, 0};   ///< The nearest one.
    glm::vec2 offset{0, 0};  ///< From that cell's top left corner to its own, in pixels.
    TileCell tile{};
    float opacity = 1;
    std::uint32_t order = 0;  ///< Higher is drawn later.
};

/// A layer of any kind. The fields of the other kinds are empty.
struct MapLayer {
    LayerKind kind = LayerKind::tiles;
    int id = 0;
    std::string name{};
    std::string class_name{};
    int parent = -1;                    ///< Its group, as an index into `TileMap::layers`; -1 for none.
    LayerLook look{};                   ///< Combined with all the groups around it: draw with this.
    LayerLook own_look{};               ///< As set on this layer alone.
    std::string blend_mode = "normal";  ///< Tiled's word for it, such as "add" or "multiply".
    Properties properties{};

    TileGrid cells{};

    std::vector<MapObject> objects{};  ///< In the file's order.
    bool sort_by_y = true;             ///< Objects are drawn from the top down, not in the file's order.

    Handle<Image> image{};  ///< Empty if the layer names no picture.
    bool repeat_x = false;
    bool repeat_y = false;

    // Only LDtk's layers have the rest.
    glm::ivec2 cell_size{0, 0};  ///< In pixels; it may differ from the map's. (0, 0) is the map's.
    /// Drawn over `cells`. Sorted by row, then column, then `order`.
    std::vector<ExtraTile> extra_tiles{};
    IntGrid int_grid{};
    Rect image_source{};  ///< The part of `image` to show, unless it repeats; `Rect{}` is all of it.
    glm::vec2 image_scale{1, 1};
    /// Parallax also scales it by `look.parallax.x`, and both start from the map's top left corner.
    bool parallax_scaling = false;

    /// The `extra_tiles` of one cell, from back to front. Logarithmic in their number.
    [[nodiscard]] std::span<const ExtraTile> extra_tiles_at(int x, int y) const noexcept;
};

/// A level that touches or overlaps another in an LDtk world.
struct MapNeighbour {
    std::string path{};  ///< For `Assets::load`.
    /// LDtk's word for where it is: "n", "ne", "e" and so on; "<" or ">" for a lower or higher depth; "o" if it
    /// overlaps.
    std::string direction{};
    glm::ivec2 offset{0, 0};  ///< From this level's top left corner to its own, in pixels.
};

/// A level as Tiled or LDtk describes it. "Pixels" are those of the map as it is drawn: y grows downwards, and
/// (0, 0) is the top left corner of a finite map.
struct TileMap {
    MapOrientation orientation = MapOrientation::orthogonal;
    RenderOrder render_order = RenderOrder::right_down;
    int width = 0;  ///< In cells. An infinite map has tiles outside this too.
    int height = 0;
    int tile_width = 0;  ///< Of a cell, in pixels.
    int tile_height = 0;
    bool infinite = false;
    StaggerAxis stagger_axis = StaggerAxis::y;  ///< On staggered and hexagonal maps: y shifts rows, x shifts columns.
    bool stagger_odd = true;                    ///< The odd ones are shifted, not the even ones.
    int hex_side_length = 0;
    glm::vec2 skew{0, 0};             ///< On oblique maps: how far each row moves right, and each column down.
    glm::vec2 parallax_origin{0, 0};  ///< With the middle of the view here, parallax moves no layer.
    std::optional<Color> background{};
    std::string class_name{};
    Properties properties{};
    std::vector<Tileset> tilesets{};  ///< In order of `first_gid`.
    std::vector<MapLayer> layers{};   ///< All of them from back to front, with each group just before its contents.
    /// The size of an LDtk level, which need not be a whole number of cells. Tile and image layers are clipped to it.
    std::optional<glm::ivec2> pixel_size{};
    std::vector<MapNeighbour> neighbours{};

    /// Each returns the first with that name or id, or null, in linear time.
    [[nodiscard]] const MapLayer* find_layer(std::string_view name) const noexcept;
    [[nodiscard]] const MapObject* find_object(std::string_view name) const noexcept;
    [[nodiscard]] const MapObject* find_object(int id) const noexcept;

    /// Returns a cell's tileset; the tile's id there is `cell.gid() - first_gid`. Null for an empty cell.
    /// Logarithmic in the number of tilesets.
    [[nodiscard]] const Tileset* find_tileset(TileCell cell) const noexcept;
    /// Returns the class, shapes and properties of a cell's tile, or null if it has none.
    [[nodiscard]] const Tile* find_tile(TileCell cell) const noexcept;

    /// A cell's bounding box in pixels; on an oblique map, an unskewed box that shares the cell's bottom left corner.
    /// A tile is drawn with its own bottom left corner on this box's, moved by its tileset's and its layer's offsets.
    [[nodiscard]] Rect cell_box(int x, int y) const noexcept;
    /// The cell under a pixel. It may lie outside the map.
    [[nodiscard]] glm::ivec2 cell_at(glm::vec2 pixel) const noexcept;
    /// A range that holds every cell whose box overlaps the area; on orthogonal maps, no others.
    /// It is not clamped to the map.
    [[nodiscard]] CellRange cells_over(const Rect& pixels) const noexcept;
    /// The bounding box of the map's cells, or of an infinite map's tiles. Offsets and large tiles may reach past it.
    /// With a `pixel_size`, it is that.
    [[nodiscard]] Rect bounds() const noexcept;
    /// Converts a `MapObject`'s position to pixels. It changes only on isometric and oblique maps.
    [[nodiscard]] glm::vec2 to_pixels(glm::vec2 object_position) const noexcept;
};

}  // namespace kitloft
