#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "collide/obstacles/tree.hpp"

namespace kitloft::detail::solids {

using Trees = std::span<const PlacedObstacleTree>;

[[nodiscard]] inline bool may_touch(Trees trees, const Extent& area) noexcept {
    for (const auto& [tree, offset] : trees) {
        if (tree->may_touch(area.moved(-Vec{offset}))) return true;
    }
    return false;
}

/// Finds parts in several trees. A move looks many times in one small area, whose parts it can have remembered.
class Vicinity {
public:
    explicit Vicinity(Trees trees) noexcept : trees_(trees) {}

    /// Returns false if there are no parts in the area.
    bool remember(const Extent& area) noexcept {
        each_in(area, [&](const ConvexPart& part, Vec offset) {
            if (count_ < found_.size()) found_[count_] = {&part, offset.x, offset.y};
            ++count_;
        });
        if (count_ <= found_.size()) remembered_ = area;
        return count_ > 0;
    }

    /// Calls `visit(part, offset)` for each part whose bounds touch the area.
    template <class Visit>
    void each_in(const Extent& area, const Visit& visit) const {
        each(area, {0, 0}, [&](const Extent& bounds) { return bounds.touches(area); }, visit);
    }

    /// Returns the earliest of `contact_with(part, start)` along a motion, where `start` is `from` as the part sees it.
    /// `half` is half the size of what moves.
    template <class ContactWith>
    [[nodiscard]] std::optional<Contact> earliest(Vec from, Vec half, Vec motion,
                                                  const ContactWith& contact_with) const {
        const Extent start = Extent::around(from, half);
        Extent swept = start.merged(start.moved(motion));
        const auto on_the_way = [&](const Extent& bounds) {
            if (!bounds.touches(swept)) return false;
            const Vec size = bounds.high - bounds.low + 2.0 * half;
            return std::abs(cross(bounds.low + bounds.high - 2.0 * from, motion)) <=
                   size.x * std::abs(motion.y) + size.y * std::abs(motion.x);
        };
        std::optional<Contact> first;
        each(Extent{swept}, motion, on_the_way, [&](const ConvexPart& part, Vec offset) {
            const std::optional<Contact> contact = contact_with(part, from - offset);
            if (!contact || (first && !comes_before(*contact, *first))) return;
            first = contact;
            swept = start.merged(start.moved(motion * std::min(first->deep_time, 1.0)));
        });
        return first;
    }

private:
    struct Found {
        const ConvexPart* part;
        double x;
        double y;
    };

    static bool comes_before(const Contact& a, const Contact& b) noexcept {
        return a.deep_time < b.deep_time || (a.deep_time == b.deep_time && a.normal.y < b.normal.y);
    }

    template <class Wanted, class Visit>
    void each(const Extent& area, Vec direction, const Wanted& wanted, const Visit& visit) const {
        if (remembered_ && remembered_->contains(area)) {
            for (const auto& [part, x, y] : std::span{found_.data(), count_}) {
                if (wanted(part->bounds.moved({x, y}))) visit(*part, Vec{x, y});
            }
            return;
        }
        for (const PlacedObstacleTree& placed : trees_) {
            const Vec offset{placed.offset};
            if (!placed.tree->may_touch(area.moved(-offset))) continue;
            placed.tree->each(
                direction, [&](const Extent& bounds) { return wanted(bounds.moved(offset)); },
                [&](const ConvexPart& part) { visit(part, offset); });
        }
    }

    Trees trees_;
    std::optional<Extent> remembered_;
    std::size_t count_ = 0;
    std::array<Found, 32> found_;
};

}  // namespace kitloft::detail::solids
