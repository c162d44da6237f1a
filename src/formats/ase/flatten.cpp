#include "formats/ase/flatten.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/quote.hpp"
#include "formats/bytes.hpp"
#include "formats/tiled/unpack.hpp"

namespace kitloft::detail::ase {
namespace {

/// A linked cel or a tile map takes a few bytes to ask for a whole canvas of work. This many of the largest pictures
/// may be unpacked or blended for one file.
constexpr std::uint64_t most_pictures_of_work = 16;
/// Cels that several frames show are unpacked once, while they take no more than this together.
constexpr std::uint64_t most_kept_cel_bytes = std::uint64_t{32} << 20U;

/// The cels of one layer or isolated group, among its siblings.
struct Sibling {
    int layer;
    std::span<const Cel> cels;
    std::tuple<bool, int, int> order;
};

Error broken_pixels(const SheetLayer& layer) {
    return broken("the compressed pixels of layer " + in_quotes(layer.name) + " are damaged or cut short");
}

}  // namespace

Flattener::Flattener(const File& file, const FormatLimits& limits)
    : file_(file), limits_(limits), picture_pixels_(largest_picture_pixels(limits)), uses_(file.grids.size()) {
    // The transparent index is a colour like any other once there is a background.
    for (std::size_t at = 0; at < file.layers.size() && file.pixel_bytes == 1; ++at) {
        fills_canvas_ = fills_canvas_ || (file.layers[at].background && file.sheet.layers[at].visible);
    }
}

Area Flattener::area_of(const Cel& cel) const {
    using Wide = glm::vec<2, std::int64_t>;
    const Wide corner{cel.x, cel.y};
    return {glm::max(corner, Wide{0}), glm::min(corner + file_.size_of(cel), Wide{file_.canvas})};
}

Area Flattener::area_of(std::span<const Cel> cels) const {
    Area all;
    for (const Cel& cel : cels) all.add(area_of(cel));
    return all;
}

Area Flattener::painted_area(const Frame& frame) const {
    return fills_canvas_ ? Area{{0, 0}, file_.canvas} : area_of(frame.cels);
}

int Flattener::drawn_as(int layer, int depth) const {
    while (file_.isolates_groups && file_.layers[layer].depth > depth) layer = file_.sheet.layers[layer].parent;
    return layer;
}

Result<void> Flattener::admit_grid(int grid, const Cel& user) {
    const Grid& stored = file_.grids[grid];
    if (stored.cells() > picture_pixels_) {
        return too_many_pixels("a cel or tileset of layer " + in_quotes(file_.sheet.layers[user.layer].name) + " has",
                               1, limits_);
    }
    if (stored.cells() * stored.cell_bytes > stored.stored.size() * best_deflate_ratio) {
        return broken_pixels(file_.sheet.layers[user.layer]);
    }
    ++uses_[grid];
    return {};
}

Result<void> Flattener::admit(const Frame& frame) {
    const std::uint64_t frame_pixels = painted_area(frame).pixels();
    std::map<int, Area> groups;
    int deepest = 0;
    for (const Cel& cel : frame.cels) {
        const Area area = area_of(cel);
        if (area.empty()) continue;
        if (Result<void> fits = admit_grid(cel.grid, cel); !fits) return fits;
        work_pixels_ += file_.grids[cel.grid].cells() + area.pixels();
        const Layer& layer = file_.layers[cel.layer];
        if (layer.tiles >= 0) {
            if (Result<void> fits = admit_tileset(file_.tilesets[layer.tiles], cel); !fits) return fits;
        }
        if (!file_.isolates_groups) continue;
        deepest = std::max(deepest, layer.depth);
        for (int group = file_.sheet.layers[cel.layer].parent; group >= 0; group = file_.sheet.layers[group].parent) {
            groups[group].add(area);
        }
    }
    for (const auto& group : groups) work_pixels_ += group.second.pixels();
    if (frame_pixels * deepest > picture_pixels_) return too_many_pixels("the nested groups have", 1, limits_);
    if (work_pixels_ / most_pictures_of_work > picture_pixels_) {
        return too_many_pixels("the layers of all frames have", most_pictures_of_work, limits_);
    }
    return {};
}

Result<void> Flattener::admit_tileset(const Tiles& tiles, const Cel& user) {
    if (tiles.external) {
        return Error{"the tileset of layer " + in_quotes(file_.sheet.layers[user.layer].name) +
                         " is in another file. Save it in this one, or hide the layer.",
                     ErrorCode::unsupported};
    }
    if (tileset_grids_.insert(tiles.grid).second) tileset_pixels_ += file_.grids[tiles.grid].cells();
    if (tileset_pixels_ > picture_pixels_) return too_many_pixels("the tilesets have", 1, limits_);
    return admit_grid(tiles.grid, user);
}

Result<void> Flattener::draw(const Frame& frame, const Area& area, Image& image, glm::ivec2 corner) {
    const Target target{image, corner - area.low};
    palette_ = file_.palettes[frame.palette];
    for (int y = 0; fills_canvas_ && y < file_.canvas.y; ++y) {
        std::fill_n(target.at(0, y), file_.canvas.x, palette_[file_.transparent_index]);
    }
    palette_[file_.transparent_index] = {0, 0, 0, 0};

    std::vector<Cel> cels = frame.cels;
    std::erase_if(cels, [&](const Cel& cel) { return area_of(cel).empty(); });
    std::ranges::sort(cels, {}, &Cel::layer);
    return draw_layers(cels, 0, target);
}

/// The cels are in order of layer, so those of one group are together.
Result<void> Flattener::draw_layers(std::span<const Cel> cels, int depth, const Target& target) {
    std::vector<Sibling> siblings;
    while (!cels.empty()) {
        const int index = drawn_as(cels.front().layer, depth);
        const Layer& layer = file_.layers[index];
        const auto end =
            std::ranges::partition_point(cels, [&](const Cel& cel) { return drawn_as(cel.layer, depth) == index; });
        const int z_index = layer.group ? 0 : cels.front().z_index;
        // A z-index counts every layer and group, or within an isolated group only its own.
        const int place = file_.isolates_groups ? layer.place_in_group : index;
        siblings.push_back({index, {cels.begin(), end}, {!layer.background, place + z_index, z_index}});
        cels = {end, cels.end()};
    }
    std::ranges::sort(siblings, {}, &Sibling::order);
    for (const Sibling& sibling : siblings) {
        Result<void> drawn = file_.layers[sibling.layer].group ? draw_group(sibling.layer, sibling.cels, target)
                                                               : draw_cel(sibling.cels.front(), target);
        if (!drawn) return drawn;
    }
    return {};
}

Result<void> Flattener::draw_group(int group, std::span<const Cel> cels, const Target& target) {
    const Layer& layer = file_.layers[group];
    const Area area = area_of(cels);
    Image alone = Image::filled(area.size().x, area.size().y);
    if (Result<void> drawn = draw_layers(cels, layer.depth + 1, {alone, -area.low}); !drawn) return drawn;
    for (int y = 0; y < alone.height; ++y) {
        blend_row({&alone.at(0, y), static_cast<std::size_t>(alone.width)}, target.at(area.low.x, area.low.y + y),
                  layer.blend, layer.opacity);
    }
    return {};
}

Result<void> Flattener::draw_cel(const Cel& cel, const Target& target) {
    const Grid& grid = file_.grids[cel.grid];
    const std::uint64_t bytes = grid.cells() * grid.cell_bytes;
    const bool keep =
        uses_[cel.grid] > 1 && !kept_.contains(cel.grid) && kept_cel_bytes_ + bytes <= most_kept_cel_bytes;
    if (keep) kept_cel_bytes_ += bytes;
    const Result<std::string_view> cells = unpack(cel.grid, keep, cel);
    if (!cells) return cells.error();

    if (const int tiles = file_.layers[cel.layer].tiles; tiles >= 0) {
        const Result<std::string_view> pixels = unpack(file_.tilesets[tiles].grid, true, cel);
        if (!pixels) return pixels.error();
        draw_tiles(cel, *cells, *pixels, target);
        return {};
    }
    const Area area = area_of(cel);
    for (int y = area.low.y; y < area.high.y; ++y) {
        const std::size_t first = static_cast<std::size_t>(y - cel.y) * grid.width + (area.low.x - cel.x);
        draw_run(cel, &(*cells)[first * file_.pixel_bytes], 1, area.size().x, target.at(area.low.x, y));
    }
    return {};
}

void Flattener::draw_tiles(const Cel& cel, std::string_view cells, std::string_view pixels, const Target& target) {
    const Grid& grid = file_.grids[cel.grid];
    const Tiles& tiles = file_.tilesets[file_.layers[cel.layer].tiles];
    const Area area = area_of(cel);
    const glm::ivec2 size = tiles.tile_size;
    const auto draw_part = [&](std::uint32_t cell, glm::ivec2 from, int count, Color* backdrop) {
        const std::uint32_t index = (cell & grid.masks.index) >> (std::countr_zero(grid.masks.index) % 32);
        if (index >= tiles.count || (tiles.zero_is_empty && index == 0)) return;
        std::ptrdiff_t step = 1;
        if ((cell & grid.masks.flip_x) != 0) {
            from.x = size.x - 1 - from.x;
            step = -1;
        }
        if ((cell & grid.masks.flip_y) != 0) from.y = size.y - 1 - from.y;
        // The editor offers this only for square tiles.
        if ((cell & grid.masks.flip_diagonal) != 0 && size.x == size.y) {
            from = {from.y, from.x};
            step *= size.x;
        }
        const std::size_t first = (std::size_t{index} * size.y + from.y) * size.x + from.x;
        draw_run(cel, &pixels[first * file_.pixel_bytes], step, count, backdrop);
    };
    for (int y = area.low.y; y < area.high.y; ++y) {
        for (int x = area.low.x; x < area.high.x;) {
            const glm::ivec2 in_cel{x - cel.x, y - cel.y};
            const glm::ivec2 in_tile = in_cel % size;
            const std::size_t cell = static_cast<std::size_t>(in_cel.y / size.y) * grid.width + in_cel.x / size.x;
            const int count = std::min(size.x - in_tile.x, area.high.x - x);
            draw_part(little_endian_at(cells, cell * grid.cell_bytes, grid.cell_bytes), in_tile, count,
                      target.at(x, y));
            x += count;
        }
    }
}

void Flattener::draw_run(const Cel& cel, const char* pixels, std::ptrdiff_t step, int count, Color* backdrop) {
    row_.resize(count);
    const auto convert = [&](std::ptrdiff_t pixel_bytes, auto color_of) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(pixels);
        for (int at = 0; at < count; ++at) row_[at] = color_of(first + at * step * pixel_bytes);
    };
    if (file_.pixel_bytes == 4) {
        convert(4, [](const std::uint8_t* rgba) { return Color{rgba[0], rgba[1], rgba[2], rgba[3]}; });
    } else if (file_.pixel_bytes == 2) {
        convert(2, [](const std::uint8_t* grey) { return Color{grey[0], grey[0], grey[0], grey[1]}; });
    } else {
        convert(1, [&](const std::uint8_t* index) { return palette_[*index]; });
    }
    const Layer& layer = file_.layers[cel.layer];
    blend_row(row_, backdrop, layer.blend, scaled(cel.opacity, layer.opacity));
}

Result<std::string_view> Flattener::unpack(int grid, bool keep, const Cel& user) {
    const Grid& stored = file_.grids[grid];
    if (!stored.compressed || stored.cells() == 0) return stored.stored;
    if (const auto found = kept_.find(grid); found != kept_.end()) return std::string_view{found->second};
    std::string& bytes = keep ? kept_[grid] : unpacked_;
    bytes.resize(static_cast<std::size_t>(stored.cells() * stored.cell_bytes));
    const Result<void> done =
        unpack_zlib(std::as_bytes(std::span{stored.stored}), std::as_writable_bytes(std::span{bytes}));
    if (done) return std::string_view{bytes};
    return done.error().code == ErrorCode::bad_data ? broken_pixels(file_.sheet.layers[user.layer]) : done.error();
}

}  // namespace kitloft::detail::ase
