#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/detail/watch.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/media/model.hpp>

namespace kitloft::detail {

inline std::array<int, 2> shape_of(const Image& image) noexcept {
    return {image.width, image.height};
}

inline std::array<std::uint32_t, 6> shape_of(const Model& model) noexcept {
    const auto& [low, high] = model.bounds;
    return std::bit_cast<std::array<std::uint32_t, 6>>(std::array{low.x, low.y, low.z, high.x, high.y, high.z});
}

/// Notices when an image or a model changes its size or is destroyed. It holds no handle, so it keeps none alive.
template <class Asset>
class ShapeWatch {
public:
    /// Returns the number of the watch on a ready asset, which is never 0. Call `take_changed` first if any asset may
    /// have been destroyed, since another may have its address.
    std::uint32_t watch(const Handle<Asset>& handle) {
        const Asset* const asset = handle.get();
        const auto [found, is_new] = numbers_.try_emplace(asset);
        if (!is_new) return found->second;
        if (free_numbers_.empty()) free_numbers_.push_back(++last_number_);
        found->second = free_numbers_.back();
        free_numbers_.pop_back();
        watches_.push_back({watch_asset(handle), asset, shape_of(*asset), found->second});
        return found->second;
    }

    /// Returns 0 if it is not watched.
    [[nodiscard]] std::uint32_t find(const Asset* asset) const noexcept {
        const auto found = numbers_.find(asset);
        return found != numbers_.end() ? found->second : 0;
    }

    /// Ends the watches whose assets have changed. Returns a flag for each number, or nothing if none has.
    std::vector<bool> take_changed() {
        std::vector<bool> changed;
        std::erase_if(watches_, [&](const Watch& watch) {
            if (!watch.lifetime.expired() && shape_of(*watch.asset) == watch.shape) return false;
            changed.resize(std::size_t{last_number_} + 1);
            changed[watch.number] = true;
            free_numbers_.push_back(watch.number);
            numbers_.erase(watch.asset);
            return true;
        });
        return changed;
    }

private:
    struct Watch {
        std::weak_ptr<const void> lifetime;
        const Asset* asset;
        decltype(shape_of(std::declval<const Asset&>())) shape;
        std::uint32_t number;
    };

    std::vector<Watch> watches_;
    std::unordered_map<const Asset*, std::uint32_t> numbers_;
    std::vector<std::uint32_t> free_numbers_;
    std::uint32_t last_number_ = 0;
};

}  // namespace kitloft::detail
