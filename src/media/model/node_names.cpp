#include "media/model/node_names.hpp"

#include <functional>
#include <utility>

namespace kitloft::detail {

NodeNames::NodeNames(std::span<const RigNode> nodes) : nodes_(nodes), lineages_(nodes.size()) {
    for (const bool joints : {true, false}) {
        for (int i = 0; i < std::ssize(nodes); ++i) {
            if (nodes[i].in_skin == joints && !nodes[i].name.empty()) by_name_.try_emplace(nodes[i].name, i);
        }
    }
    std::vector<std::size_t> hashes;
    hashes.reserve(nodes.size());
    std::map<std::pair<int, std::size_t>, std::uint32_t> counts;
    for (int i = 0; i < std::ssize(nodes); ++i) {
        hashes.push_back(std::hash<std::string_view>{}(nodes[i].name));
        const int named = find(nodes[i].name);
        if (named < 0) continue;
        const std::size_t parent_hash = nodes[i].parent < 0 ? 0 : hashes[nodes[i].parent];
        lineages_[i] = {parent_hash, counts[{named, parent_hash}]++};
        if (named != i) duplicates_.try_emplace({named, parent_hash, lineages_[i].ordinal}, i);
    }
}

int NodeNames::find(std::string_view name) const noexcept {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : -1;
}

int NodeNames::match(const NodeNames& source, std::uint32_t source_node) const noexcept {
    if (&source == this) return static_cast<int>(source_node);
    const std::string_view name = source.nodes_[source_node].name;
    const Lineage& lineage = source.lineages_[source_node];
    const int named = find(name);
    if (named < 0 || lineages_[named] == lineage) return named;
    const auto duplicate = duplicates_.find({named, lineage.parent_hash, lineage.ordinal});
    if (duplicate != duplicates_.end()) return duplicate->second;
    // The hierarchies differ, so the name alone decides, and a mesh that is named after its bone must not move that.
    return std::cmp_equal(source.find(name), source_node) ? named : -1;
}

}  // namespace kitloft::detail
