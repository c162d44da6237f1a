#include <algorithm>

#include "game.hpp"

namespace platformer {

void autopilot(App& app) {
    Input& input = app.input();
    World& world = app.world();
    const Round* round = world.find_resource<Round>();
    if (!round) {
        if (world.get_resource<Time>().steps == 60) input.simulate_tap("confirm");
        return;
    }
    if (!playable(world)) return;

    const Body& body = world.get<const Body>(round->player);
    const Rect box = box_of(world, round->player);
    const auto ground = [&](float x, float depth) { return overlaps_tiles(*round->map, {x, box.bottom(), 1, depth}); };
    const bool falling = body.velocity.y > 0;

    // Jump at walls, edges and beetles. Coming down, stop short of an edge, and aim for a beetle's back.
    bool jump = move_through(*round->map, box, {26, 0}).hit_right || !ground(box.right(), 24);
    float run = falling && ground(box.x, 96) && !ground(box.right() + 16, 96) ? 0 : 1;
    world.each([&](const Beetle&, const Hitbox& hitbox, const Transform& transform) {
        const Rect shell = hitbox.at(transform);
        jump = jump || overlaps(shell, {box.right(), box.y, 26, box.height});
        if (falling && overlaps(shell, {box.x - 8, box.y, 56, 64}))
            run = std::clamp((shell.x - box.x) / 12, -1.0F, 1.0F);
    });
    input.simulate_axis("run", run);
    input.simulate("jump", (body.on_ground ? jump : body.velocity.y < 0) ? 1 : 0);
}

}  // namespace platformer
