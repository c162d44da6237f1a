#pragma once

// The ways in which a scene file lists the targets of one type of relation.

#include <string>
#include <vector>

#include <kitloft/core/result.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

struct ListedTarget {
    std::string id{};
    const Node* data = nullptr;  ///< Null if only the id is given. JSON's null removes the relation.
    int line = 0;
};

/// Reads a member of "relations": an id, a list of ids, or an object of each id's data. Null gives no targets.
[[nodiscard]] Result<std::vector<ListedTarget>> read_targets(const Node& member);

/// Returns the shortest spelling of an object that has each target's data.
[[nodiscard]] Node shorten_targets(Node targets);

}  // namespace kitloft::detail
