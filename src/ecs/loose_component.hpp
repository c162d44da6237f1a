#pragma once

// Lets another module give entities several components each, of types that it does not know, before any observer runs.

#include <cstddef>
#include <memory>
#include <vector>

#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/detail/cell_maker.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft::detail {

/// Memory for many `LooseComponent`s, which it must outlive. Freeing thousands of small blocks would cost more than the
/// rest of their short lives.
class CellArena {
public:
    [[nodiscard]] void* take(const ComponentType& type);

private:
    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    void* next_ = nullptr;
    std::size_t left_bytes_ = 0;
};

/// Owns a component that is in no world yet.
class LooseComponent {
public:
    /// Value-initialises it.
    explicit LooseComponent(const CellMaker& maker);
    LooseComponent(const CellMaker& maker, CellArena& arena);
    LooseComponent(LooseComponent&& other) noexcept;
    LooseComponent& operator=(LooseComponent&& other) noexcept;
    ~LooseComponent();

    /// Null once it has been moved.
    [[nodiscard]] void* value() const noexcept { return value_; }

    /// Runs its type's `on_cloned`, if there is one. It must not have been moved.
    void run_cloned_hook(const Twins& twins);

    /// Exchanges its value with that of the entity's component, which it must have. Nothing is told of the change.
    void swap_with(World& world, Entity entity) noexcept;

    /// Moves it to a living entity that has none of its type, outside loops. Adds nothing that it requires, and runs no
    /// observer: call `run_add_observers` later.
    void move_into(World& world, Entity entity) noexcept;

private:
    explicit LooseComponent(const ComponentType& type) noexcept;

    const ComponentType* type_;
    void* cell_;
    void* value_ = nullptr;
    bool owns_cell_ = true;
};

/// Completes `LooseComponent::move_into`: tells change filters, and runs the type's `on_added` and `on_add` observers.
/// Does nothing if the entity has lost the component since.
void run_add_observers(World& world, Entity entity, const ComponentType& type);

}  // namespace kitloft::detail
