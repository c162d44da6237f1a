#pragma once

#include <kitloft/ecs/world.hpp>

namespace kitloft {

/// Owns an observer, and cancels it when destroyed: `ScopedObserver watch{world, world.on_add<Health>(fn)};`.
/// It follows a world that is moved, and may outlive it. It may be a member of a component or resource of that world.
class ScopedObserver {
public:
    /// Owns nothing.
    ScopedObserver() noexcept = default;
    /// `observer` must be one of this world's.
    [[nodiscard]] ScopedObserver(World& world, ObserverId observer);
    ScopedObserver(ScopedObserver&& other) noexcept;
    ScopedObserver& operator=(ScopedObserver&& other) noexcept;
    ~ScopedObserver();

    /// Cancels the observer now, if it owns one. Safe from inside that observer.
    void cancel() noexcept;
    /// Gives the observer up without cancelling it, and returns its id, or `ObserverId{}` if it owns none.
    ObserverId release() noexcept;

private:
    struct Target;
    Target* target_ = nullptr;
};

}  // namespace kitloft
