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
#include <kitloft/scene/painter.hpp>

namespace kitloft {

class Schedule;

/// A world that the user can switch to.
struct WorldChoice {
    const World* world = nullptr;
    std::string name{};
};

/// What an `Inspector` shows. Every member is optional. What the pointers refer to must stay alive until the next
/// `watch`.
struct Inspected {
    World* world = nullptr;
    Assets* assets = nullptr;
    const Schedule* schedule = nullptr;
    std::vector<const World*> other_worlds{};  ///< Also searched for the holders of assets.

    /// The canvas and interpolation fraction last passed to `Painter::paint`. With a canvas, clicking the game's
    /// picture selects the entity there (picking).
    std::optional<Canvas> canvas{};
    float fraction = 1;
    /// Returns the statistics of the game's last frame, such as its draw calls.
    std::function<RenderStats()> render_stats{};
    /// Returns the `ImTextureID` of a GPU texture with which your ImGui back end can draw a ready image in this frame,
    /// or 0. Without one, a thumbnail is a coarse mosaic of the pixels.
    std::function<std::uint64_t(const Handle<Image>&)> texture_of{};

    /// Unless empty, the world cannot be edited or rewound, and this is shown as the reason.
    std::string read_only_reason{};
    /// Called after each edit or rewind, with a description such as "a field was edited".
    std::function<void(std::string_view)> changed{};

    /// If there are several, `world` among them, the entities panel offers them. Each keeps its snapshots and selection
    /// for as long as it is listed.
    std::vector<WorldChoice> choices{};
    /// Called with the index of the choice that the user clicked. Pass that world to a later `watch`.
    std::function<void(std::size_t)> chosen{};

    std::optional<PaintStats> paint_stats{};  ///< Of the last time that `world` was painted.
};

struct RewindOptions {
    double seconds = 10;  ///< How much game time to keep. 0 turns rewinding off, and no snapshots are taken.
    /// Limits the memory of all snapshots together. With glibc's allocator or AddressSanitizer, that includes what
    /// components allocate themselves, as a vector does. If a snapshot for each step would not fit, they are taken less
    /// often, so about this much at most is copied in `seconds`. A world whose snapshot takes over half of it cannot be
    /// rewound.
    std::size_t cap_bytes = std::size_t{128} << 20U;
};

/// Later releases may add panels.
enum class InspectorPanel {
    entities,    ///< The searchable tree.
    components,  ///< The selected entity's components or, with no selection, the described resources.
    assets,      ///< The table, the selected asset's holders, and memory against the budget.
    timing,      ///< Time per system, and draw calls.
    playback,    ///< Pause, step and rewind.
    picture,     ///< Invisible: takes clicks and outlines the selection, over a region that shows the whole canvas.
    regions,     ///< The map of a streamed world's regions, with their state and memory.
};

/// Dear ImGui debug panels for a running game. An `App` that links `kitloft::inspector` has one. In your own game loop,
/// call `watch`, then `take_step` before and `stepped` after each step, and `draw` in each ImGui frame.
///
/// Use it on the thread that owns the assets, outside the world's loops. Its snapshots hold the assets that the world
/// held in the last seconds. A moved-from inspector can only be assigned to or destroyed.
class Inspector {
public:
    Inspector();
    Inspector(Inspector&& other) noexcept;
    Inspector& operator=(Inspector&& other) noexcept;
    ~Inspector();

    /// Replaces its schema, which starts as `Schema{}`. Components that the schema lacks are listed by their type's
    /// name.
    void describe(const Schema& schema);
    /// Sets what it shows. Cheap enough to call every frame. Changing to a world with another address drops the
    /// snapshots and the selection, unless the earlier world is among `Inspected::choices`.
    void watch(Inspected inspected);
    /// Sets the options for rewinding, and drops the snapshots taken so far.
    void set_rewind(const RewindOptions& options);

    /// Draws every panel in its own windows, or nothing while closed. Call it between `ImGui::NewFrame` and
    /// `ImGui::Render`.
    void draw();
    /// Draws one panel in the rest of your current ImGui window, even while the inspector is closed.
    void draw(InspectorPanel panel);

    /// Returns whether to run a step that is due: true unless paused, and while paused once for each click on Step.
    [[nodiscard]] bool take_step() noexcept;
    /// Call it after each step, even while the inspector is closed. It takes the snapshots for rewinding.
    void stepped(double step_seconds);
    /// The same, after a step of a world that need not be the one shown. It must be that one or among
    /// `Inspected::choices`; any other is ignored.
    void stepped(const World& world, double step_seconds);
    /// The number of steps that led to the world's current state, since it was first watched. Rewinding lowers it.
    [[nodiscard]] std::uint64_t steps() const noexcept;

    /// It starts open, except in an `App`.
    [[nodiscard]] bool is_open() const noexcept;
    void set_open(bool open) noexcept;
    [[nodiscard]] bool paused() const noexcept;
    void set_paused(bool paused) noexcept;
    /// The selected entity, or `Entity{}`. It may have been despawned since.
    [[nodiscard]] Entity selected() const noexcept;
    /// Selects an entity and scrolls the tree to it.
    void select(Entity entity) noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
