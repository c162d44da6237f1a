#include "formats/ase/file.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "core/quote.hpp"
#include "formats/ase/cursor.hpp"
#include "formats/ase/palette.hpp"
#include "formats/ase/signature.hpp"
#include "formats/ase/tags.hpp"
#include "formats/ase/user_data.hpp"
#include "formats/image/decode.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail::ase {
namespace {

/// Those that are read. A file may have others.
struct Chunk {
    static constexpr int old_palette = 0x0004;
    static constexpr int six_bit_palette = 0x0011;
    static constexpr int layer = 0x2004;
    static constexpr int cel = 0x2005;
    static constexpr int external_files = 0x2008;
    static constexpr int tags = 0x2018;
    static constexpr int palette = 0x2019;
    static constexpr int user_data = 0x2020;
    static constexpr int slice = 0x2022;
    static constexpr int tileset = 0x2023;
};

enum class LayerType : std::uint16_t { image, group, tile_map };
enum class CelType : std::uint16_t { raw, linked, compressed, tile_map };

template <class Owner>
Result<void> give(UserData& data, Owner& owner) {
    owner.data = std::move(data.text);
    owner.color = data.color.value_or(owner.color);
    owner.properties = std::move(data.properties);
    return {};
}

/// Cuts off a frame or a chunk, each of which starts with its whole size. Nothing if that cannot be right.
std::optional<Cursor> take_sized(Cursor& in, std::uint32_t header_bytes) {
    const std::uint32_t size = in.u32();
    if (size < header_bytes) return std::nullopt;
    const Cursor body{in.take(size - 4)};
    return in.overran() ? std::nullopt : std::optional{body};
}

class FileReader {
public:
    explicit FileReader(const FormatLimits& limits) : limits_(limits), user_data_(limits) {}

    Result<File> read(Cursor in) && {
        const Result<int> frame_count = read_header(in);
        if (!frame_count) return frame_count.error();
        while (std::ssize(file_.frames) < *frame_count) {
            if (const Result<void> done = read_frame(in); !done) return done.error();
        }
        sheet_.main_tag.last = *frame_count - 1;
        fit_tags(sheet_, file_.warnings);
        return std::move(file_);
    }

private:
    /// Returns the number of frames.
    Result<int> read_header(Cursor& file) {
        Cursor in{file.take(128)};
        if (file.overran()) return broken(cut_short);
        in.take(6);
        const int frame_count = in.u16();
        file_.canvas.x = in.u16();
        file_.canvas.y = in.u16();
        file_.pixel_bytes = in.u16() / 8;
        const std::uint32_t flags = in.u32();
        layers_have_opacity_ = (flags & 1U) != 0;
        file_.isolates_groups = (flags & 2U) != 0;
        default_duration_ms_ = in.u16();
        in.take(8);
        file_.transparent_index = in.u8();
        in.take(3);
        const std::size_t colors = in.u16();
        for (std::size_t at = 0; at < palette_.size(); ++at) {
            palette_[at] = colors == 0 || at < colors ? Color{0, 0, 0, 255} : Color{0, 0, 0, 0};
        }
        if (frame_count == 0) return broken("it has no frames");
        if (const Result<void> fits = check_image_size(file_.canvas.x, file_.canvas.y, limits_); !fits) {
            return fits.error();
        }
        return frame_count;
    }

    [[nodiscard]] int frame() const { return static_cast<int>(file_.frames.size()) - 1; }

    [[nodiscard]] Error broken_frame(std::string_view cause) const {
        return broken("frame " + std::to_string(frame()) + " " + std::string{cause});
    }

