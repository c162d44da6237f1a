#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/draw/renderer.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/save/schema.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft {

class Schedule;

/// What an `Inspector` looks at. Any of it may be left out. What it points to must last until the next `watch`.
struct Inspected {
    World* world = nullptr;
    Assets* assets = nullptr;
    const Schedule* schedule = nullptr;
    std::vector<const World*> other_worlds{};  ///< Also searched for the holders of assets.

    /// As last given to `Painter::paint`. With a canvas, a click in the picture selects what it shows.
    std::optional<Canvas> canvas{};
    float fraction = 1;
    /// The game's last frame, for the count of draw calls.
    std::function<RenderStats()> render_stats{};
    /// The `ImTextureID` under which your ImGui back end can draw a ready image in this frame, or 0. Where there is
    /// none, a thumbnail is a coarse mosaic of the pixels.
    std::function<std::uint64_t(const Handle<Image>&)> texture_of{};

    /// Unless empty, the world cannot be edited or rewound, and this is shown as the reason.
    std::string read_only_reason{};
    /// Called after each edit or rewind, with what was done: "a field was edited".
    std::function<void(std::string_view)> changed{};
};

struct RewindOptions {
    double seconds = 10;  ///< Of game time. 0 turns rewinding off, and with it all copying.
    /// The snapshots' `size_bytes` together stay within this. If one for each step would not, they are spaced further
    /// apart, so about this much at most is copied in `seconds`. A world of over half of it cannot be rewound.
    std::size_t cap_bytes = std::size_t{128} << 20U;
};

/// Later releases may add panels.
enum class InspectorPanel {
    entities,    ///< The searchable tree.
    components,  ///< Of the selected entity or, with none, the described resources.
    assets,      ///< The table, the selected asset's holders, and memory against the budget.
    timing,      ///< Time per system, and draw calls.
    playback,    ///< Pause, step and rewind.
    picture,     ///< Invisible: takes clicks and outlines the selection, over a region that shows the whole canvas.
};

/// Dear ImGui panels on a running game. An `App` that links `kitloft::inspector` has one; in a loop of your own, call
/// `watch`, then `take_step` and `stepped` around each step, and `draw` in each ImGui frame.
///
/// Use it on the thread that owns the assets, outside the world's loops. Its snapshots hold the assets that the world
/// held in the last seconds. One that was moved from can only be assigned to or destroyed.
class Inspector {
public:
    Inspector();
    Inspector(Inspector&& other) noexcept;
    Inspector& operator=(Inspector&& other) noexcept;
    ~Inspector();

    /// Gives it the game's own components. It starts with Kitloft's, and lists any others by their type's name.
    void describe(const Schema& schema);
    /// Cheap enough for every frame. Another world, told by its address, drops the snapshots and the selection.
    void watch(Inspected inspected);
    /// Drops the snapshots taken so far.
    void set_rewind(const RewindOptions& options);

    /// Between `ImGui::NewFrame` and `ImGui::Render`: every panel, in windows of its own. Nothing, while it is closed.
    void draw();
    /// One panel, open or not, in the rest of the ImGui window that you have begun.
    void draw(InspectorPanel panel);

    /// Whether to run a step that is due: always, unless paused, and then once for each click on Step.
    [[nodiscard]] bool take_step() noexcept;
    /// After each step, open or not. This is when snapshots are taken.
    void stepped(double step_seconds);
    /// The steps that led to the world as it stands, since it was first watched. Rewinding lowers it.
    [[nodiscard]] std::uint64_t steps() const noexcept;

    /// It starts open, except in an `App`.
    [[nodiscard]] bool is_open() const noexcept;
    void set_open(bool open) noexcept;
    [[nodiscard]] bool paused() const noexcept;
    void set_paused(bool paused) noexcept;
    /// It may have been despawned since.
    [[nodiscard]] Entity selected() const noexcept;
    /// Also scrolls the tree to it.
    void select(Entity entity) noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
