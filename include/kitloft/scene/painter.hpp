#pragma once

#include <chrono>
#include <cstddef>
#include <memory>

#include <kitloft/core/log.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft {

class World;

/// Of the last `Painter::paint`.
struct PaintStats {
    std::chrono::nanoseconds paint_time{};
    std::size_t sprites = 0;   ///< Those in view, once for each camera that sees them.
    std::size_t examined = 0;  ///< Sprites and model instances that were looked at, in view or not, by each camera.
    std::size_t scenery = 0;   ///< Entities that nothing has written to for a while, which cost nothing out of view.
};

/// Turns a `World` into drawing commands: for each camera, what it can see, from back to front, with 2D over 3D.
/// Keep one across frames, so that it reuses its buffers. It can paint any number of worlds.
class Painter {
public:
    explicit Painter(Log log = {});
    Painter(Painter&& other) noexcept;
    Painter& operator=(Painter&& other) noexcept;
    ~Painter();

    /// Calls `update_transforms`, then appends drawing commands to `list`. Afterwards `list` has its earlier view and
    /// no effect set. Only the viewports of cameras with a background are cleared.
    /// `fraction` interpolates between the start of the last fixed step (0) and its end (1).
    ///
    /// It changes nothing that is saved. A large world is painted on the threads of the last `Schedule` with workers to
    /// run it, with the same result.
    void paint(World& world, DrawList& list, const Canvas& canvas, float fraction = 1);

    [[nodiscard]] PaintStats stats() const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
