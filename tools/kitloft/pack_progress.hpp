#pragma once

#include <chrono>
#include <iomanip>
#include <iostream>
#include <string>

#include <kitloft/pack/write_pack.hpp>

#include "core/escape.hpp"

namespace kitloft::tool {

/// Whole lines, a second or more apart, which suit a terminal and a build log alike.
class ProgressLines {
public:
    void operator()(const PackProgress& progress) {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_ && progress.fraction < 1) return;
        next_ = now + std::chrono::seconds{1};
        const std::string doing = progress.path.empty() ? "writing" : detail::escape_controls(progress.path);
        std::cerr << '[' << std::setw(3) << static_cast<int>(progress.fraction * 100) << "%] "
                  << (progress.fraction >= 1 ? "done" : doing) << '\n';
    }

private:
    std::chrono::steady_clock::time_point next_{};
};

}  // namespace kitloft::tool
