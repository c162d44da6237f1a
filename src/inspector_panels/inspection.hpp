#pragma once

#include <cstdint>
#include <string_view>

#include <kitloft/ecs/world.hpp>
#include <kitloft/effects/step.hpp>
#include <kitloft/inspector_panels/inspector.hpp>

namespace kitloft::detail {

/// For a game that has not given its own.
[[nodiscard]] inline Schema own_schema() {
    Schema schema;
    describe_effects(schema);
    return schema;
}

/// What the panels share.
struct Inspection {
    Inspected target{};
    Schema schema = own_schema();
    Entity selected{};
    bool reveal_selected = false;  ///< The tree has yet to scroll to it.
    std::uint64_t changes = 0;     ///< When this rises, panels drop what they have cached.

    [[nodiscard]] bool read_only() const noexcept { return !target.read_only_reason.empty(); }

    void select(Entity entity) noexcept {
        selected = entity;
        reveal_selected = static_cast<bool>(entity);
    }

    void changed(std::string_view what) {
        ++changes;
        if (target.changed) target.changed(what);
    }
};

}  // namespace kitloft::detail
