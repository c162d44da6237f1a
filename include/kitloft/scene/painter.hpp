#pragma once

#include <memory>

#include <kitloft/core/log.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft {

class World;

/// Turns a `World` into drawing commands: for each camera, what it can see, from back to front, with 2D over 3D.
/// Keep one across frames, as it then stops allocating. It can paint any number of worlds.
class Painter {
public:
    explicit Painter(Log log = {});
    Painter(Painter&& other) noexcept;
    Painter& operator=(Painter&& other) noexcept;
    ~Painter();

    /// Adds to `list`, and leaves that with the view it had and no effect.
    /// It clears nothing but the viewports of cameras with a background.
    /// `fraction` is how far to show things from the start of the last step (0) to its end (1).
    void paint(World& world, DrawList& list, const Canvas& canvas, float fraction = 1);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