    Result<void> read_frame(Cursor& file) {
        file_.frames.emplace_back();
        std::optional<Cursor> in = take_sized(file, 16);
        if (!in || in->u16() != 0xF1FA) return broken_frame("is cut short or missing");
        const std::uint32_t old_count = in->u16();
        const int duration_ms = in->u16();
        in->take(2);
        const std::uint32_t new_count = in->u32();
        sheet_.frames.push_back(
            {.size = glm::vec2{file_.canvas}, .duration_ms = duration_ms > 0 ? duration_ms : default_duration_ms_});

        std::uint32_t left = new_count != 0 ? new_count : old_count;
        if (left == 0 && !in->rest().empty()) return broken_frame("has bytes, but no chunks");
        for (; left > 0; --left) {
            std::optional<Cursor> chunk = take_sized(*in, 6);
            if (!chunk) return broken_frame("has a chunk that is cut short or missing");
            Result<void> done = read_chunk(*chunk);
            if (chunk->overran()) return broken_frame("has a chunk that is too short for its contents");
            if (!done) return done;
        }
        if (file_.palettes.empty() || (file_.pixel_bytes == 1 && palette_ != file_.palettes.back())) {
            file_.palettes.push_back(palette_);
        }
        file_.frames.back().palette = static_cast<int>(file_.palettes.size()) - 1;
        return {};
    }

    Result<void> read_chunk(Cursor& in) {
        switch (const int type = in.u16()) {
            case Chunk::old_palette:
            case Chunk::six_bit_palette:
                has_both_palettes_ = has_new_palette_;
                if (!has_new_palette_) read_old_palette(in, type == Chunk::six_bit_palette, palette_);
                break;
            case Chunk::palette:
                has_new_palette_ = true;
                read_palette(in, palette_);
                break;
            case Chunk::layer:
                return read_layer(in);
            case Chunk::cel:
                return read_cel(in);
            case Chunk::tileset:
                return read_tileset(in);
            case Chunk::external_files:
                user_data_.read_extension_names(in);
                break;
            case Chunk::tags:
                give_user_data_ = [this, next = sheet_.tags.size()](UserData& data) mutable {
                    return next < sheet_.tags.size() ? give(data, sheet_.tags[next++]) : Result<void>{};
                };
                read_tags(in, sheet_.tags);
                break;
            case Chunk::slice:
                sheet_.slices.push_back(read_slice(in));
                give_user_data_ = [this](UserData& data) { return give(data, sheet_.slices.back()); };
                break;
            case Chunk::user_data:
                return read_user_data(in);
            default:
                // Newer chunks are numbered from 0x2000. An interrupted save can leave zeros for the rest of the file.
                if (type < 0x100) return broken_frame("has zeros in the place of a chunk");
        }
        return {};
    }

    Result<void> read_user_data(Cursor& in) {
        if (!give_user_data_) return {};
        Result<UserData> data = user_data_.read(in);
        if (!data) return data.error();
        return give_user_data_(*data);
    }

    Result<void> read_layer(Cursor& in) {
        constexpr unsigned visible = 1;
        constexpr unsigned background = 8;
        constexpr unsigned reference = 64;
        const unsigned flags = in.u16();
        const auto type = static_cast<LayerType>(in.u16());
        const std::size_t level = in.u16();
        in.take(4);
        const unsigned blend = in.u16();
        const std::uint8_t opacity = in.u8();
        in.take(3);
        SheetLayer shown{.name = std::string{in.text()}, .visible = (flags & (visible | reference)) == visible};
        if (type > LayerType::tile_map) return unknown_feature("a layer of type", static_cast<unsigned>(type));

        open_groups_.resize(std::min(level, open_groups_.size()));
        if (std::ssize(open_groups_) > limits_.nesting_levels) return too_deep(limits_.nesting_levels);
        if (!open_groups_.empty()) {
            shown.parent = open_groups_.back();
            shown.visible = shown.visible && sheet_.layers[shown.parent].visible;
        }
        Layer layer{.group = type == LayerType::group, .depth = static_cast<int>(open_groups_.size())};
        places_.resize(open_groups_.size() + 1);
        layer.place_in_group = places_.back()++;
        layer.background = (flags & background) != 0 && !layer.group;
        if (!layer.background && (!layer.group || file_.isolates_groups)) {
            if (blend > static_cast<unsigned>(Blend::divide)) return unknown_feature("the blend mode", blend);
            layer.blend = static_cast<Blend>(blend);
            if (has_both_palettes_ && layer.blend == Blend::hue) layer.blend = Blend::legacy_hue;
            if (has_both_palettes_ && layer.blend == Blend::saturation) layer.blend = Blend::legacy_saturation;
            if (layers_have_opacity_) layer.opacity = opacity;
        }
        if (type == LayerType::tile_map) {
            const auto found = tilesets_by_id_.find(in.u32());
            if (found == tilesets_by_id_.end()) return broken("layer " + in_quotes(shown.name) + " has no tileset");
            layer.tiles = shown.tileset = found->second;
        }
        if (layer.group) open_groups_.push_back(static_cast<int>(file_.layers.size()));
        file_.layers.push_back(layer);
        sheet_.layers.push_back(std::move(shown));
        give_user_data_ = [this](UserData& data) { return give(data, sheet_.layers.back()); };
        return {};
    }

