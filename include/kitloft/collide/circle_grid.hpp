#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <glm/ext/vector_float2.hpp>

namespace kitloft {

/// A uniform grid (spatial hash) for a crowd of circles of one size: keeps them apart, and finds those around a point.
/// Circles are named by their indices in the list given to `rebuild`. Keep one across steps, so that it reuses its
/// memory. The results depend only on that list, and are the same on every system. Any threads may call the `const`
/// members at once.
class CircleGrid {
public:
    CircleGrid() noexcept;
    CircleGrid(CircleGrid&& other) noexcept;
    CircleGrid& operator=(CircleGrid&& other) noexcept;
    ~CircleGrid();

    /// Replaces all circles, in linear time. They may be anywhere; one that is not finite is left out.
    /// `radius` must be finite and above 0.
    void rebuild(std::span<const glm::vec2> centers, float radius);

    /// Adjusts the motion that each circle wants to make in this step, so that they keep apart. A circle is slowed by
    /// those that it overlaps ahead, so that a crowd queues instead of collapsing, and is then pushed away from all
    /// that it overlaps, by at most its radius. `strength`, from 0 to 1, scales the push: more parts them sooner, but
    /// makes a crowd shake.
    ///
    /// `motions` must have one element for each centre. The cost is linear in their number however tightly they are
    /// packed: in a crush, each circle heeds a sample of at most 24 neighbours.
    void separate(std::span<glm::vec2> motions, float strength = 0.3F) const noexcept;

    /// Replaces the contents of `found` with the circles whose centres are within `distance` of `point`, in ascending
    /// order. To find those that touch another circle, pass the sum of the two radii.
    void query(glm::vec2 point, float distance, std::vector<std::uint32_t>& found) const;

    /// Returns the circle whose centre is nearest to `point` and within `distance`, or nothing. Of equals, the first.
    [[nodiscard]] std::optional<std::uint32_t> nearest(
        glm::vec2 point, float distance = std::numeric_limits<float>::infinity()) const noexcept;

private:
    class Cells;
    std::unique_ptr<Cells> cells_;
};

}  // namespace kitloft
