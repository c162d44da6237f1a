#pragma once

#include <utility>
#include <vector>

#include <kitloft/scene/camera3d.hpp>
#include <kitloft/scene/model_instance.hpp>

#include "draw/frustum.hpp"
#include "draw/recording.hpp"
#include "scene/models/poser.hpp"
#include "scene/painting/paint_job.hpp"

namespace kitloft::detail {

/// Draws a world's models through its 3D cameras. It holds only memory to reuse.
class ModelDrawer {
public:
    void draw(const PaintJob& job, const Canvas& canvas);

private:
    /// The instances of one model and effect.
    struct Batch {
        const ModelInstance* first = nullptr;
        std::uint64_t place = 0;  ///< Of its model's first instance, in view or not.
        std::vector<ModelCopy> copies;
        std::vector<std::pair<ModelCopy, const ModelAnimator*>> animated;
    };

    /// Whether the box, or its shadow, may be in view.
    [[nodiscard]] bool may_show(const Box3& box) const noexcept;
    /// Lists what is awake, and the scenery that may show, in visiting order.
    void find_rows(const PaintJob& job);
    /// Moves the batch's last copy to its animated ones, or drops it if no pose of it can show.
    void animate_last(Batch& batch, const ModelAnimator& animator);
    Batch& batch_for(const ModelInstance& instance);
    /// Sorts the instances of `rows_` into `batches_`.
    void gather(const PaintJob& job, bool any_asleep);
    void submit(const PaintJob& job);

    std::vector<Entity> cameras_;
    glm::vec3 origin_{0};          ///< The camera's `local_origin`, from which frusta and copies are measured.
    std::vector<Frustum> frusta_;  ///< The camera's, and the sun's if there are shadows.
    Poser poser_;
    std::vector<Rows> found_;
    std::vector<Rows> rows_;
    PointerIndex batch_index_;
    std::vector<Batch> batches_;  ///< Those from `batch_count_` on are the last camera's.
    std::size_t batch_count_ = 0;
};

}  // namespace kitloft::detail
