#include "scene/painting/name_checker.hpp"

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/animation.hpp>

#include "media/model/rig_access.hpp"
#include "media/model/rig_index.hpp"
#include "scene/models/poser.hpp"
#include "scene/models/stepping.hpp"

namespace kitloft::detail {

template <class Things>
void NameChecker::warn(std::string_view path, const char* kind, const std::string& name, const Things& present) {
    std::string message =
        std::string{path} + ": there is no " + kind + (name.empty() ? "" : " \"" + name + '"') + ". It has:";
    if (!warned_.insert(message).second) return;
    for (const auto& thing : present) {
        if (!thing.name.empty()) message += " \"" + thing.name + '"';
    }
    log_.write(LogLevel::warning, message.ends_with(':') ? message + " none" : message);
}

void NameChecker::check_clip(const ModelAnimator& animator, const ModelInstance& instance) {
    const Handle<Model>& owner = animator.source.empty() ? instance.model : animator.source;
    if (!owner.ready()) return;
    const ModelClip* const clip = clip_named(owner->rig.get(), animator.clip);
    if (clip == nullptr) {
        warn(owner.path(), "clip", animator.clip, clips_of(*owner));
        return;
    }
    if (owner == instance.model || !instance.model.ready() || clip->channels.empty()) return;
    const ModelRig* const rig = instance.model->rig.get();
    if (rig != nullptr && moves_any_node(*rig, *owner->rig, *clip)) return;
    const std::string cause = rig != nullptr
                                  ? "no node has a name that the clip uses, such as \"" +
                                        owner->rig->data().nodes[clip->channels.front().node].name +
                                        "\". Export both with the same joint names."
                                  : "the model has no rig. Load a whole glTF file that has a skin or an animation.";
    const auto [message, is_new] = warned_.insert(std::string{instance.model.path()} + ": the clip \"" + clip->name +
                                                  "\" of " + std::string{owner.path()} + " moves nothing: " + cause);
    if (is_new) log_.write(LogLevel::warning, *message);
}

void NameChecker::check(const World& world) {
    world.query<const Animation>().with<Sprite>().each([this](const Animation& animation) {
        const SpriteSheet* sheet = animation.sheet.get();
        if (sheet == nullptr || animation.tag.empty() || sheet->find_tag(animation.tag) != nullptr) return;
        warn(animation.sheet.path(), "tag", animation.tag, sheet->tags);
    });
    world.each(
        [this](const ModelAnimator& animator, const ModelInstance& instance) { check_clip(animator, instance); });
    world.each([&](Entity entity, const JointAttachment& attachment) {
        const auto* holder = world.find<ModelInstance>(world.parent(entity));
        const Model* model = holder != nullptr ? holder->model.get() : nullptr;
        if (model == nullptr || attachment_node(*model, attachment.joint) >= 0) return;
        const std::string_view path = holder->model.path();
        model->rig ? warn(path, "joint", attachment.joint, model->rig->data().nodes)
                   : warn(path, "joint", attachment.joint, model->nodes);
    });
}

}  // namespace kitloft::detail
