#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <kitloft/draw/view3d.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class World;

namespace detail {
class TriangleTrees;
}

struct Ray3 {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};  ///< Of any length. With none, or with a number that is not finite, it hits nothing.
};

/// Returns the ray through one of the target's pixels, from the near plane, with a direction of length 1. The view
/// must have a viewport, as those from `camera_view_3d` do.
[[nodiscard]] Ray3 camera_ray(const View3d& view, glm::vec2 pixel) noexcept;

struct ModelHit {
    Entity entity{};
    float distance = 0;  ///< From the ray's origin, in the world's units.
    glm::vec3 position{0};
    glm::vec3 normal{0};  ///< Of the triangle, on the side that the ray came from, with length 1.
    /// An index into `Model::materials` of the model that is drawn, which is not the entity's own if that has failed.
    std::uint32_t material = 0;
};

struct ModelRayOptions {
    float max_distance = std::numeric_limits<float>::infinity();
    /// If set, only entities for which it returns true can be hit. It must not change the world.
    std::function<bool(Entity)> filter{};
    bool hit_hidden = false;  ///< Also those that are not drawn, such as a mesh that is only for collision.
    float fraction = 1;       ///< Of the step, as for `Painter::paint`.
};

/// Casts rays against the triangles of a world's `ModelInstance`s, in their poses, as of the last `update_transforms`.
/// Both sides of a triangle count, whatever its material. A disabled entity, or a model that is loading, is not
/// hit. One that has failed is hit as it is drawn: as the fallback or the placeholder cube.
///
/// A ray tests a sphere for every entity. Keep the caster: it builds a bounding volume hierarchy (BVH) for each mesh
/// that a second ray comes near, and drops that some time after the mesh is freed. An animated model near the ray is
/// skinned on the CPU. Use one caster on one thread at a time; any number of them can read a world together.
class ModelRayCaster {
public:
    ModelRayCaster() noexcept;
    /// A copy starts with no hierarchies.
    ModelRayCaster(const ModelRayCaster& other) noexcept;
    ModelRayCaster& operator=(const ModelRayCaster& other) noexcept;
    ModelRayCaster(ModelRayCaster&& other) noexcept;
    ModelRayCaster& operator=(ModelRayCaster&& other) noexcept;
    ~ModelRayCaster();

    /// Returns the nearest hit. Of two at one distance, it is the lesser entity's.
    [[nodiscard]] std::optional<ModelHit> cast(const World& world, const Ray3& ray,
                                               const ModelRayOptions& options = {});
    /// Returns the nearest hit on each entity, from near to far.
    [[nodiscard]] std::vector<ModelHit> cast_all(const World& world, const Ray3& ray,
                                                 const ModelRayOptions& options = {});

private:
    std::vector<ModelHit> find_hits(const World& world, const Ray3& ray, const ModelRayOptions& options, bool nearest);

    std::unique_ptr<detail::TriangleTrees> trees_;
};

}  // namespace kitloft
