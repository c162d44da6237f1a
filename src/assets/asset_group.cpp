#include <kitloft/assets/asset_group.hpp>

namespace kitloft {

void AssetGroup::add(AnyHandle handle) {
    if (!handle.empty()) handles_.push_back(std::move(handle));
}

void AssetGroup::add(const AssetGroup& other) {
    if (&other != this) handles_.insert(handles_.end(), other.handles_.begin(), other.handles_.end());
}

LoadProgress AssetGroup::progress() const noexcept {
    LoadProgress progress{.total = handles_.size()};
    for (const AnyHandle& handle : handles_) {
        if (handle.ready()) {
            ++progress.ready;
        } else if (handle.failed()) {
            ++progress.failed;
        }
    }
    return progress;
}

}  // namespace kitloft
