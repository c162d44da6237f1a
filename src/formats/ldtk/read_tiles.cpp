#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_set>

#include <glm/common.hpp>

#include "formats/ldtk/level_reader.hpp"

namespace kitloft::detail {
namespace {

/// Takes tiles from back to front. One goes into the layer's cells if it fills one exactly and nothing is under it;
/// so drawing the cells first and the rest in order gives the same picture.
class TileStacker {
public:
    TileStacker(MapLayer& layer, glm::ivec2 size, int tile_side, glm::vec2 pivot)
        : layer_(layer),
          range_{0, 0, size.x, size.y},
          spare_(static_cast<float>(layer.cell_size.x - tile_side)),
          pivot_(pivot) {}

    void add(glm::vec2 pixel, TileCell tile, float opacity) {
        const glm::vec2 side{layer_.cell_size};
        const glm::vec2 nearest = glm::floor(pixel / side + 0.5F);
        const glm::ivec2 cell{nearest};
        glm::vec2 offset = pixel - nearest * side;
        const bool is_plain =
            spare_ == 0 && offset == glm::vec2{0, 0} && opacity == 1 && range_.contains(cell.x, cell.y);
        if (is_plain && layer_.cells.at(cell.x, cell.y).empty() && !covered_.contains(key_of(cell))) {
            layer_.cells.set(cell.x, cell.y, tile);
            return;
        }
        const glm::ivec2 towards{glm::sign(offset)};
        for (const glm::ivec2 step : {glm::ivec2{0, 0}, {towards.x, 0}, {0, towards.y}, towards})
            covered_.insert(key_of(cell + step));
        // A tile of another size lies at the pivot of its cell, and is mirrored with that cell.
        offset +=
            spare_ * glm::vec2{tile.flipped_x() ? 1 - pivot_.x : pivot_.x, tile.flipped_y() ? 1 - pivot_.y : pivot_.y};
        layer_.extra_tiles.push_back(
            {cell, offset, tile, opacity, static_cast<std::uint32_t>(layer_.extra_tiles.size())});
    }

    void finish() {
        layer_.extra_tiles.shrink_to_fit();
        std::ranges::sort(layer_.extra_tiles, {},
                          [](const ExtraTile& extra) { return std::tuple{extra.cell.y, extra.cell.x, extra.order}; });
    }

private:
    static std::uint64_t key_of(glm::ivec2 cell) {
        return std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32U | static_cast<std::uint32_t>(cell.x);
    }

    MapLayer& layer_;
    CellRange range_;
    float spare_;  // How much larger a cell is than a tile.
    glm::vec2 pivot_;
    std::unordered_set<std::uint64_t> covered_;  // The cells that an extra tile lies on.
};

std::uint64_t count_of(const Fields& layer, std::string_view key) {
    const Node* list = layer.node().find(key);
    return list != nullptr ? list->size() : 0;
}

}  // namespace

void LevelReader::read_int_grid(const Fields& fields, glm::ivec2 size, const LdtkLayerDefinition& definition,
                                MapLayer& layer) {
    fields.require({"intGridCsv"});
    const std::optional<Fields> csv = fields.child("intGridCsv");
    const std::uint64_t cells = static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
    if (!csv || !take_cells(cells, fields) ||
        !expansion_.take(definition.values_bytes, "the names of IntGrid values", fields))
        return;
    const std::span<const std::uint32_t> packed = csv->node().packed();
    if (!csv->node().children.empty() || packed.size() != cells) {
        return csv->fail("the \"intGridCsv\" of " + in_quotes(layer.name) + " must be " + std::to_string(size.x) +
                         " x " + std::to_string(size.y) + " whole numbers, and has " + std::to_string(packed.size()) +
                         ". Save the project again in LDtk.");
    }
    layer.int_grid = {size.x, size.y, {packed.begin(), packed.end()}, definition.values};
}

void LevelReader::read_tiles(const Fields& fields, glm::ivec2 size, const LdtkLayerDefinition& definition,
                             MapLayer& layer) {
    const std::uint64_t count = count_of(fields, "gridTiles") + count_of(fields, "autoLayerTiles");
    if (count == 0) return;
    // A layer with few tiles keeps only the chunks that have one.
    constexpr std::uint64_t cells_in_chunk = 256;
    const std::uint64_t area = static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
    if (!take_cells(std::min(area, count * cells_in_chunk), fields)) return;
    if (area <= count * cells_in_chunk) layer.cells = TileGrid{size.x, size.y};

    // It names the level's own choice, if that overrides the layer's tileset.
    const LdtkTileset* used = find_tileset(fields.integer("__tilesetDefUid", -1));
    const Tileset none{.tile_width = layer.cell_size.x};
    const Tileset& tileset = used != nullptr ? used->tileset : none;
    if (tileset.tile_count > 0) used_tilesets_.insert(used);

    TileStacker stacker{layer, size, tileset.tile_width, definition.tile_pivot};
    bool has_unknown = false;
    const auto add = [&](const Fields& tile) {
        tile.require({"t"});
        std::array<float, 2> pixel{};
        tile.numbers("px", pixel);
        if (std::max(std::abs(pixel[0]), std::abs(pixel[1])) > ldtk_longest_side)
            return tile.fail("a tile is over 2^24 pixels from its level's corner. Save the project again in LDtk.");
        const int id = tile.integer("t");
        const bool known = id >= 0 && id < tileset.tile_count;
        has_unknown = has_unknown || !known;
        const auto flips = static_cast<std::uint32_t>(tile.integer("f", 0, 0, 3));
        const std::uint32_t gid = known ? tileset.first_gid + static_cast<std::uint32_t>(id) : ldtk_unknown_gid;
        stacker.add({pixel[0], pixel[1]}, {gid | (flips & 1U) << 31U | (flips & 2U) << 29U},
                    std::clamp(tile.number("a", 1), 0.0F, 1.0F));
    };
    fields.for_each("autoLayerTiles", add);
    fields.for_each("gridTiles", add);
    stacker.finish();
    if (has_unknown) {
        in_.warn(Error{.message = "layer " + in_quotes(layer.name) + " of " + in_quotes(level_.place.name) +
                                  " has tiles that its tileset does not, so they are not drawn. Erase them in LDtk, or "
                                  "restore the tileset.",
                       .line = fields.node().line,
                       .file = fields.file().path()});
    }
}

}  // namespace kitloft::detail
