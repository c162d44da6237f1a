#include <cmath>
#include <limits>

#include "draw/shadow_volume.hpp"
#include "draw_gl/model_fixture.hpp"
#include "gl/context.hpp"
#include "support/rigs.hpp"

namespace drawing_test {
namespace {

/// A red floor at z = -10, of which 8 by 1 is seen from above. The sun moves a shadow one to the right for each of
/// height, and there is no other light.
class Shadows : public Models {
protected:
    static View3d sunny(float distance = 20) {
        return {.projection = glm::ortho(0.F, 8.F, 0.F, 1.F, 0.F, 30.F),
                .lighting = {.sun_direction = {1, 0, -1},
                             .sun = color('w'),
                             .ambient = color('k'),
                             .shadow_distance = distance,
                             .shadow_map_size = 512}};
    }

    void begin(const View3d& view = sunny()) {
        list.begin_3d(view);
        put(square(), {instance_at({-50, -50, -10}, color('r'), {100, 100, 1})});
    }

    /// "#" where the floor is dark, "-" where it is lit, and "o" for anything else.
    std::string shades() {
        list.end_3d();
        std::string text;
        for (const Color pixel : capture(8, 1).pixels)
            text += pixel.g != 0 ? 'o' : pixel.r == 0 ? '#' : pixel.r > 200 ? '-' : '?';
        return text;
    }
};

INSTANTIATE_TEST_SUITE_P(, Shadows, back_ends);

TEST_P(Shadows, FallAwayFromTheSunAndOnlyWhenAskedFor) {
    for (const auto& [distance, wanted] : {std::pair{20.F, "-o--#---"}, {0.F, "-o------"}, {5.F, "-o------"}}) {
        begin(sunny(distance));
        put(square(), {instance_at({1, 0, -7})});
        EXPECT_EQ(shades(), wanted) << distance;
    }
}

TEST_P(Shadows, ComeFromOutOfViewAndFromBehindTheCamera) {
    begin();
    put(square(), {instance_at({-2, 0, -7}), instance_at({-55, 0, 50})});
    EXPECT_EQ(shades(), "-#---#--");
    EXPECT_EQ(renderer->stats().models, 1U);
    EXPECT_EQ(renderer->stats().draw_calls, 3U);
}

TEST_P(Shadows, AreCastByWhatIsAtLeastHalfOpaqueAndAsked) {
    begin();
    ModelCopy refusing = instance_at({-8, 0, -2});
    refusing.casts_shadow = false;
    put(square(),
        {refusing, instance_at({-7, 0, -2}, {255, 255, 255, 100}), instance_at({-6, 0, -2}, {255, 255, 255, 200})});
    put(square({.texture = hard("w."), .alpha_mode = AlphaMode::mask}), {instance_at({-4, 0, -2}, {}, {2, 1, 1})});
    put(square({.texture = hard(".w"), .alpha_mode = AlphaMode::blend}), {instance_at({-2, 0, -2}, {}, {2, 1, 1})});
    EXPECT_EQ(shades(), "--#-#--#");
}

TEST_P(Shadows, FollowAPoseAndAreCastByBackFacesToo) {
    const auto model = assets->insert("card", support::rigged_model(support::sliding_card()));
    begin();
    list.posed_model(model, instance_at({-7.5F, 0.5F, -2}), support::pose_at(*model->rig, 0.5));
    put(square(), {instance_at({-2, 0, -2}, {}, {1, 1, -1})});
    EXPECT_EQ(shades(), "--#---#-");
}

TEST_P(Shadows, ASurfaceDoesNotShadowItselfAtAnyAngle) {
    for (const float across : {0.F, 0.5F, 2.F, 6.F}) {
        const auto floor = [&](float distance) {
            View3d view{.view = glm::lookAt(glm::vec3{0, -6, -5}, {0, 0, -10}, {0, 0, 1}),
                        .projection = glm::perspective(1.F, 1.F, 0.1F, 100.F),
                        .lighting = sunny(distance).lighting};
            view.lighting.sun_direction = {across, across / 3, -1};
            begin(view);
            list.end_3d();
            return capture(32, 32);
        };
        EXPECT_EQ(floor(30), floor(0)) << across;
    }
}

TEST_P(Shadows, KeepStillWhileTheCameraMovesAndTurns) {
    const auto texel_of_origin = [](float moved) {
        const View3d view{.view = glm::lookAt(glm::vec3{moved, 2, 0}, {std::sin(moved), 1, -5}, {0, 1, 0}),
                          .projection = glm::perspective(1.F, 1.5F, 0.1F, 100.F),
                          .lighting = {.shadow_distance = 40}};
        const detail::ShadowVolume volume = *detail::shadow_volume(view);
        return std::pair{volume.width, glm::vec2{volume.to_clip[3]} * 1024.F};
    };
    for (int step = 0; step < 50; ++step) {
        const auto [width, texel] = texel_of_origin(static_cast<float>(step) * 0.37F);
        EXPECT_EQ(width, texel_of_origin(0).first);
        EXPECT_LT(glm::distance(texel, glm::round(texel)), 0.001F);
    }
}

TEST_P(Shadows, KeepStillWhenTheOriginThatTheyAreMeasuredFromChanges) {
    const auto texel_of_point = [](float origin) {
        const glm::vec3 point{100'032 - origin, 0, 0};
        const View3d view{.view = glm::translate(glm::mat4{1}, -point),
                          .projection = glm::perspective(1.F, 1.5F, 0.1F, 100.F),
                          .lighting = {.shadow_distance = 40}};
        return glm::vec2{detail::shadow_volume(view, {origin, 0, 0})->to_clip * glm::vec4{point, 1}} * 1024.F;
    };
    EXPECT_LT(glm::distance(texel_of_point(100'000), texel_of_point(100'064)), 0.001F);
}

TEST_P(Shadows, AViewThatHasNoShapeHasNone) {
    View3d view = sunny();
    view.projection = glm::mat4{0};
    EXPECT_FALSE(detail::shadow_volume(view));
    view = sunny(std::numeric_limits<float>::infinity());
    EXPECT_LT(detail::shadow_volume(view)->width, 40);
}

TEST_P(Shadows, LeaveTheUsersTextureUnitsAsTheyWere) {
    const auto model = assets->insert("card", support::rigged_model(support::sliding_card()));
    set_awkward_state();
    GLuint texture = 0;
    GLuint sampler = 0;
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    for (GLuint unit = 0; unit < 16; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, sampler);
    }
    begin();
    list.posed_model(model, instance_at({-7.5F, 0.5F, -2}), support::pose_at(*model->rig, 0.5));
    EXPECT_EQ(shades(), "--#-----");
    EXPECT_EQ(detail::gl_integer(GL_ACTIVE_TEXTURE), GL_TEXTURE15);
    for (GLuint unit = 0; unit < 16; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        EXPECT_EQ(detail::gl_integer(GL_TEXTURE_BINDING_2D), static_cast<GLint>(texture)) << unit;
        EXPECT_EQ(detail::gl_integer(GL_SAMPLER_BINDING), static_cast<GLint>(sampler)) << unit;
    }
}

}  // namespace
}  // namespace drawing_test
