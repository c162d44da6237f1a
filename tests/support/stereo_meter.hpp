#pragma once

#include <cmath>
#include <mutex>
#include <utility>

#include "support/adapter_files.hpp"

namespace support {

/// The last stereo frame that a mixer made, as a share of some full level.
class StereoMeter {
public:
    void store(double left, double right) {
        const std::lock_guard lock(mutex_);
        last_ = {left, right};
    }

    /// Runs frames until the levels are these, to within three steps of an 8-bit sample.
    bool reaches(GameFiles& game, double left, double right) {
        return game.update_until([&] {
            const std::lock_guard lock(mutex_);
            return std::abs(last_.first - left) < 0.05 && std::abs(last_.second - right) < 0.05;
        });
    }

private:
    std::mutex mutex_;
    std::pair<double, double> last_;
};

}  // namespace support
