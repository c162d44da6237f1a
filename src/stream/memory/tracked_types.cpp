#include "stream/memory/tracked_types.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <kitloft/scene.hpp>
#include <kitloft/stream/components.hpp>

#include "save/scenes/plan.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {
namespace {

std::uint32_t short_address(std::uint64_t path) noexcept {
    return static_cast<std::uint32_t>(path ^ path >> 32U);
}

template <class... Types>
bool is_any_of(TypeId type) noexcept {
    return ((type == type_id<Types>()) || ...);
}

TrackedField::Role role_of(TypeId type, std::string_view field) noexcept {
    if (field == "seconds" && is_any_of<Level, AnimatedTile, Animation, ModelAnimator>(type))
        return TrackedField::Role::clock;
    if ((field == "image" || field == "source") && is_any_of<Sprite>(type)) return TrackedField::Role::tile_frame;
    return TrackedField::Role::state;
}

std::size_t comparable_bytes(const ValueType& type) noexcept {
    using enum ValueKind;
    // An aligned glm vector has padding.
    const bool is_packed =
        type.kind == vector && type.size_bytes == type.fields.size() * type.fields.front().type->size_bytes;
    const bool is_scalar =
        std::ranges::count(std::array{boolean, integer, unsigned_integer, number, enumeration, color}, type.kind) != 0;
    return is_packed || is_scalar ? type.size_bytes : 0;
}

TrackedType track(const Description& description) {
    TrackedType type{.description = &description,
                     .id = description.type(),
                     .address = short_address(component_path(description)),
                     .plain = description.make(),
                     .writes_in_part = is_kitloft_component(description) && description.version() == 1};
    // Its one field is set whenever it wakes.
    if (description.type() == type_id<Streamed>()) return type;
    const ValueView plain = type.plain.view();
    for (const Leaf& leaf : leaves_of(description, plain)) {
        const std::string_view name = leaf.field < plain.size() ? plain.name_at(leaf.field) : std::string_view{};
        type.fields.push_back({short_address(leaf.path), leaf.field, leaf.value, role_of(description.type(), name),
                               comparable_bytes(ValueAccess::type(leaf.value))});
    }
    type.has_references = can_contain(ValueAccess::type(plain), ValueKind::entity);
    return type;
}

}  // namespace

TrackedTypes::TrackedTypes(const Schema& schema) : schema_(schema) {
    const SchemaState& state = *SchemaAccess::state(schema);
    for (const Description* description : schema.components()) {
        const TypeId type = description->type();
        const bool is_derived = is_any_of<WorldTransform, WorldTransform3d, DrawOrder, LastPicture>(type);
        const bool is_streamings = is_any_of<StreamOrigin, RegionMemory, Sleeper, KeepsId>(type);
        if (!is_derived && !is_streamings && !state.skipped.contains(type)) types_.push_back(track(*description));
    }
    std::ranges::sort(types_, {}, [](const TrackedType& type) {
        const DescribedType& described = SchemaAccess::type(*type.description);
        return std::tuple{!is_kitloft_component(*type.description), described.required.size(),
                          std::string_view{described.saved_name}};
    });
    for (TrackedType& type : types_) {
        type.order = by_type_.size();
        by_type_.emplace(type.description->type(), &type);
        by_address_.emplace(type.address, &type);
    }
    for (TrackedType& type : types_) {
        for (const CellMaker& required : SchemaAccess::type(*type.description).required) {
            if (const TrackedType* found = find(TypeId{*required.type->info})) type.required.push_back(found);
        }
    }
    for (const Renaming& renaming : renamings_in(schema).of_components)
        renamed_.emplace(short_address(renaming.former), short_address(renaming.now));
}

const TrackedType* TrackedTypes::find(TypeId type) const noexcept {
    const auto found = by_type_.find(type);
    return found != by_type_.end() ? found->second : nullptr;
}

const TrackedType* TrackedTypes::at_address(std::uint32_t address) const noexcept {
    const auto found = by_address_.find(address);
    return found != by_address_.end() ? found->second : nullptr;
}

const Description* TrackedTypes::find_relation(TypeId type) const noexcept {
    return SchemaAccess::state(schema_)->skipped.contains(type) ? nullptr : schema_.find_relation(type);
}

std::uint32_t TrackedTypes::current_address(std::uint32_t address) const noexcept {
    const auto found = renamed_.find(address);
    return found != renamed_.end() ? found->second : address;
}

}  // namespace kitloft::detail
