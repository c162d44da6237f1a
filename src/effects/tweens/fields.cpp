#include "effects/tweens/fields.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <system_error>

#include <glm/gtc/quaternion.hpp>

#include "core/quote.hpp"
#include "reflect/schema_state.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view color_parts = "rgba";

std::optional<TweenShape> shape_of_type(const ValueType& type) noexcept {
    using Number = TweenShape::Number;
    const auto width = static_cast<std::uint8_t>(type.width_bytes);
    switch (type.kind) {
        case ValueKind::number:
            return TweenShape{Number::floating, width, 1};
        case ValueKind::integer:
            return TweenShape{Number::with_sign, width, 1};
        case ValueKind::unsigned_integer:
            return TweenShape{Number::without_sign, width, 1};
        case ValueKind::color:
            return tween_shape<Color>();
        case ValueKind::vector: {
            if (type.id == type_id<glm::quat>()) return tween_shape<glm::quat>();
            std::optional<TweenShape> shape = shape_of_type(*type.fields.front().type);
            if (shape) shape->count = static_cast<std::uint8_t>(type.fields.size());
            return shape;
        }
        default:
            return {};
    }
}

/// A place along a field's path. It follows the types alone if there is no value to follow.
struct FieldWalk {
    const ValueType* type = nullptr;
    void* address = nullptr;
    bool in_place = true;  ///< It has gone through nothing that may be resized or emptied.

    void enter_element(std::size_t index) {
        address = address != nullptr && index < type->size(address) ? type->at(address, index) : nullptr;
        in_place = false;
        type = type->element;
    }

    void enter_optionals() {
        while (type->kind == ValueKind::optional) enter_element(0);
    }

    Result<void> enter(std::string_view name) {
        if (type->kind == ValueKind::list) {
            std::size_t index = 0;
            const auto [stop, fault] = std::from_chars(name.data(), name.data() + name.size(), index);
            if (stop != name.data() + name.size() || fault != std::errc{})
                return Error{in_quotes(name) + " is not an index of its list."};
            enter_element(index);
            return {};
        }
        for (const FieldType& field : type->fields) {
            if (field.name != name && std::ranges::find(field.former_names, name) == field.former_names.end()) continue;
            address = address != nullptr ? field.address_in(address) : nullptr;
            type = field.type;
            return {};
        }
        NameSuggester nearest{name};
        std::string names;
        for (const FieldType& field : type->fields) {
            nearest.offer(field.name);
            names.append(names.empty() ? "" : ", ").append(field.name);
        }
        if (type->kind == ValueKind::color) names = "r, g, b, a";
        return Error{"there is no field " + in_quotes(name) + "." + (nearest.best().empty() ? "" : nearest.advice({})) +
                     " It has: " + (names.empty() ? "none" : names) + "."};
    }

    Result<TweenedField> follow(std::string_view path) {
        while (!path.empty()) {
            const std::string_view name = path.substr(0, path.find('.'));
            path.remove_prefix(std::min(name.size() + 1, path.size()));
            const std::size_t channel = name.size() == 1 ? color_parts.find(name.front()) : name.npos;
            if (type->kind == ValueKind::color && channel != name.npos && path.empty()) {
                return TweenedField{address != nullptr ? static_cast<std::byte*>(address) + channel : nullptr,
                                    tween_shape<std::uint8_t>()};
            }
            if (const Result<void> entered = enter(name); !entered) return entered.error();
            enter_optionals();
        }
        if (const std::optional<TweenShape> shape = shape_of_type(*type)) return TweenedField{address, *shape};
        return Error{R"(that is no number, vector or colour. Name such a field, as in "Sprite.tint".)"};
    }
};

struct SplitName {
    const Description* component = nullptr;
    std::string_view path{};
};

/// A component's own name may have dots.
SplitName split_name(const SchemaState& schema, std::string_view name) {
    constexpr int most_dots = 8;
    std::size_t dot = name.find('.');
    for (int dots = 0; dots < most_dots; ++dots, dot = name.find('.', dot + 1)) {
        if (const Description* component = schema.components.find(name.substr(0, dot)))
            return {component, dot != name.npos ? name.substr(dot + 1) : std::string_view{}};
        if (dot == name.npos) break;
    }
    return {};
}

