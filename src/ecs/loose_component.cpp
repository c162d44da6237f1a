#include "loose_component.hpp"

#include <algorithm>
#include <utility>

#include <kitloft/ecs/world.hpp>

#include "memory.hpp"

namespace kitloft::detail {

void* CellArena::take(const ComponentType& type) {
    constexpr std::size_t block_bytes = std::size_t{32} << 10U;
    if (next_ == nullptr || std::align(type.alignment, type.size, next_, left_bytes_) == nullptr) {
        left_bytes_ = std::max(block_bytes, type.size + type.alignment);
        next_ = blocks_.emplace_back(new std::byte[left_bytes_]).get();
        std::align(type.alignment, type.size, next_, left_bytes_);
    }
    left_bytes_ -= type.size;
    return std::exchange(next_, static_cast<std::byte*>(next_) + type.size);
}

LooseComponent::LooseComponent(const ComponentType& type) noexcept : type_(&type), cell_(allocate_cells(type, 1)) {}

// It delegates, so that the destructor frees the cell if the value's constructor throws.
LooseComponent::LooseComponent(const CellMaker& maker) : LooseComponent(*maker.type) {
    value_ = maker.construct(cell_);
}

LooseComponent::LooseComponent(const CellMaker& maker, CellArena& arena)
    : type_(maker.type), cell_(arena.take(*type_)), value_(maker.construct(cell_)), owns_cell_(false) {}

LooseComponent::LooseComponent(LooseComponent&& other) noexcept
    : type_(other.type_),
      cell_(std::exchange(other.cell_, nullptr)),
      value_(std::exchange(other.value_, nullptr)),
      owns_cell_(other.owns_cell_) {}

LooseComponent& LooseComponent::operator=(LooseComponent&& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(cell_, other.cell_);
    std::swap(value_, other.value_);
    std::swap(owns_cell_, other.owns_cell_);
    return *this;
}

LooseComponent::~LooseComponent() {
    if (value_ != nullptr) destroy(*type_, cell_, 1);
    if (cell_ != nullptr && owns_cell_) free_cells(*type_, cell_);
}

void LooseComponent::run_cloned_hook(const Twins& twins) {
    if (type_->on_cloned != nullptr) type_->on_cloned(cell_, twins);
}

void LooseComponent::swap_with(World& world, Entity entity) noexcept {
    if (type_->size == 0) return;
    Store& store = store_of(world);
    void* const theirs = find_cell(store, register_component(store, *type_), entity.index());
    void* const taken = allocate_cells(*type_, 1);
    relocate(*type_, taken, theirs, 1);
    relocate(*type_, theirs, cell_, 1);
    relocate(*type_, cell_, taken, 1);
    free_cells(*type_, taken);
    value_ = type_->boxed ? *static_cast<void**>(cell_) : cell_;
}

void LooseComponent::move_into(World& world, Entity entity) noexcept {
    Store& store = store_of(world);
    relocate(*type_, insert_cell(store, register_component(store, *type_), entity.index()), cell_, 1);
    value_ = nullptr;
}

void run_add_observers(World& world, Entity entity, const ComponentType& type) {
    Store& store = store_of(world);
    Component* const component = &register_component(store, type);
    if (component->notifies_on_add && is_alive(store, entity) && find_cell(store, *component, entity.index())) {
        notify_added(store, entity, &component, 1);
    }
}

}  // namespace kitloft::detail
