#pragma once

#include <functional>
#include <map>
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
    all,       ///< Also the outlines of other objects and of tiles' collision shapes, as an editor would.
};

/// Draws a map at the entity's `Transform`, straight from the asset: a reload shows at once, and a frame costs only
/// what its visible tiles do. A map that failed is drawn as a placeholder.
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

    /// The layer in which one of the map's layers is drawn. The map must be ready and have that layer.
    [[nodiscard]] int layer_of(std::size_t map_layer) const noexcept;
};

/// Keeps the entity's `Sprite` on the present frame of a map's animated tile, unless it also has an `Animation`.
struct AnimatedTile {
    using required = Requires<Sprite>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<TileMap> map{};
    TileCell tile{};
    double seconds = 0;  ///< `end_step` advances it.
};

/// For each class of object, what to add to its entity.
using ObjectSpawners = std::map<std::string, std::function<void(Entity, const MapObject&)>, std::less<>>;

/// Spawns an entity with a `Level`, and under it a child for each object whose class is in `spawners`, in the file's
/// order. Despawning the level takes them with it. Other objects stay part of the level's picture.
///
/// Before its function is called, a child has the object's `Transform`, and a tile object's has a `Sprite` that looks
/// as in the editor. With spawners, a map that is still loading stops the program; one that failed spawns only the
/// level.
Entity spawn_level(World& world, Level level, const ObjectSpawners& spawners = {});
Entity spawn_level(World& world, Handle<TileMap> map, const ObjectSpawners& spawners = {});

/// The names of the boolean properties that make tiles stop a box. A tile layer's property counts for each of its
/// tiles that does not have its own.
struct TileRules {
    std::string_view solid = "solid";
    std::string_view one_way = "one_way";  ///< Stops only a fall. It wins on a tile that is solid too.
    bool drop_through = false;             ///< One-way tiles count as empty.
};

/// What a cell is to a moving box, over all tile layers, hidden ones too.
[[nodiscard]] GridCell cell_kind(const TileMap& map, int column, int row, const TileRules& rules = {});

/// Whether a box, in an orthogonal map's pixels, overlaps a solid or one-way cell.
[[nodiscard]] bool overlaps_tiles(const TileMap& map, const Rect& box, const TileRules& rules = {});

/// Moves a box, in an orthogonal map's pixels, until its tiles stop it; the other `move_through` tells how. Tiles fill
/// their cells, whatever their pictures' and layers' offsets.
[[nodiscard]] GridMove move_through(const TileMap& map, const Rect& box, glm::vec2 motion, const TileRules& rules = {});

}  // namespace kitloft
