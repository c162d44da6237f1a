#pragma once

#include <cstddef>
#include <span>
#include <unordered_set>
#include <vector>

#include <kitloft/assets/handle.hpp>

namespace kitloft {

struct LoadProgress {
    std::size_t total = 0;
    std::size_t ready = 0;
    std::size_t failed = 0;

    /// Whether every asset is ready or failed.
    [[nodiscard]] bool done() const noexcept { return ready + failed == total; }
    /// The fraction that is ready or failed, from 0 to 1. It is 1 for an empty group.
    [[nodiscard]] float fraction() const noexcept {
        return done() ? 1.0F : static_cast<float>(ready + failed) / static_cast<float>(total);
    }
};

/// A copyable set of handles of any types, to keep the assets of a level or a screen loaded.
class AssetGroup {
public:
    /// Returns the handle, so that `hero = group.add(assets.load<Image>("hero.png"))` works.
    /// Adding an empty handle, or an asset that is there already, does nothing.
    template <class T>
    Handle<T> add(Handle<T> handle) {
        add(AnyHandle{handle});
        return handle;
    }
    void add(AnyHandle handle);
    void add(const AssetGroup& other);
    /// Drops the group's handle to the asset, and returns false if it had none. The others keep their order, so its
    /// cost is linear in the group's size.
    bool remove(const AnyHandle& handle);
    void clear() noexcept;

    /// Its cost is linear in the group's size.
    [[nodiscard]] LoadProgress progress() const noexcept;
    /// In the order added.
    [[nodiscard]] std::span<const AnyHandle> handles() const noexcept { return handles_; }

private:
    std::vector<AnyHandle> handles_;
    std::unordered_set<const void*> members_;
};

}  // namespace kitloft
