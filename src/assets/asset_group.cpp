#include <algorithm>
#include <utility>

#include <kitloft/assets/asset_group.hpp>

#include "assets/cache/record.hpp"

namespace kitloft {

void AssetGroup::add(AnyHandle handle) {
    if (handle.empty() || !members_.insert(detail::HandleAccess::record(handle)).second) return;
    handles_.push_back(std::move(handle));
}

void AssetGroup::add(const AssetGroup& other) {
    for (const AnyHandle& handle : other.handles_) add(handle);
}

bool AssetGroup::remove(const AnyHandle& handle) {
    if (members_.erase(detail::HandleAccess::record(handle)) == 0) return false;
    handles_.erase(std::ranges::find(handles_, handle));
    return true;
}

void AssetGroup::clear() noexcept {
    handles_.clear();
    members_.clear();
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
