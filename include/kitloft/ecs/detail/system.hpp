#pragma once

// Turns a function's parameters into what it touches, and into arguments.

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/commands.hpp>
#include <kitloft/ecs/detail/owned.hpp>
#include <kitloft/ecs/events.hpp>
#include <kitloft/ecs/query.hpp>
#include <kitloft/ecs/relations.hpp>
#include <kitloft/ecs/resource.hpp>
#include <kitloft/ecs/world.hpp>

namespace kitloft::detail {

struct Use {
    enum class Kind { component, changes, resource, events, commands, world, relation };
    Kind kind;
    const ComponentType* type = nullptr;
    bool writes = false;
    std::size_t parameter = 0;
};

/// What one parameter remembers of one world between runs.
struct ParameterState {
    FilterPosition filter;
    Subscription events;
};

struct SystemCall {
    std::string_view name;
    World* world;
    Store* store;
    QueryHost host;
    ParameterState* states;
};

[[noreturn]] KITLOFT_COLD void stop_system_lacks_resource(std::string_view system, const TypeInfo& type) noexcept;

template <class P>
struct SystemParameter {
    static_assert(never<P>,
                  "kitloft: a system's parameters can be Query<...>, Resource<T>, EventReader<T>, EventWriter<T>, "
                  "Relations<R>, Commands&, World& or const World&.");
};

template <class W>
    requires std::is_same_v<const W, const World>
struct SystemParameter<W&> {
    static void declare(Array<Use>& uses) { uses.push({Use::Kind::world, nullptr, !std::is_const_v<W>}); }
    static W& fetch(const SystemCall& call, ParameterState& /*state*/) { return *call.world; }
};

template <>
struct SystemParameter<Commands&> {
    static void declare(Array<Use>& uses) { uses.push({Use::Kind::commands}); }
    static Commands& fetch(const SystemCall& call, ParameterState& /*state*/) { return *call.host.commands; }
};

template <class... Parts>
struct SystemParameter<Query<Parts...>> {
    static void declare(Array<Use>& uses) {
        for (const Term& term : QueryLoops<Parts...>::terms) {
            if (term.type) uses.push({Use::Kind::component, term.type, term.writes});
        }
        [[maybe_unused]] const auto declare_filter = [&uses](const Term& filter) {
            if (filter.need == Need::changed) uses.push({Use::Kind::changes, filter.type});
        };
        (QueryPart<Parts>::each_filter(declare_filter), ...);
    }
    static Query<Parts...> fetch(const SystemCall& call, ParameterState& state) {
        QueryHost host = call.host;
        host.filter = &state.filter;
        return Query<Parts...>{*call.store, host};
    }
};

template <class T>
struct SystemParameter<Resource<T>> {
    using Plain = std::remove_const_t<T>;
    static void declare(Array<Use>& uses) {
        // Owned or lent, it is declared as `Lent<T>`, which is valid for any `T`.
        uses.push({Use::Kind::resource, &component_type<Lent<Plain>>, !std::is_const_v<T>});
    }
    static Resource<T> fetch(const SystemCall& call, ParameterState& /*state*/) {
        T* value = call.world->find_resource<T>();
        if (!value) stop_system_lacks_resource(call.name, type_info<Plain>);
        return Resource<T>{value};
    }
};

template <class R>
struct SystemParameter<Relations<R>> {
    static void declare(Array<Use>& uses) {
        uses.push({Use::Kind::relation, &component_type<std::remove_const_t<R>>, !std::is_const_v<R>});
    }
    static Relations<R> fetch(const SystemCall& call, ParameterState& /*state*/) { return Relations<R>{*call.store}; }
};

template <class T>
struct SystemParameter<EventReader<T>> {
    static void declare(Array<Use>& uses) { uses.push({Use::Kind::events, &component_type<T>, false}); }
    static EventReader<T> fetch(const SystemCall& /*call*/, ParameterState& state) {
        return EventReader<T>{state.events};
    }
};

template <class T>
struct SystemParameter<EventWriter<T>> {
    static void declare(Array<Use>& uses) { uses.push({Use::Kind::events, &component_type<T>, true}); }
    static EventWriter<T> fetch(const SystemCall& call, ParameterState& /*state*/) {
        return EventWriter<T>{*call.store};
    }
};

/// The world and commands must be references; the rest may be taken either way.
template <class P>
using ParameterOf =
    SystemParameter<std::conditional_t<is_one_of<P, World&, const World&, Commands&>, P, std::remove_cvref_t<P>>>;

/// A type-erased system or run condition.
struct SystemBody {
    Owned callable;
    std::size_t parameter_count = 0;
    void (*declare)(Array<Use>& uses) = nullptr;
    bool (*call)(void* callable, const SystemCall& call) = nullptr;
};

template <class Fn, class... Ps>
struct SystemOf {
    static void declare([[maybe_unused]] Array<Use>& uses) {
        [[maybe_unused]] std::size_t parameter = 0;
        (declare_one<Ps>(uses, parameter++), ...);
    }

    template <class P>
    static void declare_one(Array<Use>& uses, std::size_t parameter) {
        const std::size_t first = uses.size;
        ParameterOf<P>::declare(uses);
        for (std::size_t i = first; i < uses.size; ++i) uses[i].parameter = parameter;
    }

    template <bool is_condition>
    static bool call(void* callable, const SystemCall& call) {
        const auto pass = [callable](auto&&... arguments) {
            if constexpr (is_condition) {
                static_assert(std::is_constructible_v<bool, std::invoke_result_t<Fn&, Ps...>>,
                              "kitloft: a run condition must return bool.");
                return static_cast<bool>((*static_cast<Fn*>(callable))(static_cast<Ps>(arguments)...));
            } else {
                (*static_cast<Fn*>(callable))(static_cast<Ps>(arguments)...);
                return true;
            }
        };
        return [&]<std::size_t... at>(std::index_sequence<at...>) {
            return pass(ParameterOf<Ps>::fetch(call, call.states[at])...);
        }(std::index_sequence_for<Ps...>{});
    }
};

template <bool is_condition, class Fn>
SystemBody erase_system(Fn fn) {
    if constexpr (HasParameters<Fn>) {
        return [&fn]<class... Ps>(TypeList<Ps...>) {
            using System = SystemOf<Fn, Ps...>;
            SystemBody body;
            body.callable.emplace(std::move(fn));
            body.parameter_count = sizeof...(Ps);
            body.declare = &System::declare;
            body.call = &System::template call<is_condition>;
            return body;
        }(Parameters<Fn>{});
    } else {
        static_assert(never<Fn>,
                      "kitloft: a system is a function whose parameters say what it uses: none can be auto.");
        return {};
    }
}

}  // namespace kitloft::detail
