#pragma once

#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <kitloft/core/profiler_callbacks.hpp>

namespace support {

/// A profiler that writes lines such as "begin system move", among the test's own, and notes the thread of each.
class ZoneLog {
public:
    kitloft::ProfilerCallbacks callbacks() {
        return {[](const kitloft::ProfilerZone& zone, void* log) { static_cast<ZoneLog*>(log)->note("begin ", zone); },
                [](const kitloft::ProfilerZone& zone, void* log) { static_cast<ZoneLog*>(log)->note("end ", zone); },
                this};
    }

    void write(const std::string& line) {
        const std::lock_guard lock(mutex_);
        lines.push_back(line);
        on_test_thread.push_back(std::this_thread::get_id() == test_thread_);
    }

    std::vector<std::string> lines;
    std::vector<bool> on_test_thread;

private:
    void note(const std::string& edge, const kitloft::ProfilerZone& zone) {
        using Kind = kitloft::ProfilerZone::Kind;
        const char* step = zone.kind == Kind::first_step ? "first " : "second ";
        write(edge + (zone.kind == Kind::system ? "system " : step) + zone.name);
    }

    std::mutex mutex_;
    std::thread::id test_thread_ = std::this_thread::get_id();
};

}  // namespace support
