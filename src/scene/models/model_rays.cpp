#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/model_rays.hpp>

#include "draw/placeholder_model.hpp"
#include "media/model/rig_index.hpp"
#include "scene/group_place.hpp"
#include "scene/models/poser.hpp"
#include "scene/models/triangle_tree.hpp"

namespace kitloft {
namespace detail {
namespace {

/// One ray, against one entity after another. Triangles are tested in the world's coordinates, in double precision.
class ModelRay {
public:
    ModelRay(const Ray3& ray, TriangleTrees& trees) noexcept
        : origin_(ray.origin), direction_(glm::normalize(glm::dvec3{ray.direction})), trees_(trees) {}

    [[nodiscard]] bool is_usable() const noexcept { return std::isfinite(glm::dot(origin_, direction_)); }

    /// Tests the sphere around a box of the model. It errs towards true.
    [[nodiscard]] bool comes_near(const glm::mat4& placement, const glm::vec3& middle, const glm::vec3& half,
                                  double farthest) const noexcept {
        const glm::dvec3 to_middle = glm::dvec3{placement * glm::vec4{middle, 1}} - origin_;
        const glm::vec3 corner = glm::abs(glm::vec3{placement[0]}) * half.x +
                                 glm::abs(glm::vec3{placement[1]}) * half.y +
                                 glm::abs(glm::vec3{placement[2]}) * half.z;
        const glm::dvec3 off = to_middle - direction_ * std::clamp(glm::dot(to_middle, direction_), 0.0, farthest);
        const glm::dvec3 padded = glm::dvec3{corner} * 1.001 + glm::abs(to_middle + origin_) * 1e-6;
        return !(glm::dot(off, off) > glm::dot(padded, padded));
    }

    /// Skins the mesh only if the ray passes through the pose's bounds, which are far tighter than the rig's reach.
    [[nodiscard]] ModelMesh mesh_if_near(const ModelRig& rig, const ModelPose& pose, const glm::dmat4& placement) {
        rig.joint_matrices(pose, joints_);
        ModelBounds box = RigIndex::of(rig).bounds(pose, joints_);
        // The vertices are rounded in another way than their bounds.
        const float slack = 1e-4F * (glm::length(box.min) + glm::length(box.max));
        box = {box.min - slack, box.max + slack};
        const std::optional<LocalRay> ray = local_ray(placement);
        if (ray && !TriangleTree::passes_through(box, ray->origin, ray->direction, farthest_)) return {};
        return rig.posed_mesh(pose);
    }

    /// Forgets the last hit.
    void start(double farthest) noexcept {
        farthest_ = farthest;
        mesh_ = nullptr;
    }

    void test_model(const Model& model, const glm::dmat4& placement) {
        const std::vector<glm::mat4> transforms = model.node_transforms();
        for (std::size_t i = 0; i < transforms.size(); ++i) {
            if (model.nodes[i].mesh < 0) continue;
            const std::shared_ptr<const ModelMesh>& mesh = model.meshes[model.nodes[i].mesh];
            const glm::dmat4 placed = placement * glm::dmat4{transforms[i]};
            const std::optional<LocalRay> ray = local_ray(placed);
            if (!ray) {
                test_mesh(*mesh, placed);
                continue;
            }
            const auto& [origin, direction] = *ray;
            if (!TriangleTree::passes_through(mesh->bounds, origin, direction, farthest_)) continue;
            if (const TriangleTree* const tree = trees_.find(mesh)) {
                ++visit_;
                tree->along(origin, direction, farthest_,
                            [&](std::size_t triangle) { test_triangle(*mesh, triangle, placed); });
            } else {
                test_mesh(*mesh, placed);
            }
        }
    }

    void test_mesh(const ModelMesh& mesh, const glm::dmat4& placed) {
        ++visit_;
        for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle)
            test_triangle(mesh, triangle, placed);
    }

    /// The meshes that were tested must still exist.
    [[nodiscard]] std::optional<ModelHit> hit(Entity entity) const {
        if (mesh_ == nullptr) return std::nullopt;
        const auto after = std::ranges::upper_bound(mesh_->parts, 3 * triangle_, {},
                                                    [](const MeshPart& part) { return std::size_t{part.first_index}; });
        return ModelHit{entity, static_cast<float>(farthest_), origin_ + direction_ * farthest_,
                        glm::normalize(normal_), after != mesh_->parts.begin() ? std::prev(after)->material : 0};
    }

private:
    struct LocalRay {
        glm::dvec3 origin;
        glm::dvec3 direction;
    };

    /// The ray in a mesh's own coordinates. One that is scaled flat has none.
    [[nodiscard]] std::optional<LocalRay> local_ray(const glm::dmat4& placed) const noexcept {
        const glm::dmat3 axes{placed};
        const double upright_volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
        if (!(std::abs(glm::determinant(axes)) > 1e-6 * upright_volume)) return std::nullopt;
        const glm::dmat3 undo = glm::inverse(axes);
        return LocalRay{undo * (origin_ - glm::dvec3{placed[3]}), undo * direction_};
    }

