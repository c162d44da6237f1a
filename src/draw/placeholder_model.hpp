#pragma once

#include <kitloft/media/model.hpp>

namespace kitloft::detail::inline drawing {

/// A cube of side 1, whose one material is to be drawn with the placeholder picture.
[[nodiscard]] const Model& placeholder_model();

/// Null while it loads. For one that failed, its `Assets`' fallback, or else the placeholder.
[[nodiscard]] inline const Model* model_drawn_for(const Handle<Model>& handle) {
    if (!handle.failed()) return handle.get();
    const Model* const fallback = handle.get_or_fallback();
    return fallback != nullptr ? fallback : &placeholder_model();
}

}  // namespace kitloft::detail::inline drawing