Error field_error(std::string_view name, const std::string& cause) {
    return {"cannot tween " + in_quotes(name) + ": " + cause};
}

Error unknown_component(const SchemaState& schema, std::string_view name) {
    const std::string_view asked = name.substr(0, name.find('.'));
    NameSuggester nearest{asked};
    for (const Description* component : schema.components.in_order) nearest.offer(component->name());
    return field_error(name, "the schema has no component " + in_quotes(asked) + "." +
                                 nearest.advice("Describe it with Schema::component."));
}

/// Appends the path from `value` to the field that is at `address`, and returns whether there is one.
bool append_path_to(const ValueType& type, void* value, const void* address, TweenShape shape, std::string& path) {
    if (value == address && shape_of_type(type) == shape) return true;
    const std::size_t length = path.size();
    for (const FieldType& field : type.fields) {
        path.append(".").append(field.name);
        if (append_path_to(*field.type, field.address_in(value), address, shape, path)) return true;
        path.resize(length);
    }
    return false;
}

}  // namespace

std::string name_of_field(const SchemaState& schema, const TweenField& field) {
    const TweenTarget& target = TweenAccess::target(field);
    if (!TweenAccess::name(field).empty() || target.shape.count == 0) return TweenAccess::name(field);
    if (const Description* component = schema.components.find(target.component)) {
        OwnedValue sample = component->make();
        void* const start = ValueAccess::address(sample.edit());
        std::string name{component->name()};
        const void* const address = static_cast<std::byte*>(start) + target.offset;
        if (append_path_to(ValueAccess::type(sample.view()), start, address, target.shape, name)) return name;
    }
    return std::string{undescribed_field};
}

Result<void> expect_tweens_named(const SchemaState& schema, const World& world) {
    Result<void> named;
    if (schema.skipped.contains(type_id<Tweens>())) return named;
    world.query<const Tweens>().include_disabled().each([&](const Tweens& tweens) {
        for (const Tween& each : tweens.list) {
            if (name_of_field(schema, each.field) != undescribed_field) continue;
            named =
                Error{"A tween changes a member of " + std::string{TweenAccess::target(each.field).component.name()} +
                      " that the schema has no name for. Describe that field, so that the tween can be saved."};
        }
    });
    return named;
}

Result<void> read_field_name(const SchemaState& schema, std::string_view name, TweenField& field) {
    if (const auto [component, path] = split_name(schema, name); component != nullptr) {
        const Result<TweenedField> found = FieldWalk{SchemaAccess::type(*component).value}.follow(path);
        if (!found) return field_error(name, found.error().message);
    }
    field = name;
    return {};
}

Result<TweenedField> find_field(World& world, Entity entity, const SchemaState& schema, TweenField& field) {
    TweenTarget& target = TweenAccess::target(field);
    if (target.shape.count != 0) {
        auto* const start = static_cast<std::byte*>(world.find(entity, target.component));
        return TweenedField{start != nullptr ? start + target.offset : nullptr, target.shape};
    }
    const std::string& name = TweenAccess::name(field);
    if (name.empty()) return TweenedField{};
    const auto [component, path] = split_name(schema, name);
    if (component == nullptr) return unknown_component(schema, name);

    const ValueType& type = *SchemaAccess::type(*component).value;
    void* const start = world.find(entity, component->type());
    FieldWalk walk{&type, start};
    Result<TweenedField> found = walk.follow(path);
    if (!found) return field_error(name, found.error().message);
    // A field that is described by a function may lie outside its component.
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(found->address) - reinterpret_cast<std::uintptr_t>(start);
    if (found->address != nullptr && walk.in_place && offset < type.size_bytes)
        target = {component->type(), static_cast<std::uint32_t>(offset), found->shape};
    return found;
}

}  // namespace kitloft::detail
