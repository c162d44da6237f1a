#pragma once

#include <string_view>

#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/save/value.hpp>

namespace kitloft {

class World;

namespace detail {
struct DescribedType;
struct SchemaAccess;
}  // namespace detail

/// One described component or resource, for tools that learn types as they run. It belongs to its `Schema`, and keeps
/// its address while that lives. For a resource, the `entity` of these calls is ignored.
class Description {
public:
    Description(const Description&) = delete;
    Description& operator=(const Description&) = delete;

    /// The shortest name by which the schema finds it.
    [[nodiscard]] std::string_view name() const noexcept { return name_; }
    [[nodiscard]] TypeId type() const noexcept;
    /// The highest version given to `migrate`, or 1.
    [[nodiscard]] int version() const noexcept;
    /// Whether it is bookkeeping, which saved games keep but editors and scene files should not offer.
    [[nodiscard]] bool internal() const noexcept;

    /// A value-initialised one.
    [[nodiscard]] OwnedValue make() const;

    /// The entity's, for as long as a pointer from `World::find` would last. Names no value if it has none or is gone.
    [[nodiscard]] ValueView find(const World& world, Entity entity) const noexcept;
    /// The same to write to, which counts as a change.
    [[nodiscard]] ValueRef edit(World& world, Entity entity) const noexcept;

    /// As `World::add`: inserts or replaces, with what it requires. `value` must come from `make`, or be empty to add a
    /// value-initialised one.
    bool add(World& world, Entity entity, OwnedValue value = {}) const;
    bool remove(World& world, Entity entity) const;

private:
    friend detail::SchemaAccess;
    Description() noexcept = default;

    detail::DescribedType* type_ = nullptr;
    std::string_view name_;
};

}  // namespace kitloft
