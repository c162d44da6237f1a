#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/media/map_world.hpp>
#include <kitloft/media/tile_map.hpp>

#include "formats/document/document.hpp"
#include "formats/tiled/expansion.hpp"

namespace kitloft::detail {

/// Of a level, a cell or a tile, in pixels. Floats are exact up to here.
inline constexpr int ldtk_longest_side = 1 << 24;

/// The GID of a tile that its tileset does not have. No tileset's range reaches it, so it is not drawn.
inline constexpr std::uint32_t ldtk_unknown_gid = TileCell{UINT32_MAX}.gid();

struct LdtkTileset {
    Tileset tileset{};      ///< Without its image.
    std::string picture{};  ///< As the project spells it. Empty for the icons that are built into the editor.
};

struct LdtkLayerDefinition {
    glm::vec2 parallax{1, 1};
    bool parallax_scaling = false;
    glm::vec2 tile_pivot{0, 0};
    std::vector<IntGridValue> values{};
    std::size_t values_bytes = 0;
};

struct LdtkEntityDefinition {
    enum class TileMode { stretch, fit_inside, cover, repeat, full_size_cropped, full_size_uncropped, nine_slice };

    ObjectShape shape = ObjectShape::rectangle;
    TileMode tile_mode = TileMode::stretch;
    float tile_opacity = 1;
    glm::vec4 borders{0, 0, 0, 0};  ///< Left, top, right and bottom.
};

/// Each by its "uid".
struct LdtkDefinitions {
    std::map<int, LdtkTileset> tilesets{};
    std::map<int, LdtkLayerDefinition> layers{};
    std::map<int, LdtkEntityDefinition> entities{};
    std::uint32_t first_free_gid = 1;  ///< A tile has the same GID in every level.
    int grid_size = 16;
    std::size_t size_bytes = 0;
};

LdtkDefinitions read_ldtk_definitions(const Fields& project, MapExpansion& expansion);

struct LdtkLevel {
    struct Neighbour {
        std::string id;
        std::string direction;
    };

    WorldMap place{};
    std::string id{};  ///< Its "iid"; before LDtk 1.0, its "uid".
    std::vector<Neighbour> neighbours{};
    std::string own_file{};  ///< If it is saved separately.
    Node node{};             ///< Otherwise. Its tiles and entities are still text.
};

/// A project as parsed once. It never changes, so the workers that read its levels share it.
struct LdtkProject {
    /// In `level_with_label`, for a name that several levels have.
    static constexpr std::size_t ambiguous = SIZE_MAX;

    AssetFile file{};  ///< The levels' nodes point into it. Empty if all are saved separately.
    std::string version{};
    LdtkDefinitions definitions{};
    std::vector<LdtkLevel> levels{};  ///< World by world.
    std::vector<std::string> world_names{};
    std::vector<std::size_t> world_ends{};  ///< In `levels`.
    std::unordered_map<std::string, std::size_t> level_with_id{};
    std::unordered_map<std::string, std::size_t> level_with_label{};  ///< By `label_key` of its name and of its id.

    [[nodiscard]] std::vector<std::string> level_labels() const;
    [[nodiscard]] Result<const LdtkLevel*> find_level(std::string_view label) const;
    /// Null if there is none.
    [[nodiscard]] const LdtkLevel* find_level_with_id(std::string_view id) const;

    /// The world keeps the project.
    [[nodiscard]] static MapWorld world(std::shared_ptr<const LdtkProject> project, std::size_t index);
    /// An empty project if the world did not come from one.
    [[nodiscard]] static std::shared_ptr<const LdtkProject> of(const MapWorld& world);
};

/// Returns the project's first world.
Result<MapWorld> read_ldtk_project(LoadContext& in, const FormatLimits& limits);

}  // namespace kitloft::detail
