#pragma once

#include <string_view>

#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/reflect/value.hpp>

namespace kitloft {

class World;

namespace detail {
struct DescribedType;
struct SchemaAccess;
}  // namespace detail

/// Run-time reflection for one component, resource or relation type: finds, makes, adds and removes values without
/// naming the type. It is owned by its `Schema`, and keeps its address while that lives.
///
/// The calls with one entity are for components and resources; a resource ignores the entity. Those with two are for
/// relations. With the other kind of type, they find and remove nothing, and `add` and `relate` stop the program.
class Description {
public:
    Description(const Description&) = delete;
    Description& operator=(const Description&) = delete;

    /// Its name in the schema. For one of Kitloft's types this is the short name, "Sprite", unless the game took that.
    [[nodiscard]] std::string_view name() const noexcept { return name_; }
    [[nodiscard]] TypeId type() const noexcept;
    /// The highest version passed to `Describer::migrate`, or 1.
    [[nodiscard]] int version() const noexcept;
    /// Whether it is internal state: saved games keep it, scene files cannot hold it, and editors should hide it.
    [[nodiscard]] bool internal() const noexcept;

    /// Returns a new value-initialised component, resource or relation, which is in no world.
    [[nodiscard]] OwnedValue make() const;

    /// Returns the entity's component, or an empty view if it has none or is not alive. The view is valid for as long
    /// as a pointer from `World::find` would be.
    [[nodiscard]] ValueView find(const World& world, Entity entity) const noexcept;
    /// As `find`, but writable. Change filters count the call as a change.
    [[nodiscard]] ValueRef edit(World& world, Entity entity) const noexcept;

    /// As `World::add`: inserts or replaces the component, and adds those that it requires. `value` must come from
    /// `make`, or be empty to add a value-initialised one. Returns false if the entity is not alive.
    bool add(World& world, Entity entity, OwnedValue value = {}) const;
    /// Returns false if there was nothing to remove.
    bool remove(World& world, Entity entity) const;

    /// Returns the data of the relation from one entity to another, or an empty view if there is none. The view is
    /// valid for as long as a pointer from `World::find_relation` would be.
    [[nodiscard]] ValueView find(const World& world, Entity from, Entity to) const noexcept;
    [[nodiscard]] ValueRef edit(World& world, Entity from, Entity to) const noexcept;
    /// As `World::relate`, with a `value` as for `add`. To remove a relation, pass `type()` to `World::unrelate`.
    bool relate(World& world, Entity from, Entity to, OwnedValue value = {}) const;

private:
    friend detail::SchemaAccess;
    Description() noexcept = default;

    detail::DescribedType* type_ = nullptr;
    std::string_view name_;
};

}  // namespace kitloft
