#pragma once

#include <cstddef>
#include <new>
#include <tuple>

#include <kitloft/ecs/entity.hpp>

namespace kitloft {

/// What a query's iterator gives: a tuple of the entity, and a reference or pointer to each component.
/// Assigning to it makes it refer to the other entity's components, where a plain tuple would overwrite its own.
template <class... References>
struct QueryRow : std::tuple<Entity, References...> {
    using std::tuple<Entity, References...>::tuple;

    QueryRow(const QueryRow&) noexcept = default;
    QueryRow& operator=(const QueryRow& other) noexcept {
        if (this != &other) ::new (static_cast<void*>(this)) QueryRow(other);
        return *this;
    }
    /// Hides the tuple's, which would swap the components.
    void swap(QueryRow& other) noexcept {
        const QueryRow first = *this;
        *this = other;
        other = first;
    }
    friend void swap(QueryRow& a, QueryRow& b) noexcept { a.swap(b); }
};

}  // namespace kitloft

/// \cond
template <class... References>
struct std::tuple_size<kitloft::QueryRow<References...>> : std::tuple_size<std::tuple<kitloft::Entity, References...>> {
};
template <std::size_t at, class... References>
struct std::tuple_element<at, kitloft::QueryRow<References...>>
    : std::tuple_element<at, std::tuple<kitloft::Entity, References...>> {};
/// \endcond
