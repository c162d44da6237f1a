#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include <kitloft/core/detail/compiler.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/detail/store.hpp>
#include <kitloft/stage/detail/role.hpp>

namespace kitloft {
class Behaviour;
}

namespace kitloft::detail {

/// Updates the first `count` objects of a list, skipping nulls and those of disabled entities. An update may move the
/// list, so it comes by reference.
using UpdateAll = void (*)(const Store& store, void* const* const& objects, std::size_t count, float seconds);

/// What a stage knows of a class of behaviour.
struct BehaviourType {
    TypeId id;
    std::size_t size;
    std::size_t alignment;
    UpdateAll update_all;  ///< Null if the class has no `update` of its own.
};

struct BuiltBehaviour {
    Behaviour* behaviour;
    const Role* roles;
};

/// A borrowed callable that takes one address.
template <class Returned>
class BorrowedCallable {
public:
    template <class Fn>
    explicit BorrowedCallable(Fn* fn) noexcept
        : fn_(fn),
          call_([](void* callable, void* address) -> Returned { return (*static_cast<Fn*>(callable))(address); }) {}

    Returned operator()(void* address) const { return call_(fn_, address); }

private:
    void* fn_;
    Returned (*call_)(void* callable, void* address);
};

/// Whether `T::update` is the override itself, and not private or hidden by another function of that name.
template <class T>
concept UpdateCanBeNamed = requires { static_cast<void (T::*)(float)>(&T::update); };

template <class T>
concept HasNoUpdate = std::is_same_v<decltype(&T::update), void (Behaviour::*)(float)>;

template <class T, class Base>
KITLOFT_ALWAYS_INLINE void update_one(T* object, float seconds) {
    if constexpr (UpdateCanBeNamed<T>) {
        object->T::update(seconds);  // The exact type is known, so the call can be inlined.
    } else {
        static_cast<Base*>(object)->update(seconds);
    }
}

template <class T, class Base = Behaviour>
void update_all(const Store& store, void* const* const& objects, std::size_t count, float seconds) {
    // Large numbers of objects do not fit in the cache, and after some churn they are not in order of address.
    constexpr std::size_t look_ahead = 48;
    std::size_t i = 0;
    // Until the world has disabled an entity, no object is read for its id.
    for (; i < count && !store.dormant; ++i) {
        if (i + look_ahead < count) KITLOFT_PREFETCH(objects[i + look_ahead]);
        if (objects[i]) update_one<T, Base>(static_cast<T*>(objects[i]), seconds);
    }
    for (; i < count; ++i) {
        if (i + look_ahead < count) KITLOFT_PREFETCH(objects[i + look_ahead]);
        T* const object = static_cast<T*>(objects[i]);
        if (object && !is_dormant(store, static_cast<Base*>(object)->entity().index()))
            update_one<T, Base>(object, seconds);
    }
}

template <class T>
constexpr TypeId behaviour_id() noexcept {
    static_assert(std::is_convertible_v<const T*, const Behaviour*>,
                  "kitloft: a behaviour must derive publicly, and once, from kitloft::Behaviour.");
    static_assert(!std::is_abstract_v<T>,
                  "kitloft: a stage makes and finds behaviours by their exact type, so it cannot be abstract. "
                  "Does it override every draw and receive?");
    return type_id<T>();
}

template <class T>
constexpr BehaviourType behaviour_type() noexcept {
    if constexpr (HasNoUpdate<T>) {
        return {behaviour_id<T>(), sizeof(T), alignof(T), nullptr};
    } else {
        return {behaviour_id<T>(), sizeof(T), alignof(T), &update_all<T>};
    }
}

template <class T, class... Args>
BuiltBehaviour build_behaviour(void* memory, Args&&... args) {
    T* const object = ::new (memory) T(std::forward<Args>(args)...);
    if constexpr (std::is_base_of_v<Roles, T>) {
        static_assert(std::is_convertible_v<T*, Roles*>, "kitloft: derive publicly from Draws and Receives.");
        return {object, first_role(*object)};
    } else {
        return {object, nullptr};
    }
}

}  // namespace kitloft::detail