    void test_triangle(const ModelMesh& mesh, std::size_t triangle, const glm::dmat4& placed) noexcept {
        const auto corner = [&](std::size_t which) {
            return glm::dvec3{placed * glm::dvec4{mesh.vertices[mesh.indices[3 * triangle + which]].position, 1}} -
                   origin_;
        };
        const glm::dvec3 first = corner(0);
        const glm::dvec3 to_second = corner(1) - first;
        const glm::dvec3 to_third = corner(2) - first;
        const glm::dvec3 normal = glm::cross(to_second, to_third);
        const double facing = glm::dot(normal, direction_);
        if (facing == 0) return;
        // Triangles overlap by a hair, so that no ray slips through the edge between two.
        constexpr double overlap = 1e-9;
        const glm::dvec3 side = glm::cross(first, direction_);
        const double u = glm::dot(to_third, side) / facing;
        const double v = -glm::dot(to_second, side) / facing;
        const double distance = glm::dot(normal, first) / facing;
        if (!(u >= -overlap && v >= -overlap && u + v <= 1 + overlap && distance >= 0 && distance <= farthest_)) return;
        // A tie goes to the earlier triangle, in whatever order a tree gives them.
        if (mesh_ != nullptr && distance == farthest_ && std::pair{visit_, triangle} > std::pair{hit_visit_, triangle_})
            return;
        farthest_ = distance;
        mesh_ = &mesh;
        hit_visit_ = visit_;
        triangle_ = triangle;
        normal_ = facing < 0 ? normal : -normal;
    }

    glm::dvec3 origin_;
    glm::dvec3 direction_;
    TriangleTrees& trees_;
    std::vector<glm::mat4> joints_;
    std::size_t visit_ = 0;  ///< Counts the meshes that have been tested.

    // The nearest hit, if there is a mesh.
    double farthest_ = 0;
    const ModelMesh* mesh_ = nullptr;
    std::size_t hit_visit_ = 0;
    std::size_t triangle_ = 0;
    glm::dvec3 normal_{0};
};

}  // namespace
}  // namespace detail

Ray3 camera_ray(const View3d& view, glm::vec2 pixel) noexcept {
    const Rect& area = view.viewport;
    const glm::dvec2 centered{2 * (pixel.x - area.x) / area.width - 1, 1 - 2 * (pixel.y - area.y) / area.height};
    const glm::dmat4 from_clip = glm::inverse(glm::dmat4{view.projection} * glm::dmat4{view.view});
    const auto unproject = [&](double depth) {
        const glm::dvec4 point = from_clip * glm::dvec4{centered, depth, 1};
        return glm::dvec3{point} / point.w;
    };
    return {unproject(-1), glm::normalize(unproject(0) - unproject(-1))};
}

ModelRayCaster::ModelRayCaster() noexcept = default;
ModelRayCaster::ModelRayCaster(const ModelRayCaster& /*other*/) noexcept {}
ModelRayCaster::ModelRayCaster(ModelRayCaster&& other) noexcept = default;
ModelRayCaster& ModelRayCaster::operator=(ModelRayCaster&& other) noexcept = default;
ModelRayCaster::~ModelRayCaster() = default;

ModelRayCaster& ModelRayCaster::operator=(const ModelRayCaster& other) noexcept {
    if (this != &other) trees_.reset();
    return *this;
}

std::vector<ModelHit> ModelRayCaster::find_hits(const World& world, const Ray3& ray, const ModelRayOptions& options,
                                                bool nearest) {
    if (!trees_) trees_ = std::make_unique<detail::TriangleTrees>();
    detail::ModelRay tester{ray, *trees_};
    std::vector<ModelHit> hits;
    if (!tester.is_usable() || !(options.max_distance >= 0)) return hits;
    double farthest = options.max_distance;
    detail::Poser poser;
    world.each([&](Entity entity, const ModelInstance& instance, const WorldTransform3d& placed,
                   const ModelAnimator* animator) {
        const Model* const model =
            instance.visible || options.hit_hidden ? detail::model_drawn_for(instance.model) : nullptr;
        if (model == nullptr) return;
        const glm::mat4 placement = placed.between_steps(options.fraction);
        const ModelRig* const rig = animator != nullptr ? detail::rig_of(instance.model) : nullptr;
        const auto& [low, high] = model->bounds;
        const bool near_ray =
            rig != nullptr
                ? tester.comes_near(placement, glm::vec3{0}, glm::vec3{poser.reach(*rig, *animator)}, farthest)
                : tester.comes_near(placement, low / 2.F + high / 2.F, high / 2.F - low / 2.F, farthest);
        if (!near_ray || (options.filter && !options.filter(entity))) return;
        if (!options.hit_hidden && detail::is_hidden_by_group(world, entity)) return;

        tester.start(farthest);
        const ModelMesh posed =
            rig != nullptr ? tester.mesh_if_near(*rig, poser.pose(*rig, *animator, options.fraction), placement)
                           : ModelMesh{};
        rig != nullptr ? tester.test_mesh(posed, placement) : tester.test_model(*model, placement);
        const std::optional<ModelHit> hit = tester.hit(entity);
        if (!hit) return;
        hits.push_back(*hit);
        // All that round to the same float must still be found, since the lesser entity wins.
        if (nearest) farthest = std::min<double>(farthest, std::nextafter(hit->distance, options.max_distance));
    });
    std::ranges::sort(hits, {}, [](const ModelHit& hit) { return std::pair{hit.distance, hit.entity}; });
    return hits;
}

std::optional<ModelHit> ModelRayCaster::cast(const World& world, const Ray3& ray, const ModelRayOptions& options) {
    const std::vector<ModelHit> hits = find_hits(world, ray, options, true);
    return hits.empty() ? std::nullopt : std::optional{hits.front()};
}

std::vector<ModelHit> ModelRayCaster::cast_all(const World& world, const Ray3& ray, const ModelRayOptions& options) {
    return find_hits(world, ray, options, false);
}

}  // namespace kitloft
