#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include <kitloft/core/detail/type_info.hpp>
#include <kitloft/ecs/detail/type_list.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/traits.hpp>

namespace kitloft {
class World;
}

namespace kitloft::detail {

// Each trait is matched by its type as well as its name, so a component may have a `storage` of its own.
template <class Source>
constexpr Storage storage_in(Storage otherwise) {
    if constexpr (requires { static_cast<const Storage*>(&Source::storage); }) return Source::storage;
    return otherwise;
}
template <class Source>
constexpr Changes changes_in(Changes otherwise) {
    if constexpr (requires { static_cast<const Changes*>(&Source::changes); }) return Source::changes;
    return otherwise;
}
template <class Source>
constexpr InSnapshots snapshots_in(InSnapshots otherwise) {
    if constexpr (requires { static_cast<const InSnapshots*>(&Source::in_snapshots); }) {
        return Source::in_snapshots;
    }
    return otherwise;
}
template <class Source>
constexpr const char* refusal_in(const char* otherwise) {
    if constexpr (requires { static_cast<const char* const*>(&Source::snapshot_refusal); })
        return Source::snapshot_refusal;
    return otherwise;
}
template <class Source>
constexpr Targets targets_in(Targets otherwise) {
    if constexpr (requires { static_cast<const Targets*>(&Source::targets); }) return Source::targets;
    return otherwise;
}
template <class Source>
constexpr WhenTargetGoes cleanup_in(WhenTargetGoes otherwise) {
    if constexpr (requires { static_cast<const WhenTargetGoes*>(&Source::when_target_goes); }) {
        return Source::when_target_goes;
    }
    return otherwise;
}
template <class... Ts>
TypeList<Ts...> listed(Requires<Ts...>);
template <class Source, class Otherwise>
auto required_in(Otherwise otherwise) {
    if constexpr (requires { detail::listed(typename Source::required{}); }) {
        return decltype(detail::listed(typename Source::required{})){};
    } else {
        return otherwise;
    }
}

template <class T>
inline constexpr bool is_sparse = storage_in<ComponentTraits<T>>(storage_in<T>(Storage::table)) == Storage::sparse;

template <class T>
inline constexpr bool is_tag = std::is_empty_v<T> && std::is_trivially_copyable_v<T> && sizeof(T) == 1;

/// A type whose move may throw is kept behind a pointer and never moved again, so moving rows cannot fail.
template <class T>
inline constexpr bool is_boxed = !std::is_nothrow_move_constructible_v<T> && !is_tag<T>;

template <class T>
struct Box {
    T* value;

    explicit Box(T&& from) : value(new T(std::move(from))) {}
    Box(const Box& other) : value(new T(*other.value)) {}
    Box(Box&& other) noexcept : value(std::exchange(other.value, nullptr)) {}
    Box& operator=(const Box&) = delete;
    Box& operator=(Box&&) = delete;
    ~Box() { delete value; }
};

/// What a column of `T` holds. The address of one is called a cell.
template <class T>
using Stored = std::conditional_t<is_boxed<T>, Box<T>, T>;

/// Does the part of storing a value that can throw.
template <class T>
KITLOFT_ALWAYS_INLINE decltype(auto) to_stored(T& value) {
    if constexpr (is_boxed<T>) {
        return Box<T>{static_cast<T&&>(value)};
    } else {
        return static_cast<T&&>(value);
    }
}

template <class T>
KITLOFT_ALWAYS_INLINE T* value_at(void* column, std::size_t row) noexcept {
    if constexpr (is_tag<T>) {
        return static_cast<T*>(column);
    } else if constexpr (is_boxed<T>) {
        return static_cast<Box<T>*>(column)[row].value;
    } else {
        return static_cast<T*>(column) + row;
    }
}

template <class T>
KITLOFT_ALWAYS_INLINE T* value_or_null(void* cell) noexcept {
    return cell ? value_at<T>(cell, 0) : nullptr;
}

template <class T>
KITLOFT_ALWAYS_INLINE void construct_at_row(void* column, std::size_t row, Stored<T>&& value) noexcept {
    if constexpr (!is_tag<T>) {
        ::new (static_cast<void*>(static_cast<Stored<T>*>(column) + row)) Stored<T>(static_cast<Stored<T>&&>(value));
    }
}

/// Moves cells to uninitialised memory and destroys the old ones.
template <class S>
void relocate_cells(void* to, void* from, std::size_t count) noexcept {
    for (std::size_t i = 0; i < count; ++i) {
        ::new (static_cast<void*>(static_cast<S*>(to) + i)) S(std::move(static_cast<S*>(from)[i]));
        static_cast<S*>(from)[i].~S();
    }
}

template <class S>
void destroy_cells(void* cells, std::size_t count) noexcept {
    for (std::size_t i = 0; i < count; ++i) static_cast<S*>(cells)[i].~S();
}

/// Counts up `made` as it goes, so that the caller knows what to destroy if a copy throws.
template <class S>
void copy_cells(void* to, const void* from, std::size_t count, std::size_t& made) {
    for (std::size_t i = 0; i < count; ++i, ++made) {
        ::new (static_cast<void*>(static_cast<S*>(to) + i)) S(static_cast<const S*>(from)[i]);
    }
}
using CopyCells = void (*)(void*, const void*, std::size_t, std::size_t&);

/// What one `World::clone` has made. Kitloft's own components that must not name the original's entities declare
/// `static void on_cloned(T& copy, const Twins&)`, which runs before any observer.
struct Twins {
    const void* clone = nullptr;
    Entity (*find)(const void* clone, Entity original) = nullptr;

