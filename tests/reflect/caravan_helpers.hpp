#pragma once

#include <span>
#include <string>
#include <vector>

#include "caravan.hpp"
#include "helpers.hpp"

namespace caravan {

using reflect_test::failure;

/// The entities with their values and links, each named by its position in the list, so that two worlds can be
/// compared. Any other entity counts as null. It is made without the code that writes copies and deltas.
[[nodiscard]] std::string dump_of(const World& world, const Schema& schema, std::span<const Entity> entities);

/// Disabled ones too.
[[nodiscard]] std::vector<Entity> all_entities(const World& world);

/// All of a world, with its ids and the next that it will issue, to show that nothing has changed.
[[nodiscard]] std::string exact_dump(const World& world, const Schema& schema);

/// A sender's world, and a receiver's whose ids differ from it.
struct Connection {
    Connection();

    /// Captures the sender's world, and returns the delta from the last capture.
    [[nodiscard]] std::string next_delta(const CaptureOptions& options = {});
    /// Applies `next_delta`, and returns its size.
    std::size_t send(const CaptureOptions& options = {});
    /// The receiver's entity for one of the sender's.
    [[nodiscard]] Entity there(Entity entity) const;
    /// Expects the receiver to have the entities that the last capture chose, and besides them only `own_entities`.
    void expect_equal(const CaptureOptions& options = {}, std::size_t own_entities = 1) const;

    Schema schema = caravan_schema();
    QuietAssets assets;
    World server;
    World client;
    Entity own;  ///< The receiver's own entity.
    Replicator sender{schema};
    Replicator receiver{schema};
    Capture sent;
};

}  // namespace caravan
