#pragma once

#include <unordered_map>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/audio.hpp>

#include "app/audio/sound_device.hpp"
#include "assets/cache/device_charge.hpp"

namespace kitloft::detail {

/// Caches one device buffer for each clip. It holds no handles. Changing it needs a `SoundDevice::Scope`.
class ClipBuffers {
public:
    /// The clip must be ready. Null if the device refuses it. A voice keeps its buffer, even after a reload.
    [[nodiscard]] std::shared_ptr<const SoundBuffer> get(SoundDevice& device, const Handle<AudioClip>& clip);
    void drop_freed();
    void clear() noexcept { entries_.clear(); }

    [[nodiscard]] std::size_t size() const noexcept { return entries_.size(); }
    [[nodiscard]] std::size_t uploads() const noexcept { return uploads_; }

private:
    struct Entry {
        std::weak_ptr<const void> asset;
        std::uint32_t version = 0;
        std::shared_ptr<const SoundBuffer> buffer;
        DeviceCharge charge;
    };

    std::unordered_map<const AudioClip*, Entry> entries_;
    std::size_t uploads_ = 0;
};

}  // namespace kitloft::detail
