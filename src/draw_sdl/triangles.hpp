#pragma once

#include <array>
#include <vector>

#include <kitloft/sdl/detail/library.hpp>

#include "draw/device.hpp"

namespace kitloft::detail {

/// What a renderer of SDL's can do.
struct SdlAbilities {
    /// It blends premultiplied colours. Otherwise it is given straight ones.
    bool premultiplies = true;
    /// It places corners between pixels. The software renderer cuts off the fraction, of texels too.
    bool subpixel = true;
};

struct Vertex {
    glm::vec2 position;  ///< In the target's pixels.
    glm::vec2 texel;     ///< In the texture's pixels.
    Color color;         ///< Straight alpha.
};

/// Makes a list of triangles for `SDL_RenderGeometry`, which has no shader to keep sampling inside a source.
/// A triangle that could reach past it is cut at its edge, and its outer pieces repeat the edge's texels.
class SdlTriangles {
public:
    explicit SdlTriangles(SdlAbilities abilities) noexcept : abilities_(abilities) {}

    /// Empties the list. A texture's size is that of the `SDL_Texture`; (0, 0) is for none.
    void start(glm::ivec2 texture_size, bool linear);
    /// `region` is the primitive's own.
    void add(const Primitive& primitive, const Region& region);

    [[nodiscard]] const std::vector<SDL_Vertex>& vertices() const noexcept { return vertices_; }

private:
    /// Position (x, y) and texel (z, w), and the colour as SDL gets it, from 0 to 255.
    struct Corner {
        glm::vec4 place;
        glm::vec4 color;
    };
    /// Convex. Each cut adds at most one corner.
    struct Polygon {
        std::array<Corner, 12> corners;
        std::size_t count = 0;
    };

    [[nodiscard]] Corner corner_of(const Vertex& vertex) const noexcept;
    void add(const Vertex& a, const Vertex& b, const Vertex& c);
    /// The left, top, right and bottom edges of the texels that may be sampled.
    void set_limits(const std::array<std::uint16_t, 4>& limits) noexcept;
    static Polygon part_of(const Polygon& polygon, int axis, float line, float side) noexcept;
    void cut(const Polygon& polygon, int axis);
    void emit(const Corner& corner);

    SdlAbilities abilities_;
    glm::vec2 texture_size_{0};
    bool linear_ = false;
    Blend blend_ = Blend::alpha;
    std::array<std::uint16_t, 4> limits_{};
    /// A triangle with a `Corner::place` outside these is cut.
    glm::vec4 whole_from_{0};
    glm::vec4 whole_to_{0};
    /// Texels are kept between these.
    glm::vec2 first_texel_{0};
    glm::vec2 last_texel_{0};
    std::vector<SDL_Vertex> vertices_;
};

}  // namespace kitloft::detail
