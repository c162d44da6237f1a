#include "scene/map_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "draw/asset_view.hpp"
#include "scene/map_shapes.hpp"

namespace kitloft::detail {
namespace {

Rect grown(const Rect& area, float margin) noexcept {
    return {area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

/// A vector in the units of a transform's axes.
glm::dvec2 along_axes(const Affine& placed, glm::dvec2 vector) noexcept {
    const double area = glm::determinant(glm::dmat2{placed.x_axis, placed.y_axis});
    if (area == 0) return {0, 0};
    return glm::dvec2{vector.x * placed.y_axis.y - vector.y * placed.y_axis.x,
                      vector.y * placed.x_axis.x - vector.x * placed.x_axis.y} /
           area;
}

/// No tile's picture reaches further than this from its cell.
float tile_reach(const TileMap& map) noexcept {
    float reach = 0;
    for (const Tileset& tileset : map.tilesets) {
        const auto cell_side = static_cast<float>(std::max(map.tile_width, map.tile_height));
        const auto long_side = static_cast<float>(std::max(tileset.tile_width, tileset.tile_height));
        const auto short_side = static_cast<float>(std::max(1, std::min(tileset.tile_width, tileset.tile_height)));
        const float stretch = tileset.fit_to_grid ? std::max(1.0F, cell_side / short_side) : 1;
        const float offset = std::max(std::abs(tileset.offset.x), std::abs(tileset.offset.y)) * stretch;
        reach = std::max(reach, (tileset.fit_to_grid ? cell_side : long_side) + offset);
    }
    return reach;
}

/// Cuts an unrotated part down to what is inside `clip`. False if nothing is.
bool clip_part(ImagePart& part, const Rect& clip) noexcept {
    const Rect kept = intersection(part.area, clip);
    if (kept == part.area || kept.empty() || part.mirror.diagonal) return !kept.empty();
    const glm::vec2 scale{part.source.width / part.area.width, part.source.height / part.area.height};
    const glm::vec2 cut{part.mirror.horizontal ? part.area.right() - kept.right() : kept.x - part.area.x,
                        part.mirror.vertical ? part.area.bottom() - kept.bottom() : kept.y - part.area.y};
    part.source = {part.source.x + cut.x * scale.x, part.source.y + cut.y * scale.y, kept.width * scale.x,
                   kept.height * scale.y};
    part.area = kept;
    return true;
}

Affine rotated_about_center(const TileQuad& quad) noexcept {
    const Rect& area = quad.part.area;
    const glm::vec2 middle{area.x + area.width / 2, area.y + area.height / 2};
    return quad.rotation == 0 ? Affine{} : Affine::place(middle, quad.rotation, {1, 1}, middle);
}

void draw_text_object(DrawList& list, const MapObject& object, const MapText& text, const Affine& placed, Color tint) {
    const Font font;
    const float scale = static_cast<float>(text.pixel_size) / font.metrics().line_height;
    if (!(scale > 0)) return;
    const TextFormat format{.wrap_width = text.wrap ? object.size.x / scale : 0, .align = text.align};
    glm::vec2 free_space = object.size - measure_text(font, text.text, format) * scale;
    if (text.wrap) free_space.x = 0;
    const glm::vec2 share{text.align == TextAlign::center  ? 0.5F
                          : text.align == TextAlign::right ? 1.0F
                                                           : 0.0F,
                          text.vertical_align == VerticalAlign::center   ? 0.5F
                          : text.vertical_align == VerticalAlign::bottom ? 1.0F
                                                                         : 0.0F};
    list.text(text.text, placed * Affine::move(free_space * share) * Affine::scale(glm::vec2{scale}),
              {.color = text.color * tint, .format = format});
}

}  // namespace

Rect tile_area(const Tileset& tileset, const Rect& source, const Rect& box) noexcept {
    if (source.empty()) return box;
    glm::vec2 scale{box.width / source.width, box.height / source.height};
    if (tileset.keep_aspect) scale = glm::vec2{std::min(scale.x, scale.y)};
    const glm::vec2 size =
        tileset.keep_aspect ? glm::vec2{source.width, source.height} * scale : glm::vec2{box.width, box.height};
    return {box.x + (box.width - size.x) / 2 + tileset.offset.x * scale.x,
            box.y + (box.height - size.y) / 2 + tileset.offset.y * scale.y, size.x, size.y};
}

TileQuad tile_quad(const TileMap& map, const Tileset& tileset, const TilePicture& picture, TileCell cell,
                   const Rect& box) noexcept {
    TileQuad quad{picture.image,
                  {picture.source, tile_area(tileset, picture.source, box), {cell.flipped_x(), cell.flipped_y()}}};
    if (map.orientation == MapOrientation::hexagonal) {
        quad.rotation = glm::radians((cell.flipped_diagonally() ? 60.0F : 0.0F) + (cell.rotated_120() ? 120.0F : 0.0F));
    } else if (cell.flipped_diagonally()) {
        // Its sides swap, and the box's bottom left corner stays where it is.
        Rect& area = quad.part.area;
        const float shift = (box.height - box.width + area.width - area.height) / 2;
        area = {area.x + shift, area.y + shift + area.height - area.width, area.height, area.width};
        quad.part.mirror.diagonal = true;
    }
    return quad;
}

glm::vec2 size_in_layer(const TileMap& map, const Tileset& tileset, std::uint32_t id, const Rect& shown) noexcept {
    const Tile* tile = tileset.image.empty() ? tileset.find_tile(id) : nullptr;
    const Rect& own = tile != nullptr && !tile->source.empty() ? tile->source : shown;
    return tileset.fit_to_grid || own.empty() ? glm::vec2{map.tile_width, map.tile_height}
                                              : glm::vec2{own.width, own.height};
}

Color layer_tint(const Level& level, const MapLayer& layer, float opacity) noexcept {
    Color tint = level.tint * layer.look.tint;
    const float share = layer.look.opacity * opacity;
    tint.a = share > 0 ? static_cast<std::uint8_t>(std::lround(static_cast<float>(tint.a) * std::min(share, 1.0F))) : 0;
    return tint;
}

Blend layer_blend(const MapLayer& layer) noexcept {
    if (layer.blend_mode == "multiply") return Blend::multiply;
    if (layer.blend_mode == "screen") return Blend::screen;
    return layer.blend_mode == "add" ? Blend::additive : Blend::alpha;
}

bool sorts_among_sprites(const Level& level, const MapLayer& layer) noexcept {
    return (layer.kind == LayerKind::tiles || layer.kind == LayerKind::objects) &&
           std::ranges::find(level.y_sorted_layers, layer.name) != level.y_sorted_layers.end();
}

float y_sort_offset(const TileMap& map, TileCell cell) noexcept {
    const Tileset* tileset = map.find_tileset(cell);
    const Tile* tile = tileset != nullptr ? tileset->find_tile(cell.gid() - tileset->first_gid) : nullptr;
    return tile != nullptr ? tile->properties.number("y_sort_offset") : 0;
}

Transform object_transform(const TileMap& map, const MapObject& object) noexcept {
    return {.position = map.to_pixels(object.position), .rotation = object_radians(object)};
}

MapDrawer::Job MapDrawer::job_for(DrawList& list, const PlacedLayer& placed_layer, const Rect& visible) {
    const auto& [level, layer, placed, origin, tint] = placed_layer;
    const TileMap& map = *level.map;
    const glm::dvec2 position = along_axes(placed, placed.translation);
    const glm::dvec2 world_origin = along_axes(placed, glm::dvec2{level.world_origin.value_or(origin)} - origin);
    const glm::dvec2 middle = along_axes(placed, {visible.x + visible.width / 2.0, visible.y + visible.height / 2.0});
    const glm::dvec2 parallax = level.parallax ? layer.look.parallax : glm::vec2{1, 1};

    glm::dvec2 shift{layer.look.offset};
    glm::dvec2 scroll = middle * (1.0 - parallax);
    glm::dvec2 start = world_origin;
    double scale = 1;
    if (layer.parallax_scaling) {
        scale = std::max(0.01, parallax.x);
        shift += position * (parallax / scale);
        start *= parallax / scale;
    } else {
        scroll -= ((level.world_origin ? world_origin : position) + glm::dvec2{map.parallax_origin}) * (1.0 - parallax);
        const glm::dvec2 whole = glm::round(scroll);
        shift += position + whole;
        start += whole;
        scroll -= whole;
    }
    // Whole numbers add without rounding.
    const glm::dvec2 fraction = shift - glm::floor(shift);
    shift = glm::floor(shift);
    start -= fraction;
    scroll += fraction * scale;
    const Affine shared = Affine{placed.x_axis, placed.y_axis} * Affine::place(scroll, 0, glm::dvec2{scale});
    Rect seen = shared.inverse().bounds(visible);
    seen = {static_cast<float>(seen.x - shift.x), static_cast<float>(seen.y - shift.y), seen.width, seen.height};
    std::optional<Rect> clip;
    if (map.pixel_size && layer.kind != LayerKind::objects) {
        clip = {-layer.look.offset.x, -layer.look.offset.y, map.bounds().width, map.bounds().height};
        seen = intersection(seen, *clip);
    }
    const BatchStyle style{layer_tint(level, layer) * tint, level.filter, layer_blend(layer)};
    return {list, level, map, layer, shift, shared, start, visible, seen, style, tint, clip};
}

void MapDrawer::draw(DrawList& list, const PlacedLayer& layer, const Rect& visible) {
    const Job job = job_for(list, layer, visible);
    switch (job.layer.kind) {
        case LayerKind::tiles:
            gather_cells(job);
            draw_tiles(job, cells_);
            if (job.level.objects == ShowObjects::all && job.layer.cells.range().empty() &&
                job.layer.extra_tiles.empty())
                fill_int_grid(list, job.map, job.layer, job.visible, job.placed(), job.style.tint);
            break;
        case LayerKind::image:
            draw_image(job);
            break;
        case LayerKind::objects:
            gather_objects(job);
            for (const PlacedObject& placed : objects_) draw_object(job, *placed.object);
            break;
        case LayerKind::group:
            break;
    }
}

void MapDrawer::add_pieces(DrawList& list, const PlacedLayer& layer, const Rect& visible) {
    const Job& job = piece_jobs_.emplace_back(job_for(list, layer, visible));
    const auto add = [&](const PlacedCell& cell, const MapObject* object, glm::vec2 base) {
        base.y += y_sort_offset(job.map, cell.cell);
        const glm::vec2 in_view = job.shared * glm::vec2{glm::dvec2{base} + job.shift};
        pieces_.push_back({piece_jobs_.size() - 1, cell, object, static_cast<float>(in_view.y + layer.origin.y)});
    };
    if (job.layer.kind == LayerKind::tiles) {
        gather_cells(job);
        for (const PlacedCell& cell : cells_) add(cell, nullptr, {cell.box.x + cell.box.width / 2, cell.box.bottom()});
    } else {
        gather_objects(job);
        for (const auto& [object, depth] : objects_)
            add({{}, object->tile, 0, 0}, object, job.map.to_pixels(object->position));
    }
}

void MapDrawer::start_shot() noexcept {
    drawn_repeats_.clear();
    piece_jobs_.clear();
    pieces_.clear();
}

void MapDrawer::draw_piece(std::size_t piece) {
    const auto& [job, cell, object, y] = pieces_[piece];
    object != nullptr ? draw_object(piece_jobs_[job], *object) : draw_tiles(piece_jobs_[job], {&cell, 1});
}

Rect MapDrawer::box_of(const Job& job, int x, int y) noexcept {
    if (job.layer.cell_size == glm::ivec2{0, 0}) return job.map.cell_box(x, y);
    const glm::vec2 size{cell_size_of(job.map, job.layer)};
    return {static_cast<float>(x) * size.x, static_cast<float>(y) * size.y, size.x, size.y};
}

void MapDrawer::gather_cells(const Job& job) {
    cells_.clear();
    if (job.clip && job.visible.empty()) return;
    const glm::ivec2 cell_size = cell_size_of(job.map, job.layer);
    const float reach = tile_reach(job.map);
    gather_grid(job, cells_over(job.map, cell_size, grown(job.visible, reach)));
    if (job.layer.extra_tiles.empty()) return;
    const float extra_reach = reach + static_cast<float>(std::max(cell_size.x, cell_size.y));
    gather_extra_tiles(job, cells_over(job.map, cell_size, grown(job.visible, extra_reach)));
}

void MapDrawer::gather_extra_tiles(const Job& job, const CellRange& in_sight) {
    const std::vector<ExtraTile>& extras = job.layer.extra_tiles;
    const auto first_from = [&](auto start, int x, int y) {
        return std::ranges::lower_bound(start, extras.end(), std::pair{y, x}, {},
                                        [](const ExtraTile& extra) { return std::pair{extra.cell.y, extra.cell.x}; });
    };
    const std::ptrdiff_t first = std::ssize(cells_);
    for (auto next = first_from(extras.begin(), in_sight.left, in_sight.top);
         next != extras.end() && next->cell.y < in_sight.bottom;) {
        const glm::ivec2 cell = next->cell;
        if (in_sight.contains(cell.x, cell.y)) {
            cells_.push_back({box_of(job, cell.x, cell.y), next->tile, cell.x, cell.y, &*next});
            ++next;
        } else {
            next = first_from(next + 1, in_sight.left, cell.x < in_sight.left ? cell.y : cell.y + 1);
        }
    }
    std::ranges::sort(cells_.begin() + first, cells_.end(), {},
                      [](const PlacedCell& placed) { return placed.extra->order; });
}

void MapDrawer::gather_grid(const Job& job, const CellRange& in_sight) {
    const TileGrid& grid = job.layer.cells;
    const CellRange wanted = intersection(in_sight, grid.range());
    if (wanted.empty()) return;
    const auto gather = [&](const CellRange& range, const auto& source) {
        for (int y = range.top; y < range.bottom; ++y) {
            for (int x = range.left; x < range.right; ++x) {
                const TileCell cell = source.at(x, y);
                if (!cell.empty()) cells_.push_back({box_of(job, x, y), cell, x, y});
            }
        }
    };
    // From far away, an infinite map has more empty cells in sight than it has cells in all.
    const bool mostly_empty = static_cast<std::uint64_t>(wanted.width()) * static_cast<std::uint64_t>(wanted.height()) >
                              grid.blocks().size() * grid.blocks().front().cells.size();
    if (mostly_empty) {
        for (const TileBlock& block : grid.blocks()) gather(intersection(block.range, wanted), block);
    } else {
        gather(wanted, grid);
    }

    const bool in_rows =
        job.map.orientation == MapOrientation::orthogonal || job.map.orientation == MapOrientation::oblique;
    const RenderOrder order = job.map.render_order;
    if (!in_rows) {
        std::sort(cells_.begin(), cells_.end(), [](const PlacedCell& a, const PlacedCell& b) {
            return std::tie(a.box.y, a.box.x) < std::tie(b.box.y, b.box.x);
        });
    } else if (mostly_empty || order != RenderOrder::right_down) {
        const int across = order == RenderOrder::right_down || order == RenderOrder::right_up ? 1 : -1;
        const int down = order == RenderOrder::right_down || order == RenderOrder::left_down ? 1 : -1;
        std::sort(cells_.begin(), cells_.end(), [=](const PlacedCell& a, const PlacedCell& b) {
            return std::pair{a.y * down, a.x * across} < std::pair{b.y * down, b.x * across};
        });
    }
}

void MapDrawer::draw_tiles(const Job& job, std::span<const PlacedCell> cells) {
    const Handle<Image>* batch_image = nullptr;
    BatchStyle style = job.style;
    float batch_opacity = 1;
    const auto flush = [&](const Affine& placed) {
        if (!parts_.empty()) job.list.image_parts(*batch_image, parts_, placed, style);
        parts_.clear();
    };
    parts_.clear();
    for (const PlacedCell& placed : cells) {
        const Tileset* tileset = job.map.find_tileset(placed.cell);
        if (tileset == nullptr) continue;
        const std::uint32_t id = placed.cell.gid() - tileset->first_gid;
        const TilePicture picture = tileset->picture(id, job.level.seconds);
        if (picture.image == nullptr) continue;

        const glm::vec2 size = size_in_layer(job.map, *tileset, id, picture.source);
        const glm::vec2 corner = placed.extra != nullptr ? glm::vec2{placed.box.x, placed.box.y} + placed.extra->offset
                                                         : glm::vec2{placed.box.x, placed.box.bottom() - size.y};
        TileQuad quad = tile_quad(job.map, *tileset, picture, placed.cell, {corner.x, corner.y, size.x, size.y});
        if (job.clip && !clip_part(quad.part, *job.clip)) continue;
        quad.part.area = job.shifted(quad.part.area);
        const float opacity = placed.extra != nullptr ? placed.extra->opacity : 1;
        if (quad.image != batch_image || quad.rotation != 0 || opacity != batch_opacity) flush(job.shared);
        if (std::exchange(batch_opacity, opacity) != opacity)
            style.tint = layer_tint(job.level, job.layer, opacity) * job.tint;
        batch_image = quad.image;
        parts_.push_back(quad.part);
        if (quad.rotation != 0) flush(job.shared * rotated_about_center(quad));

        const Tile* tile = job.level.objects == ShowObjects::all ? tileset->find_tile(id) : nullptr;
        if (tile != nullptr && !tile->shapes.empty()) {
            flush(job.shared);
            outline_tile_shapes(job.list, *tile, quad.part, job.shared * rotated_about_center(quad));
        }
    }
    flush(job.shared);
}

void MapDrawer::draw_image(const Job& job) {
    const Handle<Image>& handle = job.layer.image;
    const Image* image = handle.get();
    if (image == nullptr || image->pixels.empty()) {
        job.list.image(handle, job.placed(), {.tint = job.style.tint});
        return;
    }
    if (job.clip && job.visible.empty()) return;
    const MapLayer& layer = job.layer;
    if (layer.repeat_x || layer.repeat_y) {
        draw_repeats(job);
        return;
    }
    const glm::vec2 size{image->width, image->height};
    const Rect source = layer.image_source.empty() ? Rect{0, 0, size.x, size.y} : layer.image_source;
    ImagePart part{source, {0, 0, source.width * layer.image_scale.x, source.height * layer.image_scale.y}};
    if (job.clip && !clip_part(part, *job.clip)) return;
    part.area = job.shifted(part.area);
    job.list.image_parts(handle, {&part, 1}, job.shared, job.style);
}

void MapDrawer::draw_repeats(Job job) {
    const MapLayer& layer = job.layer;
    const glm::bvec2 repeats{layer.repeat_x, layer.repeat_y};
    if (job.clip) {
        job.list.push_clip(job.shared.bounds(job.shifted(*job.clip)));
        repeater_.draw(job.list, layer.image, repeats, job.visible, job.placed(), job.style);
        job.list.pop_clip();
        return;
    }
    // It starts from a repeat that is near the view.
    const glm::dvec2 size{layer.image->width, layer.image->height};
    const glm::dvec2 start = job.level.world_origin ? job.world_start + glm::dvec2{layer.look.offset} : job.shift;
    job.shift = glm::mix(job.shift, start - glm::trunc(start / size) * size, repeats);
    const Affine placed = job.placed();
    if (job.level.world_origin) {
        const int drawn_in = job.level.layer_of(static_cast<std::size_t>(&layer - job.map.layers.data()));
        const DrawnRepeat repeat{
            identity(layer.image), drawn_in,      repeats, glm::mix(job.shift, glm::dvec2{layer.look.offset}, repeats),
            layer.look.parallax,   job.style.tint};
        if (std::ranges::find(drawn_repeats_, repeat) != drawn_repeats_.end()) return;
        drawn_repeats_.push_back(repeat);
    }
    repeater_.draw(job.list, layer.image, repeats, placed.inverse().bounds(job.in_view), placed, job.style);
}

void MapDrawer::gather_objects(const Job& job) {
    objects_.clear();
    if (job.level.objects == ShowObjects::none) return;
    const float reach = tile_reach(job.map);
    const std::vector<std::string>& hidden = job.level.hidden_classes;
    for (const MapObject& object : job.layer.objects) {
        const bool picture = object.shape == ObjectShape::tile || object.shape == ObjectShape::text;
        if (!object.visible || (!picture && job.level.objects != ShowObjects::all)) continue;
        if (object.shape == ObjectShape::tile) {
            const glm::vec2 at = job.map.to_pixels(object.position);
            const Rect box = object_tile_box(object);
            const float radius = 2 * (std::abs(box.width) + std::abs(box.height)) + reach;
            if (!grown(job.visible, radius).contains(at.x, at.y)) continue;
        }
        if (std::find(hidden.begin(), hidden.end(), object.class_name) != hidden.end()) continue;
        objects_.push_back({&object, object_depth(job.map, object)});
    }
    if (job.layer.sort_by_y) std::ranges::stable_sort(objects_, {}, &PlacedObject::depth);
}

void MapDrawer::draw_object(const Job& job, const MapObject& object) {
    const Transform local = object_transform(job.map, object);
    const Affine placed = job.shared * Affine::place(glm::dvec2{local.position} + job.shift, local.rotation);
    const Color tint = layer_tint(job.level, job.layer, object.opacity) * job.tint;
    if (const Tileset* tileset = job.map.find_tileset(object.tile)) {
        const TilePicture picture = tileset->picture(object.tile.gid() - tileset->first_gid, job.level.seconds);
        if (picture.image == nullptr) return;
        const TileQuad quad = tile_quad(job.map, *tileset, picture, object.tile, object_tile_box(object));
        if (const std::optional<glm::vec4> borders = object.tile_borders) {
            const Sprite sprite{.filter = job.style.filter, .blend = job.style.blend};
            const SpritePicture shown{
                .shows = SpriteShows::picture, .image = quad.image, .cutout = {picture.source, quad.part.area}};
            const NinePatch patch{borders->x, borders->y, borders->z, borders->w};
            const Tiling tiling;
            sprite_drawer_.draw(job.list, {sprite, shown, &patch, &tiling, placed, tint, sprite.flash}, job.in_view);
            return;
        }
        job.list.image_parts(*quad.image, {&quad.part, 1}, placed * rotated_about_center(quad),
                             {tint, job.style.filter, job.style.blend});
    } else if (object.text) {
        draw_text_object(job.list, object, *object.text, placed, tint);
    } else {
        outline_object(job.list, job.map, object, placed);
    }
}

}  // namespace kitloft::detail
