#pragma once

// Between a tween's field, its name, and its address in a world.

#include <string>
#include <string_view>

#include "effects/tweens/values.hpp"

namespace kitloft::detail {

struct SchemaState;

struct TweenAccess {
    static const std::string& name(const TweenField& field) noexcept { return field.name_; }
    static const TweenTarget& target(const TweenField& field) noexcept { return field.target_; }
    static TweenTarget& target(TweenField& field) noexcept { return field.target_; }
};

inline constexpr std::string_view undescribed_field = "(a field that is not described)";

/// Returns `undescribed_field` for a member pointer to one.
[[nodiscard]] std::string name_of_field(const SchemaState& schema, const TweenField& field);

/// Fails if a tween has such a pointer, since it could not be loaded again.
Result<void> expect_tweens_named(const SchemaState& schema, const World& world);

/// Fails if the schema has the component, but no such field in it. A tool's schema lacks the game's components.
Result<void> read_field_name(const SchemaState& schema, std::string_view name, TweenField& field);

/// The address is null for a timer, and where the entity lacks the field now. A name's field is remembered in `field`.
[[nodiscard]] Result<TweenedField> find_field(World& world, Entity entity, const SchemaState& schema,
                                              TweenField& field);

}  // namespace kitloft::detail
