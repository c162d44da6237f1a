#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <kitloft/media/model_rig.hpp>

namespace kitloft::detail {

/// Finds a rig's nodes by name. Names need not be unique: an exporter may give a bone and its mesh the same one.
class NodeNames {
public:
    /// The nodes must stay where they are.
    explicit NodeNames(std::span<const RigNode> nodes);

    /// By the rule of `ModelRig::find_node`.
    [[nodiscard]] int find(std::string_view name) const noexcept;
    /// The node that stands for a node of another rig, or -1. Those that share a name are told apart by their parents'
    /// names, and then by their order.
    [[nodiscard]] int match(const NodeNames& source, std::uint32_t source_node) const noexcept;

    /// What tells a node from the others of its name.
    struct Lineage {
        std::size_t parent_hash = 0;  ///< Of the parent's name.
        std::uint32_t ordinal = 0;    ///< How many earlier nodes have the same name and hash.

        friend bool operator==(const Lineage&, const Lineage&) = default;
    };

private:
    std::span<const RigNode> nodes_;
    std::unordered_map<std::string_view, int> by_name_;
    std::vector<Lineage> lineages_;
    /// The nodes that `find` does not give, by the one that it gives for their name and by their lineage.
    std::map<std::tuple<int, std::size_t, std::uint32_t>, int> duplicates_;
};

}  // namespace kitloft::detail
