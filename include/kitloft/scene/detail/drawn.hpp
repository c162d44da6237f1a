#pragma once

#include <cstdint>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/detail/intrusive_ptr.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/media/image.hpp>

// These are separate from the public components, so that they are kept when one of those is replaced.

namespace kitloft {
class World;
}

namespace kitloft::detail {

/// Counts up as entities become drawable. It breaks ties in the drawing order, whatever happens to the storage.
struct DrawOrder {
    std::uint64_t number = 0;

    static void on_added(World& world, Entity entity, DrawOrder& order);
    static std::uint64_t number_in(const void* order) noexcept { return static_cast<const DrawOrder*>(order)->number; }
};
template <>
inline constexpr CloneOrder clone_order<DrawOrder> = &DrawOrder::number_in;

/// The resource from which a world's `DrawOrder`s take their numbers.
struct DrawCounter {
    std::uint64_t last = 0;
};

struct KeptCutout;

/// What a sprite last showed, which it goes on showing while its next picture loads. Saves leave it empty.
struct LastPicture {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<Image> image{};
    IntrusivePtr<KeptCutout> cutout{};
};

}  // namespace kitloft::detail
