#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/media/map_world.hpp>

#include "stream/bounds.hpp"

namespace kitloft::detail {

/// One region, as the world's file has it.
struct RegionPlace {
    std::uint64_t id = 0;  ///< See `region_id`.
    std::string name{};
    std::string path{};
    glm::vec3 position{0};
    RegionBounds bounds{};
    int depth = 0;
    bool is_scene = false;
};

/// The regions of a world, whichever kind of file lists them.
class WorldLayout {
public:
    WorldLayout(Assets& assets, std::string_view path, std::source_location where);

    /// Follows the file as it loads and reloads. A change ends the life of every `RegionPlace`.
    void update();

    [[nodiscard]] const AnyHandle& file() const noexcept { return file_; }
    [[nodiscard]] bool ready() const noexcept { return version_ != 0; }
    /// Why there are no regions, or why the last reload was passed over. Null if all is well.
    [[nodiscard]] const Error* error() const noexcept { return refusal_ ? file_.error() : &refusal_.error(); }
    /// Differs for each file, and each version of it.
    [[nodiscard]] std::uint64_t signature() const noexcept { return fnv1a_64(file_.path()) + version_; }
    [[nodiscard]] bool is_3d() const noexcept { return is_3d_; }
    [[nodiscard]] const std::vector<RegionPlace>& places() const noexcept { return places_; }
    [[nodiscard]] const RegionPlace* find(std::uint64_t id) const noexcept;
    /// The regions within that distance of a point, at any depth, in the file's order.
    [[nodiscard]] std::vector<const RegionPlace*> within(glm::vec3 point, float distance) const;

private:
    void add(RegionPlace place);
    void index_places();

    AnyHandle file_;
    std::uint32_t seen_version_ = 0;
    std::uint32_t version_ = 0;
    Result<void> refusal_;
    bool is_3d_ = false;
    std::vector<RegionPlace> places_;
    std::unordered_map<std::uint64_t, std::size_t> by_id_;
    MapWorld ground_;  ///< The places as seen from above, in whole units, for its bounding volume hierarchy.
};

}  // namespace kitloft::detail
