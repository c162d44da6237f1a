#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

#include "core/file_errors.hpp"

namespace kitloft::detail {

/// Counts bytes against `FormatLimits::model_bytes` and `FormatLimits::model_expansion`. Any number of things in a
/// glTF file can name the same data, and an accessor with no buffer can claim any length, so its size bounds nothing.
class GltfBudget {
public:
    /// `what` names, in the plural, the things that are counted. `file_bytes` includes the buffers in other files.
    GltfBudget(const char* what, const FormatLimits& limits, std::uint64_t file_bytes) noexcept
        : what_(what),
          limits_(&limits),
          placed_left_(std::min<std::uint64_t>(limits.model_bytes, most_indexable)),
          made_left_(always_allowed + file_bytes * std::min(std::uint64_t{limits.model_expansion}, most_expansion)) {}

    /// For things that are in memory once and drawn `placements` times. If they do not fit, nothing is taken.
    [[nodiscard]] Result<void> take(std::uint64_t count, std::uint64_t bytes_each, std::uint64_t placements = 1) {
        if (bytes_each == 0) return {};
        if (placements != 0 && count > placed_left_ / bytes_each / placements) return too_many_bytes();
        if (count > made_left_ / bytes_each) {
            return past_limit(std::string{what_} + " would take too many times the size of the file", "model_expansion",
                              limits_->model_expansion);
        }
        placed_left_ -= count * bytes_each * placements;
        made_left_ -= count * bytes_each;
        return {};
    }

    /// For what is only held or read while loading, which `model_bytes` does not count.
    [[nodiscard]] Result<void> take_while_loading(std::uint64_t count, std::uint64_t bytes_each) {
        return take(count, bytes_each, 0);
    }

    /// For one more placement of something that is in memory already.
    [[nodiscard]] Result<void> take_placed(std::uint64_t bytes) {
        if (bytes > placed_left_) return too_many_bytes();
        placed_left_ -= bytes;
        return {};
    }

private:
    [[nodiscard]] Error too_many_bytes() const {
        return past_limit(std::string{what_} + " would take too many bytes", "model_bytes", limits_->model_bytes);
    }

    static constexpr std::uint64_t always_allowed = std::uint64_t{256} << 20U;
    static constexpr std::uint64_t most_indexable = std::uint64_t{UINT32_MAX} * sizeof(std::uint32_t);
    static constexpr std::uint64_t most_expansion = std::uint64_t{1} << 28U;  // So that no product overflows.

    const char* what_;
    const FormatLimits* limits_;
    std::uint64_t placed_left_;
    std::uint64_t made_left_;
};

}  // namespace kitloft::detail
