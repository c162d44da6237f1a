#pragma once

#include <kitloft/core/profiler_callbacks.hpp>

namespace kitloft::detail {

/// A profiler's zone, for as long as this lives.
class ProfiledScope {
public:
    ProfiledScope(const ProfilerCallbacks& profiler, ProfilerZone zone) noexcept : profiler_(profiler), zone_(zone) {
        if (profiler_.begin != nullptr) profiler_.begin(zone_, profiler_.context);
    }
    ~ProfiledScope() {
        if (profiler_.end != nullptr) profiler_.end(zone_, profiler_.context);
    }
    ProfiledScope(const ProfiledScope&) = delete;
    ProfiledScope& operator=(const ProfiledScope&) = delete;

private:
    const ProfilerCallbacks& profiler_;
    ProfilerZone zone_;
};

}  // namespace kitloft::detail
