#include <limits>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>
#include <gtest/gtest.h>

#include <kitloft/assets.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

#include "support/rigs.hpp"

namespace scene_test::rays {
namespace {

using namespace kitloft;

class ModelRays : public testing::Test {
protected:
    Entity card_at(glm::vec3 position) {
        const Entity entity = world.spawn(Transform3d{position}, ModelInstance{card});
        update_transforms(world);
        return entity;
    }

    Entity first_hit(const Ray3& ray, const ModelRayOptions& options = {}) {
        return rays.cast(world, ray, options).value_or(ModelHit{}).entity;
    }

    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
    Handle<Model> card = assets.insert("card", support::rigged_model(support::sliding_card()));
    World world;
    ModelRayCaster rays;
};

/// Rough ground of 2 by 2 about the origin, whose two halves have a material each.
Model terrain(support::RandomRigs& random) {
    constexpr std::uint32_t side = 16;
    ModelMesh mesh{.parts = {{0, 3 * side * side, 0}, {3 * side * side, 3 * side * side, 1}}};
    for (std::uint32_t i = 0; i < (side + 1) * (side + 1); ++i) {
        const glm::vec2 at = glm::vec2{glm::uvec2{i % (side + 1), i / (side + 1)}} / 8.F - 1.F;
        mesh.vertices.push_back({{at.x, random.number(-0.1F, 0.1F), at.y}});
        if (at.x < 1 && at.y < 1)
            mesh.indices.insert(mesh.indices.end(), {i, i + side + 1, i + 1, i + 1, i + side + 1, i + side + 2});
    }
    return Model::from_mesh(mesh, {{}, {}});
}

TEST_F(ModelRays, AHitTellsWhereAndFacesTheRayFromEitherSide) {
    const Entity entity = card_at({0, 0, -5});
    const std::optional<ModelHit> hit = rays.cast(world, {{0.25F, 0, 0}, {0, 0, -10}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->entity, entity);
    EXPECT_EQ(hit->distance, 5);
    EXPECT_EQ(hit->position, (glm::vec3{0.25F, 0, -5}));
    EXPECT_EQ(hit->normal, (glm::vec3{0, 0, 1}));
    EXPECT_EQ(rays.cast(world, {{0, 0, -9}, {0, 0, 1}})->normal, (glm::vec3{0, 0, -1}));
    EXPECT_FALSE(rays.cast(world, {{0, 0, -9}}));
    EXPECT_FALSE(rays.cast(world, {{0.51F, 0, 0}}));
}

TEST_F(ModelRays, OptionsChooseWhatCanBeHit) {
    const Entity last = card_at({0, 0, -9});
    const Entity grouped = card_at({0, 0, -2});
    const Entity invisible = card_at({0, 0, -1});
    const Entity first = card_at({0, 0, -5});
    world.set_enabled(card_at({0, 0, -0.5F}), false);
    world.get<ModelInstance>(invisible).visible = false;
    world.set_parent(grouped, world.spawn(DrawGroup{.visible = false}));
    EXPECT_EQ(first_hit({}), first);
    EXPECT_EQ(first_hit({}, {.max_distance = 5}), first);
    EXPECT_EQ(first_hit({}, {.max_distance = 4.9F}), Entity{});
    EXPECT_EQ(first_hit({}, {.filter = [&](Entity one) { return one != first; }}), last);
    std::vector<Entity> all;
    for (const ModelHit& hit : rays.cast_all(world, {}, {.hit_hidden = true})) all.push_back(hit.entity);
    EXPECT_EQ(all, (std::vector{invisible, grouped, first, last}));
}

TEST_F(ModelRays, ATieGoesToTheLesserEntityWhereverItIsStored) {
    const Entity lesser = card_at({0, 0, -0.3F});
    card_at({0, 0, -0.3F});
    world.add(lesser, DrawGroup{});
    EXPECT_EQ(first_hit({{0, 0, 0.1F}, {0.1F, 0.2F, -1}}), lesser);
}

TEST_F(ModelRays, ARayThatIsNoRayHitsNothing) {
    card_at({0, 0, 0});
    constexpr float infinity = std::numeric_limits<float>::infinity();
    EXPECT_FALSE(rays.cast(world, {{0, 0, 0}, {0, 0, 0}}));
    EXPECT_FALSE(rays.cast(world, {{0, 0, infinity}}));
    EXPECT_FALSE(rays.cast(world, {{0, 0, 1}, {0, 0, -infinity}}));
    EXPECT_FALSE(rays.cast(world, {{0, 0, 1}}, {.max_distance = -1}));
}

TEST_F(ModelRays, AnAnimatedModelIsHitInItsPose) {
    const Entity entity = card_at({0, 0, -5});
    world.add(entity, ModelAnimator{.clip = "slide"});
    end_step(world, 0.75F);
    EXPECT_EQ(first_hit({}), Entity{});
    EXPECT_EQ(first_hit({{3, 0, 0}}), entity);
    EXPECT_EQ(first_hit({{1.5F, 0, 0}}, {.fraction = 0.5F}), entity);
}

TEST_F(ModelRays, NoTriangleOfAnyPoseIsMissed) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        support::RandomRigs random{seed};
        const auto model = assets.insert("rig" + std::to_string(seed), support::rigged_model(random.rig(), {{}, {}}));
        const NodePose placed{random.vector(9), random.rotation(), 1.F + random.vector(0.5F)};
        const float seconds = random.number(0, 0.99F);
        world.clear();
        const Entity entity = world.spawn(Transform3d{placed.position, placed.rotation, placed.scale},
                                          ModelInstance{model}, ModelAnimator{.seconds = seconds});
        update_transforms(world);
        const ModelMesh mesh = model->rig->posed_mesh(support::pose_at(*model->rig, seconds));
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t which) {
                return glm::vec3{placed.matrix() * glm::vec4{mesh.vertices[mesh.indices[i + which]].position, 1}};
            };
            const glm::vec3 inside = corner(0) * 0.9F + (corner(1) + corner(2)) * 0.05F;
            const glm::vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
            ASSERT_EQ(first_hit({inside + normal * 0.01F, -normal}, {.max_distance = 0.02F}), entity) << seed;
        }
    }
}

