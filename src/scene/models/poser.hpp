#pragma once

#include <map>
#include <utility>

#include <kitloft/media/model_rig.hpp>
#include <kitloft/scene/model_animator.hpp>

#include "media/model/rig_access.hpp"

namespace kitloft::detail {

/// By the rule of `ModelAnimator::clip`. `rig` may be null.
[[nodiscard]] const ModelClip* clip_named(const ModelRig* rig, std::string_view name) noexcept;

/// Works out animators' poses. It holds memory to reuse.
class Poser {
public:
    /// The pose at `fraction` of the last step. It lasts until the next call.
    const ModelPose& pose(const ModelRig& rig, const ModelAnimator& animator, float fraction);

    /// The radius about the model's origin that holds its pose, without posing it. It may be infinite. The answers are
    /// remembered by the rigs' addresses, so call `forget_rigs` whenever one may have been freed.
    float reach(const ModelRig& rig, const ModelAnimator& animator);
    void forget_rigs() noexcept { reaches_.clear(); }

private:
    ModelPose pose_;
    ModelPose layer_;
    std::map<std::pair<const ModelRig*, const ModelRig*>, float> reaches_;
};

}  // namespace kitloft::detail
