#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kitloft/media/model_pose.hpp>
#include <kitloft/scene/model_instance.hpp>

namespace kitloft {

/// For `ModelAnimator::play`.
struct ClipOptions {
    float fade_seconds = 0.2F;  ///< Of the cross-fade from the pose before, in game time; 0 cuts.
    float speed = 1;
    bool loop = true;
    Handle<Model> source{};  ///< As `ModelAnimator::source`.
};

/// A clip that goes on playing while it fades out.
struct FadingClip {
    std::string clip{};
    Handle<Model> source{};
    double seconds = 0;
    float speed = 1;
    bool loop = true;
    float share = 1;  ///< Its weight among those that are fading out, whose shares sum to 1.
};

/// Plays clips on the entity's `ModelInstance`. `end_step` advances it whether or not any file has loaded, so the pose
/// depends only on game time.
struct ModelAnimator {
    using required = Requires<ModelInstance>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    /// The clip's name; empty for the first. If there is no such clip, the pose is the rest pose, and the `Painter`
    /// warns once.
    std::string clip{};
    /// The model that has the clip, if not the entity's own. Its nodes are matched by name.
    Handle<Model> source{};
    double seconds = 0;  ///< Since the clip started, times its speed. It runs on past the clip's end.
    float speed = 1;     ///< A multiplier; 0 pauses, and a negative one plays backwards.
    bool loop = true;    ///< Otherwise the clip holds its first or last pose.

    // The cross-fade that `play` starts.
    std::vector<FadingClip> fading{};
    float fade_seconds = 0;
    float faded_seconds = 0;

    float last_step_seconds = 0;  ///< `end_step` sets it, so that painting can pose between steps.

    /// Cross-fades to the start of a clip. If that is playing already it only takes the speed and looping, so it can be
    /// called every step. A fade that it interrupts goes on from where it was, with up to four clips fading out.
    /// To play a clip once backwards, set `seconds` to its `ModelClip::seconds` when it starts.
    void play(std::string_view name, const ClipOptions& options = {});
    /// As `play`, but always from the clip's start. Call it once, when the action begins.
    void restart(std::string_view name, const ClipOptions& options = {});

    /// Whether a clip that does not loop has reached its end, or its start if it plays backwards. `model` is the
    /// entity's. False while the clip's file loads; true if that has failed or has no such clip, so that nothing waits
    /// for ever.
    [[nodiscard]] bool finished(const Handle<Model>& model) const noexcept;
    /// Returns the pose of the entity's rig as of the last step. Each call samples the clips and allocates the pose.
    [[nodiscard]] ModelPose pose(const ModelRig& rig) const;
};

/// Makes an entity ride on a joint, or any other node, of its parent's model: a sword in a hand. `end_step` overwrites
/// the entity's `Transform3d` with the node's, scale included, times `offset`. Until the model has loaded, or if it has
/// no such node, that is `offset` alone.
struct JointAttachment {
    using required = Requires<Transform3d>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::string joint{};  ///< The node's name.
    NodePose offset{};    ///< In the node's coordinates.
};

}  // namespace kitloft
