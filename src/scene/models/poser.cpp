#include "scene/models/poser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "media/model/rig_index.hpp"

namespace kitloft::detail {
namespace {

/// `Playing` is a `ModelAnimator` or a `FadingClip`.
template <class Playing>
void pose_one_clip(const ModelRig& rig, const Playing& playing, float earlier_seconds, ModelPose& into) {
    into = rig.data().rest;
    const ModelRig* const source = playing.source.empty() ? &rig : rig_of(playing.source);
    const ModelClip* const clip = clip_named(source, playing.clip);
    if (clip == nullptr) return;
    double seconds = playing.seconds - static_cast<double>(earlier_seconds) * playing.speed;
    if (playing.loop && clip->seconds > 0) {
        // Going back by a whole step can round to just before the start, which is not yet the end.
        constexpr double rounding = 1e-6;
        seconds = std::fmod(seconds, static_cast<double>(clip->seconds));
        if (seconds < -rounding) seconds += clip->seconds;
    }
    rig.apply(*clip, seconds, into, source);
}

}  // namespace

const ModelClip* clip_named(const ModelRig* rig, std::string_view name) noexcept {
    if (rig == nullptr || rig->data().clips.empty()) return nullptr;
    return name.empty() ? &rig->data().clips.front() : rig->find_clip(name);
}

const ModelPose& Poser::pose(const ModelRig& rig, const ModelAnimator& animator, float fraction) {
    const float earlier = animator.last_step_seconds * (1 - std::clamp(fraction, 0.F, 1.F));
    if (animator.fading.empty() || !(animator.faded_seconds - earlier < animator.fade_seconds)) {
        pose_one_clip(rig, animator, earlier, pose_);
        return pose_;
    }
    // The oldest comes first, so that a fade begins exactly where the one that it interrupted stood.
    float total = 0;
    for (const FadingClip& fading : animator.fading) {
        const bool first = &fading == animator.fading.data();
        pose_one_clip(rig, fading, earlier, first ? pose_ : layer_);
        total += fading.share;
        if (!first) pose_.blend(layer_, fading.share / total);
    }
    pose_one_clip(rig, animator, earlier, layer_);
    pose_.blend(layer_, (animator.faded_seconds - earlier) / animator.fade_seconds);
    return pose_;
}

float Poser::reach(const ModelRig& rig, const ModelAnimator& animator) {
    const auto borrows_elsewhere = [&](const FadingClip& fading) {
        return !fading.source.empty() && fading.source != animator.source;
    };
    if (std::ranges::any_of(animator.fading, borrows_elsewhere)) return std::numeric_limits<float>::infinity();
    const ModelRig* const source = rig_of(animator.source);
    const auto [found, is_new] = reaches_.try_emplace({&rig, source});
    if (is_new) found->second = pose_reach(rig, source != nullptr ? *source : rig);
    return found->second;
}

}  // namespace kitloft::detail
