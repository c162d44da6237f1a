#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/scene/level.hpp>

#include "scene/image_repeater.hpp"
#include "scene/painting/sprite_drawing.hpp"

namespace kitloft::detail {

/// Where a tile's picture goes when it is to fill `box`: moved by its tileset's offset, and shrunk if it keeps its
/// shape.
[[nodiscard]] Rect tile_area(const Tileset& tileset, const Rect& source, const Rect& box) noexcept;

/// A tile ready to draw. On a hexagonal map it may also be rotated about its centre.
struct TileQuad {
    const Handle<Image>* image = nullptr;
    ImagePart part{};
    float rotation = 0;
};

[[nodiscard]] TileQuad tile_quad(const TileMap& map, const Tileset& tileset, const TilePicture& picture, TileCell cell,
                                 const Rect& box) noexcept;

/// The size at which a tile layer draws a tile, over which each frame of its animation is stretched.
[[nodiscard]] glm::vec2 size_in_layer(const TileMap& map, const Tileset& tileset, std::uint32_t id,
                                      const Rect& shown) noexcept;

/// A layer's tint with its opacity, and an object's, folded into the alpha.
[[nodiscard]] Color layer_tint(const Level& level, const MapLayer& layer, float opacity = 1) noexcept;

[[nodiscard]] Blend layer_blend(const MapLayer& layer) noexcept;

/// From an object's own pixels, with its anchor at (0, 0), to its layer's.
[[nodiscard]] Transform object_transform(const TileMap& map, const MapObject& object) noexcept;

/// Whether it is among the level's `y_sorted_layers`, and has tiles or objects.
[[nodiscard]] bool sorts_among_sprites(const Level& level, const MapLayer& layer) noexcept;

/// How far below the bottom of its cell, or its object's position, a tile is sorted.
[[nodiscard]] float y_sort_offset(const TileMap& map, TileCell cell) noexcept;

struct PlacedLayer {
    const Level& level;
    const MapLayer& layer;
    Affine placed;      ///< From the map to the list's view.
    glm::dvec2 origin;  ///< The point of the world that is (0, 0) in that view.
    Color tint;         ///< On top of the level's own.
};

/// Draws the layers of maps, whole or in pieces.
class MapDrawer {
public:
    /// Forgets the pieces, and which repeating images have been drawn.
    void start_shot() noexcept;

    /// The list's view shows `visible`.
    void draw(DrawList& list, const PlacedLayer& layer, const Rect& visible);

    /// Adds a piece for each tile and object that `draw` would have drawn, in that order.
    void add_pieces(DrawList& list, const PlacedLayer& layer, const Rect& visible);
    [[nodiscard]] std::size_t piece_count() const noexcept { return pieces_.size(); }
    /// Where its base is in the world.
    [[nodiscard]] float piece_y(std::size_t piece) const noexcept { return pieces_[piece].y; }
    void draw_piece(std::size_t piece);

private:
    struct Job {
        DrawList& list;
        const Level& level;
        const TileMap& map;
        const MapLayer& layer;
        /// The layer's pixels are moved by `shift` and then by `shared`, which is the same for neighbouring maps. So
        /// their common edge is the same number for both, and no crack opens along it.
        glm::dvec2 shift;
        Affine shared;
        glm::dvec2 world_start;  ///< The shift of a layer that starts at the level's `world_origin`.
        Rect in_view;            ///< What the list's view shows.
        Rect visible;            ///< In the layer's pixels.
        BatchStyle style;
        Color tint;
        std::optional<Rect> clip;  ///< Likewise.

        [[nodiscard]] Affine placed() const noexcept { return shared * Affine::move(shift); }
        [[nodiscard]] Rect shifted(const Rect& area) const noexcept {
            return {static_cast<float>(area.x + shift.x), static_cast<float>(area.y + shift.y), area.width,
                    area.height};
        }
    };
    struct PlacedCell {
        Rect box;
        TileCell cell;
        int x;
        int y;
        const ExtraTile* extra = nullptr;  ///< If it is one. Its picture then starts at the box's top left corner.
    };
    struct PlacedObject {
        const MapObject* object;
        float depth;
    };
    struct Piece {
        std::size_t job;
        PlacedCell cell;
        const MapObject* object;  ///< Instead of the cell.
        float y;
    };
    struct DrawnRepeat {
        const void* image;
        int layer;
        glm::bvec2 repeats;
        glm::dvec2 start;
        glm::vec2 parallax;
        Color tint;

        bool operator==(const DrawnRepeat&) const = default;
    };

    static Job job_for(DrawList& list, const PlacedLayer& placed_layer, const Rect& visible);
    static Rect box_of(const Job& job, int x, int y) noexcept;
    void gather_cells(const Job& job);
    void gather_grid(const Job& job, const CellRange& in_sight);
    void gather_extra_tiles(const Job& job, const CellRange& in_sight);
    void gather_objects(const Job& job);
    void draw_tiles(const Job& job, std::span<const PlacedCell> cells);
    void draw_image(const Job& job);
    void draw_repeats(Job job);
    void draw_object(const Job& job, const MapObject& object);

    std::vector<Job> piece_jobs_;
    std::vector<Piece> pieces_;
    std::vector<PlacedCell> cells_;
    std::vector<ImagePart> parts_;
    std::vector<PlacedObject> objects_;
    std::vector<DrawnRepeat> drawn_repeats_;
    ImageRepeater repeater_;
    SpriteDrawer sprite_drawer_;
};

}  // namespace kitloft::detail
