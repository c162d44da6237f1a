#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/ecs/world.hpp>
#include <kitloft/save/detail/value_type.hpp>

namespace kitloft {
class SavedFields;
}

namespace kitloft::detail {

/// How to make one component in a world's storage.
struct CellMaker {
    const ComponentType* type = nullptr;
    void* (*construct)(void* cell) = nullptr;  ///< Value-initialises a raw cell, and returns the value's address.
};

struct Migration {
    int version = 0;
    std::function<Result<void>(SavedFields&, void*)> run{};
};

/// All that untyped code knows of a described component or resource.
struct DescribedType {
    const ValueType* value = nullptr;
    const ValueTypes* types = nullptr;  ///< Those of its schema.
    std::string saved_name{};
    std::vector<Migration> migrations{};  ///< In order of version.
    bool internal = false;
    bool (*add)(World&, Entity, void* moved_from) = nullptr;

    // Of a component.
    CellMaker cell{};
    std::vector<CellMaker> required{};

    // Of a resource.
    const void* (*find_resource)(const World&) = nullptr;
    bool (*remove_resource)(World&) = nullptr;
};

template <class T>
CellMaker cell_maker() {
    return {&component_type<T>, [](void* cell) -> void* {
                T value = T();
                construct_at_row<T>(cell, 0, to_stored(value));
                return value_at<T>(cell, 0);
            }};
}

template <class... Ts>
std::vector<CellMaker> cell_makers(TypeList<Ts...> /*types*/) {
    return {cell_maker<Ts>()...};
}

template <class T>
DescribedType described_component(ValueTypes& types) {
    return {.value = &ownable_value_type<T>(types),
            .add = [](World& world, Entity entity,
                      void* value) { return world.add<T>(entity, std::move(*static_cast<T*>(value))); },
            .cell = cell_maker<T>(),
            .required = cell_makers(Required<T>{})};
}

template <class T>
DescribedType described_resource(ValueTypes& types) {
    return {.value = &ownable_value_type<T>(types),
            .add =
                [](World& world, Entity, void* value) {
                    if constexpr (std::is_move_assignable_v<T>) {
                        // Through the pointer, so that one that was lent stays lent.
                        if (T* held = world.find_resource<T>()) {
                            *held = std::move(*static_cast<T*>(value));
                            return true;
                        }
                    }
                    world.set_resource<T>(std::move(*static_cast<T*>(value)));
                    return true;
                },
            .find_resource = [](const World& world) -> const void* { return world.find_resource<T>(); },
            .remove_resource = [](World& world) { return world.remove_resource<T>(); }};
}

}  // namespace kitloft::detail
