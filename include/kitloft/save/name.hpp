#pragma once

#include <string>

#include <kitloft/ecs/traits.hpp>

namespace kitloft {

/// What people call an entity, in the inspector and in `who_holds`. It need not be unique.
struct EntityName {
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::string text{};
};

}  // namespace kitloft
