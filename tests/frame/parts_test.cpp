// Sprites that are drawn as several quads.

#include <cmath>
#include <limits>

#include "frame/frames.hpp"

namespace frame_test {
namespace {

using SpriteParts = Frames;

float area_of(const std::vector<DrawnQuad>& quads) {
    float area = 0;
    for (const DrawnQuad& quad : quads) {
        const glm::vec2 size = quad.corners[2] - quad.corners[0];
        area += std::abs(size.x * size.y);
    }
    return area;
}

TEST_F(SpriteParts, OfAHugeTiledSpriteAreOnlyThoseInView) {
    world.spawn(Sprite{.image = square(20), .size = {1e6F, 1e6F}}, Tiling{});
    EXPECT_EQ(paint().size(), 16U * 10);
}

TEST_F(SpriteParts, GrowPastTheLimitOnRepeats) {
    world.spawn(Sprite{.image = square(1), .size = {320, 1}, .origin = {0, 0}}, Tiling{.scale = {1e-9F, 1}});
    const std::vector<DrawnQuad> quads = paint();
    EXPECT_LE(quads.size(), 513U);
    EXPECT_NEAR(area_of(quads), 320, 0.01F);
}

TEST_F(SpriteParts, CoverTheSpriteExactlyWhateverTheSettings) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Entity entity = world.spawn(Transform{{100, 100}}, Sprite{.image = square(12)});
    for (const float width : {50.F, -50.F, 3.F}) {
        for (const float border : {0.F, 4.F, 6.F, 100.F, -1.F, infinity, std::nanf("")}) {
            for (const float scale : {1.F, 2.5F, 0.F, -1.F, infinity, std::nanf("")}) {
                world.get<Sprite>(entity).size = {width, 30};
                world.add(entity, NinePatch{border, 2, border, 3, scale});
                world.add(entity, Tiling{{scale, 1}, {border, -5}});
                const std::vector<DrawnQuad> quads = paint();
                EXPECT_NEAR(area_of(quads), std::abs(width) * 30, 0.1F) << width << ' ' << border << ' ' << scale;
                for (const DrawnQuad& quad : quads) {
                    const Rect& source = quad.source;
                    EXPECT_TRUE(source.x >= 0 && source.y >= 0 && source.right() < 12.001F &&
                                source.bottom() < 12.001F);
                }
            }
        }
    }
}

}  // namespace
}  // namespace frame_test
