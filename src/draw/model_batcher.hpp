#pragma once

#include <optional>
#include <span>
#include <vector>

#include "draw/frustum.hpp"
#include "draw/model_cache.hpp"
#include "draw/recording.hpp"

namespace kitloft::detail::inline drawing {

/// Turns a list's scenes into instanced draw calls, uploading what they need. It keeps its memory between frames.
class ModelBatcher {
public:
    ModelBatcher(ModelCache& cache, RenderStats& stats) : cache_(cache), stats_(stats) {}

    void clear() noexcept;
    /// Adds the batches of a scene that is seen through `clip`, which is not empty.
    SceneStep add(const Recording& list, const RecordedScene& scene, glm::ivec2 target_size, const PixelBox& clip);

    [[nodiscard]] std::span<const DeviceInstance> instances() const noexcept { return instances_; }
    [[nodiscard]] std::span<const ModelBatch> batches() const noexcept { return batches_; }
    [[nodiscard]] std::span<const glm::vec4> poses() const noexcept { return poses_; }

private:
    /// An instance that is in view, or whose shadow may be.
    struct Candidate {
        const ModelCopy* instance;
        const PackedPose* pose;  ///< Null for the rest pose.
        float depth;
        std::uint32_t first_texel;  ///< Of its pose in `poses_`.
        std::uint8_t alpha;
        bool seen;
        bool casts;
    };

    /// The runs have one model and effect.
    void add_group(const Recording& list, std::span<const ModelRun> runs);
    /// Returns whether any run has a pose for the model as it is now.
    bool find_candidates(const Recording& list, std::span<const ModelRun> runs, const Model& model);
    void consider(const ModelCopy& instance, const ModelBounds& bounds, const PackedPose* pose);
    void gather_poses(const Recording& list, const ModelRig& rig);
    void add_batches();
    template <class Test>
    InstanceRange emit(Test wanted);

    ModelCache& cache_;
    RenderStats& stats_;
    Frustum in_view_{glm::mat4{1}};
    std::optional<Frustum> in_sun_;
    glm::vec4 to_depth_{0};
    std::vector<ModelRun> runs_;
    std::vector<Candidate> candidates_;
    PackedPose rest_;
    std::vector<glm::mat4> matrices_;
    std::vector<ModelBatch> parts_;
    std::vector<ModelBatch> casters_;
    std::vector<DeviceInstance> instances_;
    std::vector<ModelBatch> batches_;
    std::vector<glm::vec4> poses_;
};

}  // namespace kitloft::detail::inline drawing