    Result<void> read_tileset(Cursor& in) {
        const std::uint32_t id = in.u32();
        const std::uint32_t flags = in.u32();
        Tiles tiles{.count = in.u32(), .zero_is_empty = (flags & 4U) != 0, .external = (flags & 2U) == 0};
        tiles.tile_size.x = in.u16();
        tiles.tile_size.y = in.u16();
        in.take(16);
        const std::string_view name = in.text();
        if ((flags & 1U) != 0) in.take(8);
        if (tiles.tile_size.x == 0 || tiles.tile_size.y == 0) return broken("a tileset's tiles have no size");
        Grid grid{tiles.tile_size.x, std::int64_t{tiles.tile_size.y} * tiles.count, file_.pixel_bytes};
        // Keeps the grid's size in bytes within 64 bits. It is far more than a chunk can unpack to.
        if (grid.height >= std::int64_t{1} << 42) return broken("a tileset has more tiles than its data can hold");
        if (!tiles.external && tiles.count > 0) grid.stored = in.take(in.u32());
        tiles.grid = index_of(grid);
        tilesets_by_id_[id] = static_cast<int>(file_.tilesets.size());
        file_.tilesets.push_back(tiles);
        sheet_.tilesets.push_back({.name = std::string{name}});
        // The tileset's own comes first, and then one for each tile, empty or not.
        give_user_data_ = [this, next = -1](UserData& data) mutable {
            const int tile = next++;
            return tile < 0 ? give(data, sheet_.tilesets.back()) : give_to_tile(data, tile);
        };
        return {};
    }

    Result<void> give_to_tile(UserData& data, int index) {
        if (data.empty() || std::cmp_greater_equal(index, file_.tilesets.back().count)) return {};
        if (Result<void> fits = user_data_.reserve(sizeof(SheetTile)); !fits) return fits;
        return give(data, sheet_.tilesets.back().tiles.emplace_back(SheetTile{.index = index}));
    }

