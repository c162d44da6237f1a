#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_map>

#include <kitloft/ecs/world.hpp>

namespace kitloft::detail {

/// Pairs the entities of one world with network ids. An id is never issued twice, so old deltas keep their meaning.
class NetworkIds {
public:
    /// 0 if it has none.
    [[nodiscard]] std::uint64_t id_of(Entity entity) const noexcept {
        const auto found = ids_.find(entity);
        return found != ids_.end() ? found->second : 0;
    }

    [[nodiscard]] Entity entity(std::uint64_t id) const noexcept {
        const auto found = entities_.find(id);
        return found != entities_.end() ? found->second : Entity{};
    }

    std::uint64_t find_or_issue(Entity entity) {
        if (const std::uint64_t id = id_of(entity); id != 0) return id;
        pair(last_id_ + 1, entity);
        return last_id_;
    }

    /// Ends any pair that either is in.
    void pair(std::uint64_t id, Entity entity) {
        forget(id);
        forget(id_of(entity));
        entities_.emplace(id, entity);
        ids_.emplace(entity, id);
        last_id_ = std::max(last_id_, id);
    }

    void forget(std::uint64_t id) {
        ids_.erase(entity(id));
        entities_.erase(id);
    }

    void forget_dead(const World& world) {
        std::erase_if(ids_, [&](const auto& pair) { return !world.alive(pair.first) && entities_.erase(pair.second); });
    }

private:
    std::map<std::uint64_t, Entity> entities_;  ///< Not hashed, since a delta chooses the keys.
    std::unordered_map<Entity, std::uint64_t> ids_;
    std::uint64_t last_id_ = 0;
};

}  // namespace kitloft::detail