    /// Returns the copy of an entity, or `Entity{}` if it is not in the cloned tree.
    [[nodiscard]] Entity of(Entity original) const { return find(clone, original); }
};

/// All that untyped code knows of a component, relation, resource or event type.
struct ComponentType {
    const TypeInfo* info = nullptr;
    std::size_t size = 0;  ///< Of a cell; 0 for a tag.
    std::size_t alignment = 1;
    bool sparse = false;
    bool boxed = false;
    bool per_entity = false;
    bool skipped = false;
    void (*relocate)(void*, void*, std::size_t) noexcept = nullptr;  ///< Null if the bytes can just be copied.
    void (*destroy)(void*, std::size_t) noexcept = nullptr;
    CopyCells copy = nullptr;
    const char* snapshot_refusal = nullptr;
    void (*on_added)(World&, Entity, void* cell) = nullptr;
    bool logged = false;  ///< See `logs_writes`.
    bool one_target = false;
    bool despawns_sources = false;
    void (*on_cloned)(void* cell, const Twins&) = nullptr;
    CloneOrder clone_order = nullptr;
};

template <class Source, class T>
concept HasOnAdded = requires { static_cast<void (*)(World&, Entity, T&)>(&Source::on_added); };

template <class Source, class T>
void call_on_added(World& world, Entity entity, void* cell) {
    Source::on_added(world, entity, *value_at<T>(cell, 0));
}

template <class T>
constexpr ComponentType describe_component() {
    static_assert(!std::is_same_v<T, Entity>,
                  "kitloft: an Entity is not a component. Put it in a struct, or take it as the first parameter.");
    static_assert(std::is_object_v<T> && !std::is_pointer_v<T> && !std::is_array_v<T> && !std::is_const_v<T>,
                  "kitloft: a pointer, reference, array or const type cannot be stored. Put it in a struct.");
    static_assert(std::is_move_constructible_v<T>,
                  "kitloft: a component must be movable. Hold what cannot move through a std::unique_ptr.");
    using S = Stored<T>;
    constexpr InSnapshots snapshots = snapshots_in<ComponentTraits<T>>(snapshots_in<T>(InSnapshots::automatic));
    ComponentType type{
        .info = &type_info<T>,
        .size = is_tag<T> ? 0 : sizeof(S),
        .alignment = alignof(S),
        .sparse = is_sparse<T>,
        .boxed = is_boxed<T>,
        .per_entity = changes_in<ComponentTraits<T>>(changes_in<T>(Changes::per_column)) == Changes::per_entity,
        .skipped = snapshots == InSnapshots::skip,
        .logged = logs_writes<T>,
        .one_target = targets_in<ComponentTraits<T>>(targets_in<T>(Targets::many)) == Targets::one,
        .despawns_sources =
            cleanup_in<ComponentTraits<T>>(cleanup_in<T>(WhenTargetGoes::unrelate)) == WhenTargetGoes::despawn,
        .clone_order = clone_order<T>,
    };
    type.snapshot_refusal = refusal_in<ComponentTraits<T>>(refusal_in<T>(nullptr));
    if constexpr (!std::is_trivially_copyable_v<S>) {
        type.relocate = &relocate_cells<S>;
        type.destroy = &destroy_cells<S>;
        if constexpr (snapshots == InSnapshots::copy) type.copy = &copy_cells<S>;
    }
    if constexpr (HasOnAdded<ComponentTraits<T>, T>) {
        type.on_added = &call_on_added<ComponentTraits<T>, T>;
    } else if constexpr (HasOnAdded<T, T>) {
        type.on_added = &call_on_added<T, T>;
    }
    if constexpr (requires { static_cast<void (*)(T&, const Twins&)>(&T::on_cloned); }) {
        type.on_cloned = [](void* cell, const Twins& twins) { T::on_cloned(*value_at<T>(cell, 0), twins); };
    }
    return type;
}

template <class T>
inline constexpr ComponentType component_type = describe_component<T>();

template <class T>
using DirectlyRequired = decltype(required_in<ComponentTraits<T>>(required_in<T>(TypeList<>{})));

/// Walks requirements from `Open`, and lists those not in `Known`, the last found first.
template <class Known, class Open, class Found = TypeList<>>
struct FindRequired {
    using Type = Found;
};
template <class... Known, class Next, class... Open, class... Found>
struct FindRequired<TypeList<Known...>, TypeList<Next, Open...>, TypeList<Found...>>
    : std::conditional_t<
          is_one_of<Next, Known...>, FindRequired<TypeList<Known...>, TypeList<Open...>, TypeList<Found...>>,
          FindRequired<TypeList<Known..., Next>, decltype(TypeList<Open...>{} + DirectlyRequired<Next>{}),
                       TypeList<Next, Found...>>> {
    static_assert(is_one_of<Next, Known...> || std::is_default_constructible_v<Next>,
                  "kitloft: a required component needs a default constructor.");
};

/// What `Ts` require, directly or not, apart from themselves.
template <class... Ts>
using Required = typename FindRequired<TypeList<Ts...>, decltype((TypeList<>{} + ... + DirectlyRequired<Ts>{}))>::Type;

}  // namespace kitloft::detail
