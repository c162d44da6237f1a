#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class Assets;
class Replicator;
class Schema;
class World;

namespace detail {
struct CapturedState;
}

/// Names an entity in captures and deltas, alike for the sender and every receiver. `NetworkId{}` is null.
enum class NetworkId : std::uint64_t {};

/// The described state of some entities at one moment: components, enabled flags, parents, child order and relations.
/// It never changes, holds no assets, is cheap to copy, and may be read by several threads. `Capture{}` has no
/// entities.
class Capture {
public:
    /// The number of entities.
    [[nodiscard]] std::size_t size() const noexcept;

    /// Whether a delta between the two would change nothing.
    friend bool operator==(const Capture& a, const Capture& b) noexcept;

private:
    friend Replicator;
    friend std::string encode_delta(const Capture& from, const Capture& to);

    std::shared_ptr<const detail::CapturedState> state_;
};

/// Returns the changes from one capture to another as compact bytes, for `Replicator::apply`. Either may be the
/// earlier, and from `Capture{}` the delta holds everything. Captures that were made with different schemas stop the
/// program.
[[nodiscard]] std::string encode_delta(const Capture& from, const Capture& to);

struct CaptureOptions {
    /// Chooses the entities; without it, all are captured. An entity that it stops choosing is despawned by the next
    /// delta. It is asked about disabled entities too, and must not change the world.
    std::function<bool(Entity)> filter{};
    /// Leaves out components and relations that are neither described nor skipped, instead of failing with the name of
    /// one.
    bool skip_undescribed = false;
};

struct ApplyDeltaOptions {
    /// A longer delta is refused without being read.
    std::uint64_t limit_bytes = std::uint64_t{64} << 20U;
    /// For all the entities that deltas have made and not despawned.
    std::size_t limit_entities = 1'000'000;
    /// For the values that one delta decodes to, again for the state that it leads to, and again for the tables of all
    /// the combinations of components that deltas have led to. It is an estimate, checked before the memory is taken.
    std::uint64_t limit_memory_bytes = std::uint64_t{512} << 20U;
};

/// Captures a world, or makes one follow deltas, and maps its entities to network ids. A sender calls `capture`, a
/// receiver calls `apply`, and an undo history calls both. Use it with one world, and with the deltas of one sender.
///
/// It is not thread-safe. After a move, it may only be assigned to or destroyed.
class Replicator {
public:
    /// The schema must be complete: describing another type or field afterwards stops the program at the next call.
    /// Both ends must describe the same components and relations, in any order.
    explicit Replicator(const Schema& schema);
    Replicator(Replicator&& other) noexcept;
    Replicator& operator=(Replicator&& other) noexcept;
    ~Replicator();

    /// Captures the world, and makes that the `state()`. A reference to a dead entity is captured as null.
    /// Takes time in proportion to the world. Must be called outside loops.
    [[nodiscard]] Result<Capture> capture(const World& world, const CaptureOptions& options = {});

    /// Makes the changes of a delta that starts from `state()`. The assets that fields name start loading.
    ///
    /// Observers run as for any despawn, remove, add, `set_parent` and `relate`; those of `on_add` see every new
    /// component. A changed field is written in place, which change filters see and `on_replace` does not.
    ///
    /// `delta` need not be trusted: on any failure the world and the replicator are untouched. One that starts from
    /// another state, as when it is repeated or out of order, is `ErrorCode::drift`. One from another schema or a newer
    /// Kitloft is `ErrorCode::unsupported`. Must be called outside loops.
    [[nodiscard]] Result<void> apply(World& world, Assets& assets, std::string_view delta,
                                     const ApplyDeltaOptions& options = {},
                                     std::source_location where = std::source_location::current());

    /// What the last `capture` or `apply` led to; at first, equal to `Capture{}`. After this call or `capture`, the
    /// next `apply` has to copy the state.
    [[nodiscard]] Capture state() const noexcept;

    /// Returns null for an entity that no capture has met and no delta has made.
    [[nodiscard]] NetworkId network_id(Entity entity) const noexcept;
    /// Returns this world's entity with that id, which the game may have despawned since, or `Entity{}`.
    [[nodiscard]] Entity entity(NetworkId id) const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
