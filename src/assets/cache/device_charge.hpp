#pragma once

#include <cstddef>
#include <memory>

#include <kitloft/assets/handle.hpp>

namespace kitloft::detail {

/// Counts a device's copy of an asset, such as a texture, in the asset's budget. That lasts until the charge or the
/// asset's value is destroyed. It does not hold the asset, and may outlive the `Assets`.
class DeviceCharge {
public:
    DeviceCharge() noexcept = default;
    /// Counts nothing unless the asset is ready. Call it where the asset may be read.
    DeviceCharge(const AnyHandle& asset, std::size_t size_bytes);

private:
    struct Entry;
    std::shared_ptr<const Entry> entry_;
};

}  // namespace kitloft::detail
