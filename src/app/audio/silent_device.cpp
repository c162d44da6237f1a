#include "app/audio/silent_device.hpp"

#include <deque>
#include <set>
#include <utility>

namespace kitloft::detail {
namespace {

struct SilentBuffer final : SoundBuffer {
    bool upload(std::span<const std::int16_t> samples, int channels, int sample_rate) override {
        rate = sample_rate;
        seconds = static_cast<double>(samples.size()) / channels / sample_rate;
        return sample_rate > 0;
    }

    int rate = 1;
    double seconds = 0;
};

class SilentSource final : public SoundSource {
public:
    explicit SilentSource(std::set<SilentSource*>& all) : all_(all) { all_.insert(this); }
    ~SilentSource() override { all_.erase(this); }

    void set_buffer(const SoundBuffer& buffer, bool loop) override {
        queue(buffer);
        loop_ = loop;
    }
    void queue(const SoundBuffer& buffer) override { unplayed_.push_back(&static_cast<const SilentBuffer&>(buffer)); }
    std::size_t unqueue_played() override { return std::exchange(played_, 0); }

    [[nodiscard]] State state() const override { return state_; }
    void play() override { state_ = State::playing; }
    void pause() override { state_ = State::paused; }
    void rewind() override { state_ = State::ready; }
    void start_at(std::size_t frame) override { seconds_ = static_cast<double>(frame) / unplayed_.front()->rate; }
    void set_mix(float /*gain*/, float pitch, float /*pan*/) override { pitch_ = pitch; }

    void advance(double seconds) {
        if (state_ != State::playing || loop_) return;
        seconds_ += seconds * pitch_;
        for (; !unplayed_.empty() && seconds_ >= unplayed_.front()->seconds; unplayed_.pop_front()) {
            seconds_ -= unplayed_.front()->seconds;
            ++played_;
        }
        if (!unplayed_.empty()) return;
        state_ = State::finished;
        seconds_ = 0;
    }

private:
    std::set<SilentSource*>& all_;
    std::deque<const SilentBuffer*> unplayed_;
    std::size_t played_ = 0;
    double seconds_ = 0;  // Into the first of `unplayed_`.
    float pitch_ = 1;
    bool loop_ = false;
    State state_ = State::ready;
};

class SilentDevice final : public SoundDevice {
public:
    explicit SilentDevice(int sample_rate) noexcept : sample_rate_(sample_rate) {}

    std::unique_ptr<SoundBuffer> make_buffer() override { return std::make_unique<SilentBuffer>(); }
    std::unique_ptr<SoundSource> make_source() override { return std::make_unique<SilentSource>(sources_); }
    void set_master_volume(float /*volume*/) override {}
    void render(std::span<float> samples) override {
        for (SilentSource* source : sources_) source->advance(static_cast<double>(samples.size()) / 2 / sample_rate_);
    }

private:
    void* make_current() noexcept override { return nullptr; }
    void restore_current(void* /*previous*/) noexcept override {}

    int sample_rate_;
    std::set<SilentSource*> sources_;
};

}  // namespace

std::unique_ptr<SoundDevice> make_silent_device(int sample_rate) {
    return std::make_unique<SilentDevice>(sample_rate);
}

}  // namespace kitloft::detail
