#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/properties.hpp>

namespace kitloft {

namespace detail {
struct LdtkProject;
}

/// One map of a `MapWorld`.
struct WorldMap {
    std::string path{};         ///< To load it by, as a `TileMap`.
    std::string name{};         ///< An LDtk level's identifier, or a Tiled map's file name without its extension.
    glm::ivec2 position{0, 0};  ///< Of the map's (0, 0), in the world's pixels; y grows downwards.
    glm::ivec2 size{0, 0};
    int depth = 0;  ///< LDtk's world depth, such as a storey. Higher is above.

    /// `position` and `size` as floats, which are exact up to 2^24.
    [[nodiscard]] Rect rect() const noexcept {
        const glm::vec2 corner{position};
        return {corner.x, corner.y, static_cast<float>(size.x), static_cast<float>(size.y)};
    }
};

/// Where the maps of a Tiled `.world` file, or the levels of an LDtk world, lie. Loading it loads none of them, and no
/// picture. "game.ldtk" is the project's first world, and "game.ldtk#Caves" the one of that name.
class MapWorld {
public:
    MapWorld() = default;
    /// Indexes the maps by name and by place, in O(n log n).
    explicit MapWorld(std::vector<WorldMap> maps);

    /// In the file's order. A reload ends the life of this span, and of the pointers that the other calls return.
    [[nodiscard]] std::span<const WorldMap> maps() const noexcept { return maps_; }
    /// Returns the first map with this name, or null, in logarithmic time.
    [[nodiscard]] const WorldMap* find(std::string_view name) const noexcept;
    /// Returns the maps that overlap `area`, at any depth, in the file's order. Those that only touch it are left out.
    /// It searches a bounding volume hierarchy, so distant maps cost next to nothing.
    [[nodiscard]] std::vector<const WorldMap*> maps_over(const Rect& area) const;
    /// The bounding box of all its maps. Constant time.
    [[nodiscard]] Rect bounds() const noexcept;

    /// Those of a Tiled world. An LDtk world has the project's "jsonVersion".
    Properties properties{};
    std::vector<std::string> world_names{};  ///< Of all the worlds of its LDtk project.

private:
    friend detail::LdtkProject;

    struct Box {
        glm::dvec2 low;
        glm::dvec2 high;
    };

    [[nodiscard]] Box box_of(std::size_t map) const noexcept;
    void index_places(std::size_t first, std::size_t end);
    void gather(std::size_t first, std::size_t end, const Box& area, std::vector<const WorldMap*>& found) const;

    std::vector<WorldMap> maps_;
    std::vector<std::size_t> by_name_;
    // A binary tree: the node of a range is its middle element, and that element's box holds the whole range.
    std::vector<std::size_t> by_place_;
    std::vector<Box> boxes_;
    std::shared_ptr<const detail::LdtkProject> project_;
};

}  // namespace kitloft
