#pragma once

#include <string_view>

#include <kitloft/ecs/world.hpp>
#include <kitloft/media/model.hpp>

namespace kitloft::detail {

/// Advances each `ModelAnimator`, and then puts each `JointAttachment` on its joint.
void step_models(World& world, float step_seconds);

/// The node that a `JointAttachment` of that name rides on: of the model's rig if it has one. -1 if there is none.
[[nodiscard]] int attachment_node(const Model& model, std::string_view name) noexcept;

}  // namespace kitloft::detail
