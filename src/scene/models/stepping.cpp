#include "scene/models/stepping.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "media/model/rotations.hpp"
#include "scene/models/poser.hpp"

namespace kitloft::detail {
namespace {

void advance_animator(ModelAnimator& animator, float step_seconds) {
    // Frames until now were painted from within the step that ended the fade.
    if (animator.faded_seconds >= animator.fade_seconds) animator.fading.clear();
    animator.last_step_seconds = step_seconds;
    animator.seconds += static_cast<double>(step_seconds) * animator.speed;
    if (!animator.fading.empty()) animator.faded_seconds += step_seconds;
    for (FadingClip& fading : animator.fading) fading.seconds += static_cast<double>(step_seconds) * fading.speed;
}

/// Finds where joints are. Attachments in a row that share a parent share its pose.
class JointFinder {
public:
    explicit JointFinder(const World& world) noexcept : world_(world) {}

    /// Into the holder's coordinates.
    std::optional<glm::mat4> find(Entity holder, std::string_view joint) {
        const auto* instance = world_.find<ModelInstance>(holder);
        const Model* const model = instance != nullptr ? instance->model.get() : nullptr;
        const int node = model != nullptr ? attachment_node(*model, joint) : -1;
        if (node < 0) return std::nullopt;
        glm::mat4 transform{1};
        if (!model->rig) {
            for (int at = node; at >= 0; at = model->nodes[at].parent)
                transform = model->nodes[at].transform * transform;
            return transform;
        }
        const RigData& rig = model->rig->data();
        if (std::exchange(posed_, holder) != holder) {
            const auto* animator = world_.find<ModelAnimator>(holder);
            pose_ = animator != nullptr ? &poser_.pose(*model->rig, *animator, 1) : &rig.rest;
        }
        for (int at = node; at >= 0; at = rig.nodes[at].parent) transform = pose_->nodes[at].matrix() * transform;
        return transform;
    }

private:
    const World& world_;
    Poser poser_;
    Entity posed_;
    const ModelPose* pose_ = nullptr;
};

}  // namespace

int attachment_node(const Model& model, std::string_view name) noexcept {
    if (name.empty()) return -1;
    if (model.rig) return model.rig->find_node(name);
    const auto found = std::ranges::find(model.nodes, name, &ModelNode::name);
    return found != model.nodes.end() ? static_cast<int>(found - model.nodes.begin()) : -1;
}

void step_models(World& world, float step_seconds) {
    world.each([step_seconds](ModelAnimator& animator) { advance_animator(animator, step_seconds); });
    JointFinder joints{world};
    world.each([&](Entity entity, const JointAttachment& attachment, Transform3d& transform) {
        const std::optional<glm::mat4> joint = joints.find(world.parent(entity), attachment.joint);
        NodePose placed = attachment.offset;
        placed.rotation = unit_rotation(parts_of(placed.rotation));
        if (joint) placed = NodePose::from_matrix(*joint * placed.matrix());
        transform = {placed.position, placed.rotation, placed.scale};
    });
}

}  // namespace kitloft::detail
