#include <memory>
#include <utility>

#include <kitloft/ecs/scoped_observer.hpp>

#include "state.hpp"

namespace kitloft {

struct ScopedObserver::Target {
    detail::State* state;
    std::weak_ptr<const void> lifetime;
    ObserverId observer;
};

ScopedObserver::ScopedObserver(World& world, ObserverId observer) {
    detail::State& state = detail::full(detail::store_of(world));
    target_ = new Target{&state, state.lifetime_token, observer};
}

ScopedObserver::ScopedObserver(ScopedObserver&& other) noexcept : target_(std::exchange(other.target_, nullptr)) {}

ScopedObserver& ScopedObserver::operator=(ScopedObserver&& other) noexcept {
    ScopedObserver taken{std::move(other)};
    std::swap(target_, taken.target_);
    return *this;
}

ScopedObserver::~ScopedObserver() {
    cancel();
}

void ScopedObserver::cancel() noexcept {
    const std::unique_ptr<Target> target{std::exchange(target_, nullptr)};
    if (target && !target->lifetime.expired())
        cancel_observer(*target->state, static_cast<std::uint64_t>(target->observer));
}

ObserverId ScopedObserver::release() noexcept {
    const std::unique_ptr<Target> target{std::exchange(target_, nullptr)};
    return target ? target->observer : ObserverId{};
}

}  // namespace kitloft
