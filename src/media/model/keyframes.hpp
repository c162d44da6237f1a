#pragma once

#include <cstddef>
#include <span>

#include <kitloft/media/model_pose.hpp>

namespace kitloft::detail {

/// How many numbers one value of the channel has. It must have a keyframe.
[[nodiscard]] inline std::size_t value_width(const ClipChannel& channel) noexcept {
    const std::size_t per_time = channel.values.size() / channel.times.size();
    return channel.interpolation == ClipInterpolation::cubic_spline ? per_time / 3 : per_time;
}

/// Writes the channel's value at that time to the node, or to as many of its weights as both have.
void sample_channel(const ClipChannel& channel, float seconds, NodePose& node, std::span<float> weights) noexcept;

/// No value that the channel takes, between its keyframes too, is larger: in length for a position, and otherwise in
/// any one number.
[[nodiscard]] float largest_value(const ClipChannel& channel) noexcept;

}  // namespace kitloft::detail
