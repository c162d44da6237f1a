#pragma once

#include <span>

#include <kitloft/media/model_rig.hpp>

namespace kitloft::detail {

/// Null while the model loads, or if it has none.
[[nodiscard]] inline const ModelRig* rig_of(const Handle<Model>& model) noexcept {
    return model.ready() ? model->rig.get() : nullptr;
}

/// None if it has no rig.
[[nodiscard]] inline std::span<const ModelClip> clips_of(const Model& model) noexcept {
    return model.rig ? model.rig->data().clips : std::span<const ModelClip>{};
}

}  // namespace kitloft::detail