    Result<void> read_cel(Cursor& in) {
        give_user_data_ = nullptr;
        Cel cel{.layer = in.u16(), .x = in.i16(), .y = in.i16(), .opacity = in.u8()};
        const auto type = static_cast<CelType>(in.u16());
        cel.z_index = in.i16();
        in.take(5);
        if (cel.layer >= std::ssize(file_.layers) || file_.layers[cel.layer].group) {
            return broken_frame("has a cel for a layer that is missing or a group");
        }
        SheetLayer& layer = sheet_.layers[cel.layer];
        if (layer.cel_at(frame()) != nullptr) return broken_frame("has two cels in layer " + in_quotes(layer.name));

        SheetCel listed;
        if (type == CelType::linked) {
            // As in the editor, a link to nothing is an empty cel.
            const SheetCel* original = layer.cel_at(in.u16());
            if (original == nullptr) return {};
            const std::size_t copied = heap_bytes(original->data) + heap_bytes(original->properties);
            if (Result<void> fits = user_data_.reserve(copied); !fits) return fits;
            listed = *original;
            cel.grid = grids_of_cels_.at({cel.layer, original->frame});
        } else {
            const Result<Grid> grid = read_grid(in, type, file_.layers[cel.layer].tiles >= 0);
            if (!grid) return grid.error();
            if (grid->cells() == 0) return {};
            cel.grid = index_of(*grid);
        }
        grids_of_cels_[{cel.layer, frame()}] = cel.grid;
        const glm::vec2 size{file_.size_of(cel)};
        listed.frame = frame();
        listed.bounds = {static_cast<float>(cel.x), static_cast<float>(cel.y), size.x, size.y};
        layer.cels.push_back(std::move(listed));
        if (layer.visible) file_.frames.back().cels.push_back(cel);
        give_user_data_ = [this, at = cel.layer](UserData& data) { return give(data, sheet_.layers[at].cels.back()); };
        return {};
    }

    Result<Grid> read_grid(Cursor& in, CelType type, bool in_tile_map) const {
        if (type > CelType::tile_map) return unknown_feature("a cel of type", static_cast<unsigned>(type));
        if ((type == CelType::tile_map) != in_tile_map) return broken_frame("has a cel of another kind than its layer");
        Grid grid{in.u16(), in.u16(), file_.pixel_bytes, type != CelType::raw};
        if (in_tile_map) {
            const unsigned bits = in.u16();
            if (bits != 8 && bits != 16 && bits != 32) return unknown_feature("a tile map of bit depth", bits);
            grid.cell_bytes = static_cast<int>(bits / 8);
            grid.masks = {in.u32(), in.u32(), in.u32(), in.u32()};
            in.take(10);
        }
        if (grid.cells() == 0 && in.rest().starts_with('\0')) return broken_frame("has zeros in the place of a cel");
        grid.stored = grid.compressed ? in.rest() : in.take(grid.cells() * grid.cell_bytes);
        return grid;
    }

    /// A frame that was duplicated has the same bytes as its original, and so gets the same grids.
    int index_of(const Grid& grid) {
        const auto [found, is_new] = grid_indices_.emplace(grid, static_cast<int>(file_.grids.size()));
        if (is_new) file_.grids.push_back(grid);
        return found->second;
    }

    const FormatLimits& limits_;
    UserDataReader user_data_;
    File file_;
    SpriteSheet& sheet_ = file_.sheet;
    Palette palette_{};
    bool has_new_palette_ = false;
    bool has_both_palettes_ = false;  // A file has no version number, but only releases before 1.3.5 write both.
    bool layers_have_opacity_ = false;
    int default_duration_ms_ = 0;
    std::vector<int> open_groups_;
    std::vector<int> places_;  // The next one at the top, and in each open group.
    std::map<std::uint32_t, int> tilesets_by_id_;
    std::map<Grid, int> grid_indices_;
    std::map<std::pair<int, int>, int> grids_of_cels_;  // By layer and frame.
    /// User data belongs to what was read last, and to the sprite before that. Empty for what keeps none here.
    std::function<Result<void>(UserData&)> give_user_data_ = [this](UserData& data) { return give(data, sheet_); };
};

}  // namespace

glm::vec<2, std::int64_t> File::size_of(const Cel& cel) const {
    const int tiles = layers[cel.layer].tiles;
    const glm::ivec2 cell = tiles >= 0 ? tilesets[tiles].tile_size : glm::ivec2{1, 1};
    return {std::int64_t{grids[cel.grid].width} * cell.x, grids[cel.grid].height * cell.y};
}

Result<File> read_file(std::string_view bytes, const FormatLimits& limits) {
    if (has_signature(bytes)) return FileReader{limits}.read(Cursor{bytes});
    return unknown_contents(bytes, "an Aseprite file");
}

}  // namespace kitloft::detail::ase