TEST_F(ModelRays, AModelThatIsScaledFlatOrHasFailedIsHitAsItIsDrawn) {
    const Entity flat = card_at({0, 0, -5});
    world.get<Transform3d>(flat).scale.z = 0;
    const Entity cube = world.spawn(Transform3d{{9, 0, -5}}, ModelInstance{assets.load_now<Model>("missing")});
    update_transforms(world);
    EXPECT_EQ(first_hit({}), flat);
    EXPECT_EQ(first_hit({{9, 0, 0}}), cube);
}

TEST_F(ModelRays, ACamerasRayPassesThroughWhatThePixelShows) {
    Transform3d eye{{3, 4, 5}};
    eye.look_at({0, 0, 0});
    const Entity camera = world.spawn(eye, Camera3d{.viewport = {0.5F, 0, 0.5F, 1}});
    update_transforms(world);
    const View3d view = camera_view_3d(world, camera, {.pixels = {400, 100}});
    const Ray3 ray = camera_ray(view, {250, 25});
    const glm::vec4 clip = view.projection * view.view * glm::vec4{ray.origin + ray.direction * 7.F, 1};
    EXPECT_LT(glm::distance(glm::vec2{clip} / clip.w, {-0.5F, 0.5F}), 1e-5F);
    EXPECT_NEAR(glm::length(ray.direction), 1, 1e-6F);
}

TEST_F(ModelRays, NoneSlipsBetweenTriangles) {
    support::RandomRigs random{1};
    const auto ground = assets.insert("ground", terrain(random));
    world.spawn(ModelInstance{ground});
    update_transforms(world);
    for (const ModelVertex& vertex : ground->meshes[0]->vertices) {
        const std::optional<ModelHit> hit = rays.cast(world, {vertex.position + glm::vec3{0, 4, 0}, {0, -1, 0}});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->distance, 4, 1e-5F);
    }
}

TEST_F(ModelRays, TheHierarchiesFindWhatTestingEveryTriangleDoesAlsoAfterAReload) {
    int hits = 0;
    for (unsigned seed = 0; seed < 6; ++seed) {
        support::RandomRigs random{seed};
        const auto ground = assets.insert("ground", terrain(random));
        world.clear();
        for (int i = 0; i < 4; ++i)
            world.spawn(Transform3d{random.vector(1), random.rotation(), random.vector(2)}, ModelInstance{ground});
        update_transforms(world);
        const ModelMesh& mesh = *ground->meshes[0];
        for (int i = 0; i < 25; ++i) {
            const glm::vec3 origin = random.vector(3);
            const Ray3 ray{origin, glm::normalize(random.vector(1) - origin)};
            ModelHit wanted{.distance = 1e9F};
            world.each([&](Entity entity, const WorldTransform3d& placed) {
                const auto corner = [&](std::size_t at) {
                    return glm::dvec3{placed.matrix() * glm::vec4{mesh.vertices[mesh.indices[at]].position, 1}};
                };
                for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
                    glm::dvec2 inside{0};
                    double distance = 0;
                    if (glm::intersectRayTriangle(glm::dvec3{origin}, glm::dvec3{ray.direction}, corner(at),
                                                  corner(at + 1), corner(at + 2), inside, distance) &&
                        distance >= 0 && distance < wanted.distance) {
                        wanted = {.entity = entity,
                                  .distance = static_cast<float>(distance),
                                  .material = at < mesh.indices.size() / 2 ? 0U : 1U};
                    }
                }
            });
            const ModelHit found = rays.cast(world, ray).value_or(ModelHit{.distance = 1e9F});
            ASSERT_EQ(found.entity, wanted.entity) << seed << ' ' << i;
            EXPECT_NEAR(found.distance, wanted.distance, 1e-3F);
            EXPECT_EQ(found.material, wanted.material);
            hits += found.entity ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 75);
}

}  // namespace
}  // namespace scene_test::rays
