#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <raylib.h>

namespace kitloft::raylib {

/// Every animation of a glTF, GLB, IQM or M3D file. For just one, load `"file#name"` as a `ModelAnimation`.
/// Copies share the animations, and the last unloads them.
class Animations {
public:
    /// Takes ownership of what `LoadModelAnimations` returned.
    Animations(::ModelAnimation* clips, int count)
        : clips_(clips, [count](::ModelAnimation* all) { UnloadModelAnimations(all, count); }),
          count_(static_cast<std::size_t>(count)) {}

    /// In the file's order. Call it again after a reload.
    [[nodiscard]] std::span<const ::ModelAnimation> clips() const noexcept {
        return {clips_.get(), clips_ ? count_ : 0};
    }

private:
    std::shared_ptr<::ModelAnimation> clips_;
    std::size_t count_;
};

}  // namespace kitloft::raylib
