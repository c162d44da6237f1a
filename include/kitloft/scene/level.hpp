#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/collide/grid.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/tile_map.hpp>
#include <kitloft/scene/sprite.hpp>

namespace kitloft {

/// Which of a map's objects its `Level` draws.
enum class ShowObjects {
    none,
    pictures,  ///< Tile and text objects.
    all,       ///< As an editor would: also other objects, tiles' collision shapes, and IntGrids that have no tiles.
};

/// Draws a tile map at the entity's `Transform`, straight from the asset, so a hot reload shows at once. Tiles out of
/// view cost nothing; each object costs a test per frame. A map that failed is drawn as a placeholder.
struct Level {
    using required = Requires<Transform, detail::DrawOrder>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<TileMap> map{};
    /// `TileMap::layers[i]` is drawn in layer `first_layer + i`, behind that layer's sprites. A map layer with an
    /// integer property "layer" is drawn in that one instead, which can put it in front of layer 0.
    int first_layer = -1000;
    double seconds = 0;  ///< The clock of its animated tiles, which `end_step` advances.
    bool parallax = true;
    ShowObjects objects = ShowObjects::pictures;
    std::vector<std::string> hidden_classes{};  ///< Objects of these classes are not drawn.
    Color tint{};
    Filter filter = Filter::nearest;
    bool visible = true;
    /// The names of tile and object layers whose tiles and objects are each sorted among sprites, with the world y of
    /// their base as their depth. A tile's number property "y_sort_offset" moves its base down. Such a layer is drawn
    /// in layer 0, unless it has the property "layer". A spawned object's `Sprite::depth` is set once, as if the level
    /// were at the origin: if you move or scale the level, set it again.
    std::vector<std::string> y_sorted_layers{};
    /// Give the same point to levels that are parts of one world, to have them drawn as one map that starts there.
    /// Their parallax origin is measured from it, a repeating image that they share is drawn once, and where tiles tie
    /// with others or with sprites, it does not matter which was spawned first.
    std::optional<glm::vec2> world_origin{};

    /// Returns the draw layer of `TileMap::layers[map_layer]`. The map must be ready and have that layer.
    [[nodiscard]] int layer_of(std::size_t map_layer) const noexcept;
};

/// Keeps the entity's `Sprite` on the current frame of a map's animated tile, unless it also has an `Animation`.
struct AnimatedTile {
    using required = Requires<Sprite>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<TileMap> map{};
    TileCell tile{};
    double seconds = 0;  ///< `end_step` advances it.
};

/// Maps an object class to a function that adds components to the entity spawned for each such object.
using ObjectSpawners = std::map<std::string, std::function<void(Entity, const MapObject&)>, std::less<>>;

/// Spawns an entity with a `Level`, and under it a child for each object whose class is in `spawners`, in the file's
/// order. Returns the level's entity. Despawning it despawns the children. Other objects are drawn by the `Level`.
///
/// When its function is called, a child already has the object's `Transform` and, for a tile object, a `Sprite` that
/// looks as in the editor. If `spawners` is not empty, the map must have finished loading, or the program stops; if
/// loading failed, only the level is spawned.
Entity spawn_level(World& world, Level level, const ObjectSpawners& spawners = {});
Entity spawn_level(World& world, Handle<TileMap> map, const ObjectSpawners& spawners = {});

/// The names of the boolean properties that make tiles stop a box. A tile layer's property counts for each of its
/// tiles that does not have its own.
///
/// In an LDtk level, they name an IntGrid's values, groups of values or layer, or the enum tags of tiles, in any letter
/// case. There, each may be several names with commas between: `{.solid = "dirt,stone"}`.
struct TileRules {
    std::string_view solid = "solid";
    std::string_view one_way = "one_way";  ///< A one-way platform, which stops only a fall. It overrides `solid`.
    bool drop_through = false;             ///< One-way tiles count as empty.
};

/// Returns whether a cell is solid, one-way or empty, over all tile layers, hidden ones too. Solid on any layer wins.
/// It goes by the cell that a tile is stored in, whatever its offsets. On a layer whose cells are of another size than
/// the map's, that is the one under the middle of the map's cell.
[[nodiscard]] GridCell cell_kind(const TileMap& map, int column, int row, const TileRules& rules = {});

/// Whether a box, in an orthogonal map's pixels, overlaps a solid or one-way tile, placed as for `move_through`.
[[nodiscard]] bool overlaps_tiles(const TileMap& map, const Rect& box, const TileRules& rules = {});

/// Moves a box, in an orthogonal map's pixels, until tiles stop it, by the rules of `move_through` for a `CellGrid`.
/// Each tile or IntGrid value is a whole cell of its layer, moved by its layer's offset, and by its tileset's if it is
/// drawn at a cell's size. Parallax and collision shapes are ignored.
[[nodiscard]] GridMove move_through(const TileMap& map, const Rect& box, glm::vec2 motion, const TileRules& rules = {});

}  // namespace kitloft
