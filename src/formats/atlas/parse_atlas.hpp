#pragma once

// libGDX's texture atlas is lines of text. A page is the name of a picture, after a blank line, and a region is any
// other name. Each is followed by its "key: value" fields.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

/// Left, right, top and bottom.
using AtlasSides = std::array<int, 4>;

struct AtlasRegion {
    std::string_view name{};
    int line = 0;
    std::optional<glm::ivec2> corner{};
    std::optional<glm::ivec2> size{};  ///< As it is shown, not as it lies.
    glm::ivec2 offset{0, 0};           ///< From the bottom left of the untrimmed image, with y upwards.
    glm::ivec2 untrimmed_size{0, 0};   ///< Zero if it is not given.
    int degrees = 0;                   ///< Counter-clockwise: 0, 90, 180 or 270.
    int index = -1;
    std::optional<AtlasSides> split{};
    std::optional<AtlasSides> pad{};
    std::optional<glm::ivec2> origin{};  ///< Measured as `offset` is.
};

struct AtlasPage {
    std::string_view picture{};
    bool premultiplied = false;
    std::vector<AtlasRegion> regions{};  ///< Each has its corner and size.
};

/// Reads the legacy and the current layout. The last page has a region. The result points into `text`.
Result<std::vector<AtlasPage>> parse_atlas(std::string_view text, const FormatLimits& limits);

}  // namespace kitloft::detail
