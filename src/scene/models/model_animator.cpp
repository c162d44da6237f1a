#include <algorithm>
#include <utility>

#include <kitloft/scene/model_animator.hpp>

#include "scene/models/poser.hpp"

namespace kitloft {
namespace {

/// Makes the present pose, fades and all, the one that fades out.
void fade_out_present_pose(ModelAnimator& animator) {
    constexpr std::size_t most_fading = 4;
    std::vector<FadingClip>& fading = animator.fading;
    const bool mid_fade = !fading.empty() && animator.faded_seconds < animator.fade_seconds;
    const float share = mid_fade ? animator.faded_seconds / animator.fade_seconds : 1;
    for (FadingClip& older : fading) older.share *= 1 - share;
    fading.push_back({animator.clip, animator.source, animator.seconds, animator.speed, animator.loop, share});
    std::erase_if(fading, [](const FadingClip& one) { return !(one.share > 0); });
    if (fading.size() <= most_fading) return;
    const auto faintest = std::ranges::min_element(fading, {}, &FadingClip::share);
    const float left = 1 - faintest->share;
    fading.erase(faintest);
    for (FadingClip& one : fading) one.share /= left;
}

}  // namespace

void ModelAnimator::play(std::string_view name, const ClipOptions& options) {
    if (clip != name || source != options.source) restart(name, options);
    speed = options.speed;
    loop = options.loop;
}

void ModelAnimator::restart(std::string_view name, const ClipOptions& options) {
    std::string next{name};  // It may lie in a clip that is fading.
    options.fade_seconds > 0 ? fade_out_present_pose(*this) : fading.clear();
    clip = std::move(next);
    source = options.source;
    seconds = 0;
    speed = options.speed;
    loop = options.loop;
    fade_seconds = options.fade_seconds;
    faded_seconds = 0;
}

bool ModelAnimator::finished(const Handle<Model>& model) const noexcept {
    const Handle<Model>& owner = source.empty() ? model : source;
    if (!owner.ready()) return owner.failed();
    const ModelClip* const playing = detail::clip_named(owner->rig.get(), clip);
    if (playing == nullptr) return true;
    return !loop && (speed < 0 ? seconds <= 0 : seconds >= playing->seconds);
}

ModelPose ModelAnimator::pose(const ModelRig& rig) const {
    return detail::Poser{}.pose(rig, *this, 1);
}

}  // namespace kitloft
