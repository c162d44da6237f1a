#include "app/audio/clip_buffers.hpp"

#include <span>

#include <kitloft/assets/detail/watch.hpp>

#include "app/audio/loop_points.hpp"

namespace kitloft::detail {

std::shared_ptr<const SoundBuffer> ClipBuffers::get(SoundDevice& device, const Handle<AudioClip>& clip) {
    Entry& entry = entries_[clip.get()];
    // Another clip may have taken the address of one that was freed.
    if (entry.asset.expired() || entry.version != clip.version()) {
        std::shared_ptr<SoundBuffer> buffer = device.make_buffer();
        if (!buffer->fill(clip->samples, clip->channels, clip->sample_rate)) return nullptr;
        if (const LoopPoints loop = loop_points_of(*clip); loop.end_frame != 0) {
            buffer->set_loop_points(loop.start_frame, loop.end_frame);
        }
        entry = {watch_asset(clip), clip.version(), std::move(buffer), {clip, std::span{clip->samples}.size_bytes()}};
        ++uploads_;
    }
    return entry.buffer;
}

void ClipBuffers::drop_freed() {
    std::erase_if(entries_, [](const auto& pair) { return pair.second.asset.expired(); });
}

}  // namespace kitloft::detail
