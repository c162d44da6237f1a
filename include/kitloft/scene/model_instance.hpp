#pragma once

#include <kitloft/assets/handle.hpp>
#include <kitloft/draw/effect.hpp>
#include <kitloft/media/model.hpp>
#include <kitloft/scene/transform3d.hpp>

namespace kitloft {

/// A model at the entity's `Transform3d`. However many entities show one model, it is parsed and uploaded once, and
/// the instances that pass frustum culling take one draw call for each material and effect. A model that is loading is
/// not drawn; one that failed is drawn as the `Assets`' fallback, or else as a chequered cube.
struct ModelInstance {
    using required = Requires<Transform3d>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<Model> model{};
    Color tint{};
    bool visible = true;
    Effect effect{};  ///< Your own shader, if any.
    bool casts_shadow = true;
};

template <>
inline constexpr bool detail::logs_writes<ModelInstance> = true;

}  // namespace kitloft
