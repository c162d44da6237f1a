#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include <kitloft/scene/map_obstacles.hpp>

#include "collide/curves.hpp"
#include "scene/map_drawing.hpp"
#include "scene/map_shapes.hpp"
#include "scene/tile_kinds.hpp"

namespace kitloft {
namespace {

/// An obstacle on its way to its place in the map. In doubles, so that it is rounded only there.
struct ObstacleOutline {
    std::vector<glm::dvec2> points{};
    GridCell kind = GridCell::solid;
    bool closed = true;

    void rotate(double degrees, glm::dvec2 pivot = {0, 0}) {
        if (degrees == 0) return;
        const glm::dvec2 turn = detail::unit_vector_at(degrees);
        for (glm::dvec2& point : points) {
            const glm::dvec2 arm = point - pivot;
            point = pivot + glm::dvec2{arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x};
        }
    }
};

ObstacleOutline box_outline(const Rect& box, GridCell kind) {
    return {{{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}, kind};
}

/// From its position, before it is rotated.
ObstacleOutline object_outline(const MapObject& object, GridCell kind) {
    ObstacleOutline outline{.kind = kind, .closed = object.shape != ObjectShape::polyline};
    for (const glm::vec2 point : detail::outline_of(object))
        outline.points.emplace_back(point - object.anchor * object.size);
    return outline;
}

/// From the top left corner of the cell's box.
std::vector<glm::dvec2> cell_corners(const TileMap& map, const MapLayer& layer) {
    const bool is_orthogonal = map.orientation == MapOrientation::orthogonal;
    const Rect box = map.cell_box(0, 0);
    const glm::dvec2 size =
        is_orthogonal ? glm::dvec2{detail::cell_size_of(map, layer)} : glm::dvec2{box.width, box.height};
    if (is_orthogonal || map.orientation == MapOrientation::oblique) {
        const glm::dvec2 skew{is_orthogonal ? glm::vec2{0, 0} : map.skew};
        return {{-skew.x, 0}, {size.x - skew.x, skew.y}, {size.x, size.y + skew.y}, {0, size.y}};
    }
    // A diamond is a hexagon with two sides of no length.
    const double side = map.orientation == MapOrientation::hexagonal ? map.hex_side_length : 0;
    const glm::dvec2 before = (size - side) / 2.0;
    const glm::dvec2 after = before + side;
    if (map.stagger_axis == StaggerAxis::x)
        return {{before.x, 0},     {after.x, 0},       {size.x, size.y / 2},
                {after.x, size.y}, {before.x, size.y}, {0, size.y / 2}};
    return {{size.x / 2, 0}, {size.x, before.y}, {size.x, after.y}, {size.x / 2, size.y}, {0, after.y}, {0, before.y}};
}

bool has_collision_shapes(const Tile* tile) noexcept {
    return tile != nullptr && !std::ranges::all_of(tile->shapes, detail::is_a_point);
}

/// A tile's own pixels, which need no image to be known.
Rect own_pixels(const Tileset& tileset, const Tile* tile) noexcept {
    if (tile != nullptr && !tile->source.empty()) return tile->source;
    return {0, 0, static_cast<float>(tileset.tile_width), static_cast<float>(tileset.tile_height)};
}

class ObstacleReader {
public:
    ObstacleReader(const TileMap& map, const ObstacleRules& rules)
        : map_(map), rules_(rules), names_{rules.solid, rules.one_way} {}

    Obstacles read() {
        for (const MapLayer& layer : map_.layers) {
            if (layer.kind == LayerKind::tiles) add_tiles(layer);
            for (const MapObject& object : layer.objects) add_object(layer, object);
        }
        return builder_.build();
    }

private:
    /// What one tile, flipped one way, adds wherever a layer has it.
    struct Stamp {
        GridCell whole_cell = GridCell::empty;
        glm::dvec2 cell_offset{0, 0};
        std::vector<ObstacleOutline> shapes{};  ///< From the top left corner of where it is drawn.
        double height = 0;
    };

    [[nodiscard]] GridCell kind_of_tile(const MapLayer& layer, const Tile* tile) const noexcept {
        const GridCell unmarked =
            rules_.shapes_are_solid && has_collision_shapes(tile) ? GridCell::solid : GridCell::empty;
        const GridCell of_layer = detail::kind_from(layer.properties, names_, unmarked);
        if (tile == nullptr) return of_layer;
        const GridCell kind = detail::kind_from(tile->properties, names_, of_layer);
        return map_.pixel_size ? detail::kind_of_tags(tile->properties, names_, kind) : kind;
    }

    /// The shapes of a tile that is drawn in `box`. Without any, the outline of its picture.
    [[nodiscard]] std::vector<ObstacleOutline> tile_outlines(const Tileset& tileset, TileCell cell, const Rect& box,
                                                             GridCell kind) const {
        const Tile* tile = map_.find_tile(cell);
        const Rect source = own_pixels(tileset, tile);
        const ImagePart part = detail::tile_quad(map_, tileset, {nullptr, source}, cell, box).part;
        std::vector<ObstacleOutline> outlines;
        if (has_collision_shapes(tile)) {
            for (const MapObject& shape : tile->shapes) {
                if (!detail::is_a_point(shape)) outlines.push_back(shape_outline(shape, part, kind));
            }
        } else {
            outlines.push_back(box_outline(part.area, kind));
        }
        if (map_.orientation != MapOrientation::hexagonal) return outlines;
        const glm::dvec2 middle{part.area.x + part.area.width / 2, part.area.y + part.area.height / 2};
        for (ObstacleOutline& outline : outlines)
            outline.rotate((cell.flipped_diagonally() ? 60 : 0) + (cell.rotated_120() ? 120 : 0), middle);
        return outlines;
    }

    [[nodiscard]] ObstacleOutline shape_outline(const MapObject& shape, const ImagePart& part, GridCell of_tile) const {
        ObstacleOutline outline = object_outline(shape, detail::kind_from(shape.properties, names_, of_tile));
        outline.rotate(shape.rotation_degrees);
        glm::dvec2 size{part.source.width, part.source.height};
        if (part.mirror.diagonal) size = {size.y, size.x};
        for (glm::dvec2& point : outline.points) {
            point += glm::dvec2{shape.position};
            if (part.mirror.diagonal) point = {point.y, point.x};
            if (part.mirror.horizontal) point.x = size.x - point.x;
            if (part.mirror.vertical) point.y = size.y - point.y;
            point = glm::dvec2{part.area.x, part.area.y} + point * glm::dvec2{part.area.width, part.area.height} / size;
        }
        return outline;
    }

    [[nodiscard]] Stamp stamp_of(const MapLayer& layer, TileCell cell) const {
        const Tileset* tileset = map_.find_tileset(cell);
        const Tile* tile = map_.find_tile(cell);
        const GridCell kind = kind_of_tile(layer, tile);
        if (tileset == nullptr) return {kind};
        if (!has_collision_shapes(tile)) return {kind, detail::solid_offset(map_, *tileset)};
        const glm::vec2 size = detail::size_in_layer(map_, *tileset, tile->id, own_pixels(*tileset, tile));
        return {.shapes = tile_outlines(*tileset, cell, {0, 0, size.x, size.y}, kind), .height = size.y};
    }

    void add_tiles(const MapLayer& layer) {
        ObstacleOutline whole{cell_corners(map_, layer)};
        const glm::dvec2 cell_size{detail::cell_size_of(map_, layer)};
        const bool is_orthogonal = map_.orientation == MapOrientation::orthogonal;
        const double cell_height = is_orthogonal ? cell_size.y : map_.cell_box(0, 0).height;
        const auto corner_of = [&](int x, int y) {
            if (is_orthogonal) return glm::dvec2{x, y} * cell_size + glm::dvec2{layer.look.offset};
            const Rect box = map_.cell_box(x, y);
            return glm::dvec2{box.x, box.y} + glm::dvec2{layer.look.offset};
        };

        std::unordered_map<std::uint32_t, Stamp> stamps;
        const auto add_tile = [&](TileCell cell, int x, int y, const ExtraTile* extra) {
            if (cell.empty()) return;
            const auto [found, is_new] = stamps.try_emplace(cell.raw);
            Stamp& stamp = found->second;
            if (is_new) stamp = stamp_of(layer, cell);
            whole.kind = stamp.whole_cell;
            add(whole, corner_of(x, y) + stamp.cell_offset);
            const glm::dvec2 offset =
                extra != nullptr ? glm::dvec2{extra->offset} : glm::dvec2{0, cell_height - stamp.height};
            for (const ObstacleOutline& shape : stamp.shapes) add(shape, corner_of(x, y) + offset);
        };
        for (const TileBlock& block : layer.cells.blocks()) {
            for (int y = block.range.top; y < block.range.bottom; ++y) {
                for (int x = block.range.left; x < block.range.right; ++x) add_tile(block.at(x, y), x, y, nullptr);
            }
        }
        for (const ExtraTile& extra : layer.extra_tiles) add_tile(extra.tile, extra.cell.x, extra.cell.y, &extra);
        for (int y = 0; y < layer.int_grid.height; ++y) {
            for (int x = 0; x < layer.int_grid.width; ++x) {
                whole.kind = detail::kind_of_value(layer, layer.int_grid.at(x, y), names_);
                add(whole, corner_of(x, y));
            }
        }
    }

    void add_object(const MapLayer& layer, const MapObject& object) {
        if (std::ranges::find(rules_.ignored_classes, object.class_name) != rules_.ignored_classes.end()) return;
        const GridCell kind =
            detail::kind_from(object.properties, names_, kind_of_tile(layer, map_.find_tile(object.tile)));
        std::vector<ObstacleOutline> outlines;
        // An LDtk entity's tile is only its icon.
        if (const Tileset* tileset = map_.pixel_size ? nullptr : map_.find_tileset(object.tile)) {
            outlines = tile_outlines(*tileset, object.tile, detail::object_tile_box(object), kind);
        } else if (!detail::is_a_point(object)) {
            outlines = {object_outline(object, kind)};
            const glm::dvec2 origin{map_.to_pixels({0, 0})};
            for (glm::dvec2& point : outlines.front().points) point = glm::dvec2{map_.to_pixels(point)} - origin;
        }
        for (ObstacleOutline& outline : outlines) {
            outline.rotate(object.rotation_degrees);
            add(outline, glm::dvec2{map_.to_pixels(object.position)} + glm::dvec2{layer.look.offset});
        }
    }

    void add(const ObstacleOutline& outline, glm::dvec2 position) {
        if (outline.kind == GridCell::empty) return;
        points_.clear();
        for (const glm::dvec2 point : outline.points) points_.emplace_back(position + point);
        const ObstacleKind kind = outline.kind == GridCell::solid ? ObstacleKind::solid : ObstacleKind::one_way;
        outline.closed ? builder_.add_polygon(points_, kind) : builder_.add_polyline(points_, kind);
    }

    const TileMap& map_;
    const ObstacleRules& rules_;
    TileRules names_;
    ObstacleBuilder builder_;
    std::vector<glm::vec2> points_;
};

}  // namespace

Obstacles map_obstacles(const TileMap& map, const ObstacleRules& rules) {
    return ObstacleReader{map, rules}.read();
}

MapCollider::MapCollider(Handle<TileMap> map, ObstacleRules rules) : map_(std::move(map)), rules_(std::move(rules)) {
    update();
}

bool MapCollider::update() {
    if (map_.version() == version_ || !map_.ready()) return false;
    version_ = map_.version();
    obstacles_ = map_obstacles(*map_, rules_);
    return true;
}

}  // namespace kitloft
