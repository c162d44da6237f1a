#include "media/model/keyframes.hpp"

#include <algorithm>
#include <cmath>

#include "media/model/rotations.hpp"

namespace kitloft::detail {
namespace {

/// A moment between two keyframes of a channel, or on one.
class KeySpan {
public:
    KeySpan(const ClipChannel& channel, float seconds, std::size_t width) noexcept
        : width_(width), cubic_(channel.interpolation == ClipInterpolation::cubic_spline) {
        const std::vector<float>& times = channel.times;
        const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
        const std::size_t stride = cubic_ ? 3 * width : width;
        from_ = to_ = channel.values.data() + (next == 0 ? 0 : next - 1) * stride + (cubic_ ? width : 0);
        if (next == 0 || next == times.size() || channel.interpolation == ClipInterpolation::step) return;
        to_ += stride;
        length_ = times[next] - times[next - 1];
        share_ = (seconds - times[next - 1]) / length_;
    }

    [[nodiscard]] float number(std::size_t i) const noexcept {
        if (from_ == to_) return from_[i];
        const float t = share_;
        if (!cubic_) return from_[i] + (to_[i] - from_[i]) * t;
        const float leaving = from_[width_ + i] * length_;
        const float arriving = (to_ - width_)[i] * length_;
        const float eased = t * t * (3 - 2 * t);
        return from_[i] + (to_[i] - from_[i]) * eased + t * (1 - t) * (leaving * (1 - t) - arriving * t);
    }

    [[nodiscard]] glm::vec3 vector() const noexcept { return {number(0), number(1), number(2)}; }

    [[nodiscard]] glm::quat rotation() const noexcept {
        if (cubic_ || from_ == to_) return unit_rotation({vector(), number(3)});
        return slerp_parts({from_[0], from_[1], from_[2], from_[3]}, {to_[0], to_[1], to_[2], to_[3]}, share_);
    }

private:
    std::size_t width_;
    bool cubic_;
    const float* from_;
    const float* to_;
    float length_ = 0;
    float share_ = 0;
};

}  // namespace

void sample_channel(const ClipChannel& channel, float seconds, NodePose& node, std::span<float> weights) noexcept {
    switch (channel.property) {
        case ClipProperty::position:
            node.position = KeySpan{channel, seconds, 3}.vector();
            return;
        case ClipProperty::rotation:
            node.rotation = KeySpan{channel, seconds, 4}.rotation();
            return;
        case ClipProperty::scale:
            node.scale = KeySpan{channel, seconds, 3}.vector();
            return;
        case ClipProperty::weights:
            const std::size_t width = value_width(channel);
            const KeySpan span{channel, seconds, width};
            for (std::size_t i = 0; i < std::min(width, weights.size()); ++i) weights[i] = span.number(i);
    }
}

float largest_value(const ClipChannel& channel) noexcept {
    const std::size_t width = value_width(channel);
    const auto size_of = [&](std::size_t value) {
        const std::span numbers = std::span{channel.values}.subspan(value * width, width);
        if (channel.property == ClipProperty::position) return std::hypot(numbers[0], numbers[1], numbers[2]);
        float most = 0;
        for (const float number : numbers) most = std::max(most, std::abs(number));
        return most;
    };
    const bool cubic = channel.interpolation == ClipInterpolation::cubic_spline;
    float largest = 0;
    float overshoot = 0;
    for (std::size_t key = 0; key < channel.times.size(); ++key) {
        largest = std::max(largest, size_of(cubic ? 3 * key + 1 : key));
        if (!cubic || key == 0) continue;
        // The tangents' factors together are at most a quarter.
        const float tangent = std::max(size_of(3 * key - 1), size_of(3 * key));
        overshoot = std::max(overshoot, tangent * (channel.times[key] - channel.times[key - 1]) / 4);
    }
    return largest + overshoot;
}

}  // namespace kitloft::detail
