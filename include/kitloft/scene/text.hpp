#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/text_layout.hpp>
#include <kitloft/scene/detail/drawn.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

/// UTF-8 text at the entity's `Transform`, whose scale enlarges it. On an entity with a `Sprite` of the same layer and
/// depth, it is drawn over that.
struct Text {
    using required = Requires<Transform, detail::DrawOrder>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::string text{};
    Handle<Font> font{};  ///< Empty for the built-in font.
    Color color{};
    Color shadow{0, 0, 0, 0};   ///< A drop shadow, one unit down and right of the text and its outline.
    Color outline{0, 0, 0, 0};  ///< A border one unit wide. To fade the text, give all of its colours one alpha.
    glm::vec2 origin{0, 0};     ///< The pivot, as a fraction of its size: (0.5, 0) centres it on the entity.
    TextFormat format{};
    int layer = 0;  ///< As for a `Sprite`.
    float depth = 0;
    bool visible = true;
    std::vector<StyledSpan> spans{};  ///< Colours and inline icons, by their offsets in `text`.
};

}  // namespace kitloft
