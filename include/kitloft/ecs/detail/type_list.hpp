#pragma once

#include <type_traits>

namespace kitloft::detail {

template <class... Ts>
struct TypeList {
    /// For folds, inside `decltype` only.
    template <class... Us>
    TypeList<Ts..., Us...> operator+(TypeList<Us...>) const;
};

template <class T, class... Ts>
inline constexpr bool is_one_of = std::disjunction_v<std::is_same<T, Ts>...>;

template <class... Ts>
inline constexpr bool all_differ = true;
template <class T, class... Ts>
inline constexpr bool all_differ<T, Ts...> = !is_one_of<T, Ts...> && all_differ<Ts...>;

/// Makes a `static_assert` wait until its template is used.
template <class...>
inline constexpr bool never = false;

// These take `noexcept` functions too. MSVC cannot deduce whether one is.
template <class R, class... Ps>
TypeList<Ps...> parameters_of(R (*)(Ps...));
template <class R, class C, class... Ps>
TypeList<Ps...> parameters_of_member(R (C::*)(Ps...));
template <class R, class C, class... Ps>
TypeList<Ps...> parameters_of_member(R (C::*)(Ps...) const);
template <class Fn>
auto parameters_of(const Fn&) -> decltype(detail::parameters_of_member(&Fn::operator()));

/// The parameter types of a function, or of an object with one `operator()` that is not a template.
template <class Fn>
using Parameters = decltype(detail::parameters_of(std::declval<std::decay_t<Fn>>()));

template <class Fn>
concept HasParameters = requires { typename Parameters<Fn>; };

}  // namespace kitloft::detail
