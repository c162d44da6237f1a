#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/model_rig.hpp>

#include "media/model/keyframes.hpp"
#include "media/model/rig_checks.hpp"
#include "media/model/rig_index.hpp"

namespace kitloft {
namespace {

void require_pose_of(const RigData& rig, const ModelPose& pose, const char* call) {
    if (pose.nodes.size() == rig.nodes.size() && pose.weights.size() == rig.rest.weights.size()) return;
    detail::stop(
        {"ModelRig::", call, ": the pose is of another rig. Start from this one's rest pose, again after a reload."});
}

/// `outer * inner`, for an `inner` whose bottom row is taken as 0, 0, 0, 1.
glm::mat4 affine_product(const glm::mat4& outer, const glm::mat4& inner) noexcept {
    const auto turned = [&](const glm::vec4& axis) {
        return outer[0] * axis.x + outer[1] * axis.y + outer[2] * axis.z;
    };
    return {turned(inner[0]), turned(inner[1]), turned(inner[2]), turned(inner[3]) + outer[3]};
}

}  // namespace

Result<std::shared_ptr<const ModelRig>> ModelRig::create(RigData data) {
    if (const char* fault = detail::rig_fault(data)) return Error{std::string{"the rig is not sound: "} + fault + '.'};
    for (ModelClip& clip : data.clips) {
        clip.seconds = 0;
        for (const ClipChannel& channel : clip.channels) clip.seconds = std::max(clip.seconds, channel.times.back());
    }
    const std::shared_ptr<ModelRig> rig{new ModelRig};
    rig->data_ = std::move(data);
    rig->index_ = std::make_shared<const detail::RigIndex>(rig->data_);
    return std::shared_ptr<const ModelRig>{rig};
}

int ModelRig::find_node(std::string_view name) const noexcept {
    return index_->node_names.find(name);
}

const ModelClip* ModelRig::find_clip(std::string_view name) const noexcept {
    const auto found = index_->clips_by_name.find(name);
    return found != index_->clips_by_name.end() ? &data_.clips[found->second] : nullptr;
}

void ModelRig::apply(const ModelClip& clip, double seconds, ModelPose& pose, const ModelRig* source) const {
    require_pose_of(data_, pose, "apply");
    const ModelRig& owner = source != nullptr ? *source : *this;
    const std::vector<ModelClip>& clips = owner.data_.clips;
    if (std::less{}(&clip, clips.data()) || !std::less{}(&clip, clips.data() + clips.size())) {
        detail::stop({"ModelRig::apply: the clip \"", clip.name, "\" is of another rig. Pass that as the source."});
    }
    constexpr double most = std::numeric_limits<float>::max();
    const auto time = static_cast<float>(seconds >= -most ? std::min(seconds, most) : -most);
    std::uint32_t theirs = UINT32_MAX;
    int ours = -1;
    for (const ClipChannel& channel : clip.channels) {
        if (std::exchange(theirs, channel.node) != channel.node) {
            ours = index_->node_names.match(owner.index_->node_names, theirs);
        }
        if (ours < 0) continue;
        const RigNode& node = data_.nodes[ours];
        detail::sample_channel(channel, time, pose.nodes[ours],
                               std::span{pose.weights}.subspan(node.first_weight, node.weight_count));
    }
}

void ModelRig::node_transforms(const ModelPose& pose, std::vector<glm::mat4>& into) const {
    require_pose_of(data_, pose, "node_transforms");
    into.resize(data_.nodes.size());
    for (std::size_t i = 0; i < into.size(); ++i) {
        const int parent = data_.nodes[i].parent;
        into[i] = parent < 0 ? pose.nodes[i].matrix() : affine_product(into[parent], pose.nodes[i].matrix());
    }
}

void ModelRig::joint_matrices(const ModelPose& pose, std::vector<glm::mat4>& into) const {
    // The nodes' transforms are kept in front of the joints' for the while, so that this allocates nothing of its own.
    node_transforms(pose, into);
    const auto nodes = std::ssize(into);
    for (const auto& [node, inverse_bind] : data_.joints) into.push_back(affine_product(into[node], inverse_bind));
    into.erase(into.begin(), into.begin() + nodes);
}

}  // namespace kitloft
