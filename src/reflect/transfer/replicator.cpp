#include <memory>
#include <utility>

#include <kitloft/reflect/deltas.hpp>

#include "ecs/world_access.hpp"
#include "reflect/out_of_memory.hpp"
#include "reflect/transfer/capture_world.hpp"
#include "reflect/transfer/read_delta.hpp"
#include "reflect/transfer/untrusted_input.hpp"

namespace kitloft {

std::size_t Capture::size() const noexcept {
    return state_ ? state_->entities.size() : 0;
}

bool operator==(const Capture& a, const Capture& b) noexcept {
    if (a.size() == 0 || b.size() == 0) return a.size() == b.size();
    const detail::CapturedState& first = *a.state_;
    const detail::CapturedState& second = *b.state_;
    return first.totals.hash == second.totals.hash && first.schema->fingerprint == second.schema->fingerprint &&
           first.entities == second.entities && first.families == second.families &&
           first.relations == second.relations;
}

struct Replicator::State {
    std::shared_ptr<detail::CapturedState> current;
    /// Whether a `Capture` has been given `current`. Its use count would not do, since another thread may hold that.
    bool shared = false;
    detail::NetworkIds ids;
    detail::ArchetypeEstimate archetypes;

    void change_world(World& world, detail::DecodedDelta& delta) {
        for (const std::uint64_t id : delta.spawned) {
            // In the world that was captured, an entity that a filter left out for a while is still there.
            if (!world.alive(ids.entity(id))) ids.pair(id, world.spawn());
        }
        apply_edit(world, delta.edit, [&](Entity placeholder) {
            const std::uint64_t reference = detail::reference_in(placeholder);
            const std::uint64_t id = detail::referenced_id(reference);
            // Only a damaged delta calls a member an outsider, and links to one have not been checked for cycles.
            if (detail::is_outsider(reference) && current->entities.contains(id)) return Entity{};
            const Entity entity = ids.entity(id);
            return world.alive(entity) ? entity : Entity{};
        });
        for (const std::uint64_t id : delta.changes.despawned) ids.forget(id);
    }
};

Replicator::Replicator(const Schema& schema) : state_(std::make_unique<State>()) {
    state_->current = std::make_shared<detail::CapturedState>();
    state_->current->schema = std::make_shared<const detail::DeltaSchema>(schema);
}

Replicator::Replicator(Replicator&& other) noexcept = default;
Replicator& Replicator::operator=(Replicator&& other) noexcept = default;
Replicator::~Replicator() = default;

Result<Capture> Replicator::capture(const World& world, const CaptureOptions& options) {
    if (world.in_loop()) detail::expect_no_loop(world, "Replicator::capture");
    state_->current->schema->expect_unchanged("capture");
    return detail::unless_out_of_memory([&]() -> Result<Capture> {
        auto captured = std::make_shared<detail::CapturedState>();
        captured->schema = state_->current->schema;
        const Result<void> filled = capture_world(world, options, state_->ids, *captured);
        if (!filled) return filled.error();
        state_->current = std::move(captured);
        return state();
    });
}

Result<void> Replicator::apply(World& world, Assets& assets, std::string_view delta, const ApplyDeltaOptions& options,
                               std::source_location where) {
    detail::expect_no_loop(world, "Replicator::apply");
    std::shared_ptr<detail::CapturedState>& current = state_->current;
    current->schema->expect_unchanged("apply");
    detail::DecodedDelta decoded;
    const Result<void> read = detail::unless_out_of_memory([&] {
        Result<void> result =
            read_delta(delta, *current, state_->archetypes, {.assets = &assets, .where = where}, options, decoded);
        if (result && state_->shared) current = std::make_shared<detail::CapturedState>(*current);
        return result;
    });
    if (!read) return detail::printable_error(read.error(), "delta");
    state_->shared = false;
    decoded.changes.move_into(*current, decoded.totals);
    state_->archetypes.take(decoded.archetypes);
    state_->change_world(world, decoded);
    return {};
}

Capture Replicator::state() const noexcept {
    state_->shared = true;
    Capture capture;
    capture.state_ = state_->current;
    return capture;
}

NetworkId Replicator::network_id(Entity entity) const noexcept {
    return NetworkId{state_->ids.id_of(entity)};
}

Entity Replicator::entity(NetworkId id) const noexcept {
    return state_->ids.entity(static_cast<std::uint64_t>(id));
}

}  // namespace kitloft
