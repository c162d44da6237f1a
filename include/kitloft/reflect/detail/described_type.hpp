#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/ecs/detail/cell_maker.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/reflect/detail/value_type.hpp>

namespace kitloft {
class SavedFields;
}

namespace kitloft::detail {

struct Migration {
    int version = 0;
    std::function<Result<void>(SavedFields&, void*)> run{};
};

/// The type-erased record of a described component, resource or relation.
struct DescribedType {
    const ValueType* value = nullptr;
    const ValueTypes* types = nullptr;  ///< Those of its schema.
    std::string saved_name{};
    std::vector<Migration> migrations{};  ///< In order of version.
    bool internal = false;
    bool (*add)(World&, Entity, void* moved_from) = nullptr;

    // Set for a component. A relation has `cell` too.
    CellMaker cell{};
    std::vector<CellMaker> required{};

    // Set for a resource.
    const void* (*find_resource)(const World&) = nullptr;
    bool (*remove_resource)(World&) = nullptr;

    // Set for a relation, in place of `add`.
    bool (*relate)(World&, Entity from, Entity to, void* moved_from) = nullptr;
};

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
                        // Assigned in place, so that a resource which the world only borrows stays borrowed.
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

template <class T>
DescribedType described_relation(ValueTypes& types) {
    return {.value = &ownable_value_type<T>(types),
            .cell = cell_maker<T>(),
            .relate = [](World& world, Entity from, Entity to, void* value) {
                return world.relate<T>(from, to, std::move(*static_cast<T*>(value)));
            }};
}

}  // namespace kitloft::detail
