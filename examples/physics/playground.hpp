#pragma once

#include <kitloft/app.hpp>

#include "physics.hpp"

namespace physics {

/// A pile of crates on a platform, and a ball that rolls down a ramp into it.
class Playground : public kitloft::Screen {
public:
    explicit Playground(kitloft::App& app) : Screen(app) {}

    [[nodiscard]] Physics& physics() { return physics_; }

private:
    kitloft::Result<void> start() override;
    void step() override;
    void draw(kitloft::DrawList& list) override;

    Physics physics_{world()};
};

[[nodiscard]] kitloft::AppOptions options();
void set_up(kitloft::App& app);

}  // namespace physics
