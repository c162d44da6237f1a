#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stream/context.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {

/// Writes the entities under a region's holder to a record, some at each call. This is `RegionPhase::recording`. Until
/// `finish`, it can be given up.
class RegionRecorder {
public:
    RegionRecorder(World& world, Entity holder);

    [[nodiscard]] std::size_t size() const noexcept { return members_.size(); }
    /// Returns whether it has written them all.
    [[nodiscard]] bool go_on(World& world, StreamContext& context, Allowance& allowance);

    enum class Keep {
        referenced_ids,
        all_ids,  ///< For a region that is about to wake again.
    };
    /// Gives the region its record and its placeholders, and starts `RegionPhase::clearing`.
    void finish(World& world, StreamContext& context, RecordStore& store, Keep keep) &&;

private:
    void drop_earlier_placeholders(RegionMemory& memory) const;
    void append_gone_keys(const RegionMemory& memory);

    Entity holder_;
    std::vector<Placeholder> members_;
    std::vector<EntityKey> present_keys_;  ///< Of those that are entities of the region's file.
    std::string lines_;
    std::size_t next_ = 0;
};

}  // namespace kitloft::detail
