#pragma once

#include <condition_variable>
#include <mutex>

namespace support {

/// As `std::latch`, which in libstdc++ 12 loses wake-ups on Windows.
class Latch {
public:
    explicit Latch(int count) : count_(count) {}

    void count_down() {
        const std::lock_guard lock(mutex_);
        if (--count_ == 0) opened_.notify_all();
    }
    void wait() {
        std::unique_lock lock(mutex_);
        opened_.wait(lock, [this] { return count_ <= 0; });
    }
    void arrive_and_wait() {
        count_down();
        wait();
    }
    [[nodiscard]] bool try_wait() {
        const std::lock_guard lock(mutex_);
        return count_ <= 0;
    }

private:
    std::mutex mutex_;
    std::condition_variable opened_;
    int count_;
};

}  // namespace support
