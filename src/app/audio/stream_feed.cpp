#include "app/audio/stream_feed.hpp"

#include <algorithm>

namespace kitloft::detail {

StreamFeed::StreamFeed(SoundDevice& device, std::unique_ptr<AudioDecoder> decoder, const AudioStream& stream, bool loop,
                       double loop_start_seconds)
    : decoder_(std::move(decoder)),
      channels_(std::max(stream.channels, 1)),
      sample_rate_(stream.sample_rate),
      loop_(loop),
      samples_(static_cast<std::size_t>(std::max(sample_rate_ / chunks_per_second, 1)) * channels_) {
    if (loop_start_seconds > 0 && loop_start_seconds < stream.seconds()) {
        loop_start_frame_ = static_cast<std::size_t>(loop_start_seconds * sample_rate_);
    } else if (const std::size_t end = stream.loop_end_frame != 0 ? stream.loop_end_frame : stream.frames;
               loop && stream.loop_start_frame < std::min(end, stream.frames)) {
        loop_start_frame_ = stream.loop_start_frame;
        if (stream.loop_end_frame != 0) loop_end_frame_ = end;
    }
    // A format of the game's own may only estimate its length.
    least_frames_ = stream.frames - std::min(stream.frames, samples_.size() / channels_);
    for (std::unique_ptr<SoundBuffer>& buffer : buffers_) buffer = device.make_buffer();
}

std::size_t StreamFeed::position() const noexcept {
    return queued_ == 0 ? decoded_frame_ : buffer_start_frames_[(next_ + chunks - queued_) % chunks];
}

void StreamFeed::start_at(std::size_t frame) {
    if (frame != 0 && frame <= loop_end_frame_ && decoder_->seek(frame)) decoded_frame_ = frame;
}

void StreamFeed::refill(SoundSource& source) {
    queued_ -= source.unqueue_played();
    while (!ended_ && queued_ < chunks) {
        buffer_start_frames_[next_] = decoded_frame_;
        const std::span<const std::int16_t> chunk = decode_chunk();
        SoundBuffer& buffer = *buffers_[next_];
        if (chunk.empty() || !buffer.fill(chunk, channels_, sample_rate_)) {
            ended_ = true;
            break;
        }
        source.queue(buffer);
        next_ = (next_ + 1) % chunks;
        ++queued_;
    }
    // A finished source counts all its buffers as played, even those just queued.
    if (source.state() == SoundSource::State::finished) source.rewind();
}

std::span<const std::int16_t> StreamFeed::decode_chunk() {
    std::span<std::int16_t> space = samples_;
    bool just_rewound = false;
    while (!space.empty() && !ended_) {
        const std::size_t wanted = std::min(space.size() / channels_, loop_end_frame_ - decoded_frame_);
        const std::size_t frames = wanted == 0 ? 0 : decoder_->read(space.first(wanted * channels_));
        decoded_frame_ += frames;
        const std::span<const std::int16_t> decoded = space.first(frames * channels_);
        space = space.subspan(decoded.size());
        // That was the whole loop. A seek can take a millisecond, and a chunk may hold thousands of repeats.
        while (just_rewound && !decoded.empty() && decoded.size() <= space.size()) {
            std::ranges::copy(decoded, space.begin());
            space = space.subspan(decoded.size());
        }
        if (space.empty()) break;
        if (frames < wanted && decoded_frame_ < least_frames_) {
            early_end_ = decoded_frame_;
            least_frames_ = 0;
        }
        const bool nothing_to_loop = just_rewound && frames == 0;
        ended_ = !loop_ || nothing_to_loop || !decoder_->loop_to(loop_start_frame_);
        if (!ended_) decoded_frame_ = loop_start_frame_;
        just_rewound = true;
    }
    return std::span{samples_}.first(samples_.size() - space.size());
}

}  // namespace kitloft::detail
