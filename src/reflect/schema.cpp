#include <algorithm>
#include <utility>

#include "core/utf8.hpp"
#include "reflect/json_values.hpp"
#include "reflect/saved_game/save_format.hpp"
#include "reflect/schema_state.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft {
namespace detail {
namespace {

void expect_name(std::string_view name, TypeId type) noexcept {
    if (name.empty() || !is_valid_utf8(name)) stop({"Schema: a name for ", type.name(), " is empty or is not UTF-8."});
}

void expect_new_field_name(const ValueType& type, std::string_view name) noexcept {
    expect_name(name, type.id);
    if (name.find('.') != std::string_view::npos) {
        stop({"Schema: the field \"", name, "\" of ", type.id.name(), " has a dot, which would lead into a struct."});
    }
    for (const FieldType& field : type.fields) {
        if (field.name == name || std::ranges::count(field.former_names, name) != 0) {
            stop({"Schema: ", type.id.name(), " already has, or had, a field \"", name,
                  "\".\nGive the new one another name, or move the old value with migrate."});
        }
    }
}

DescribedType& expect_component_or_resource(const ErasedDescriber& describer, std::string_view call) noexcept {
    if (describer.description == nullptr) {
        stop({"Describer::", call, ": ", describer.value->id.name(), " is being described as a field's type.\n",
              "Call it on the relation, component or resource that has the field."});
    }
    return SchemaAccess::type(*describer.description);
}

/// Returns the address of `value`, which is first made if it is empty.
void* value_to_store(const Description& description, OwnedValue& value, std::string_view call) {
    if (!value.view()) value = description.make();
    if (value.view().type() != description.type()) {
        stop({"Description::", call, ": a ", value.view().type().name(), " is not a ", description.type().name(), "."});
    }
    return ValueAccess::address(value.view());
}

}  // namespace

ValueType& ValueTypes::find_or_add(TypeId id, void (*fill)(ValueTypes&, ValueType&)) {
    for (const ValueTypes* types : {base, static_cast<const ValueTypes*>(this)}) {
        if (types == nullptr) continue;
        if (const auto known = types->own.find(id); known != types->own.end()) return *known->second;
    }
    ValueType& type = *(own[id] = std::make_unique<ValueType>());
    type.id = id;
    fill(*this, type);
    return type;
}

void fill_rect(ValueTypes& types, ValueType& type) {
    type.kind = ValueKind::vector;
    for (const auto& [name, member] :
         {std::pair{"x", &Rect::x}, {"y", &Rect::y}, {"width", &Rect::width}, {"height", &Rect::height}}) {
        type.fields.push_back(field_type<Rect>(types, name, member));
    }
}

const Description* DescriptionList::find_saved(std::string_view name) const noexcept {
    const auto found = by_name.find(name);
    return found != by_name.end() ? found->second : nullptr;
}

const Description* DescriptionList::find(std::string_view name) const noexcept {
    const Description* found = find_saved(name);
    return found != nullptr ? found : find_saved(std::string{built_in_prefix}.append(name));
}

const Description* DescriptionList::find(TypeId type) const noexcept {
    const auto found = by_type.find(type);
    return found != by_type.end() ? found->second : nullptr;
}

void DescriptionList::add_name(std::string_view name, Description& description) {
    expect_name(name, description.type());
    if (const Description* named = by_name.emplace(name, &description).first->second; named != &description) {
        stop({"Schema: \"", name, "\" cannot name ", description.type().name(), ": it already names ",
              named->type().name(), "."});
    }
    if (const auto built_in = by_name.find(std::string{built_in_prefix}.append(name)); built_in != by_name.end()) {
        SchemaAccess::set_name(*built_in->second, SchemaAccess::type(*built_in->second).saved_name);
    }
}

Description& SchemaAccess::add(SchemaState& state, DescribedType type) {
    Description& description = *state.owned_descriptions.emplace_back(new Description);
    description.type_ = state.owned_types.emplace_back(std::make_unique<DescribedType>(std::move(type))).get();
    DescriptionList& list = state.list_for(*description.type_);
    const std::string_view name = description.type_->saved_name;
    const bool shortens =
        name.starts_with(built_in_prefix) && list.find_saved(name.substr(built_in_prefix.size())) == nullptr;
    description.name_ = shortens ? name.substr(built_in_prefix.size()) : name;
    list.add_name(name, description);
    list.in_order.push_back(&description);
    list.by_type.emplace(description.type(), &description);
    ++state.revision;
    return description;
}

ValueTypes& ErasedDescriber::types() const noexcept {
    return schema->types;
}

void ErasedDescriber::add_field(FieldType field, FieldOptions options) const {
    // A game's struct may have the members of a container, and a game may name the parts of a standard type itself.
    if (value->kind == ValueKind::tuple) value->fields.clear();
    if (value->kind == ValueKind::list || value->kind == ValueKind::tuple || value->kind == ValueKind::variant ||
        has_keys(*value)) {
        value->kind = ValueKind::record;
    }
    if (value->kind != ValueKind::record) {
        stop({"Schema: ", value->id.name(), " is stored whole, so it takes no field \"", field.name, "\"."});
    }
    expect_new_field_name(*value, field.name);
    for (const std::string& former : options.was) expect_new_field_name(*value, former);
    field.former_names = std::move(options.was);
    value->fields.push_back(std::move(field));
    ++schema->revision;
}

void ErasedDescriber::add_former_name(std::string_view name) const {
    schema->list_for(expect_component_or_resource(*this, "was")).add_name(name, *description);
}

void ErasedDescriber::add_migration(Migration migration) const {
    std::vector<Migration>& migrations = expect_component_or_resource(*this, "migrate").migrations;
    if (migration.version < 2 || std::ranges::count(migrations, migration.version, &Migration::version) != 0) {
        stop({"Describer::migrate: ", description->name(), " already has version ", std::to_string(migration.version),
              ".\nVersions start at 1, so give the first hook 2, and each later one a number of its own."});
    }
    const auto place = std::ranges::upper_bound(migrations, migration.version, {}, &Migration::version);
    migrations.insert(place, std::move(migration));
}

void ErasedDescriber::make_internal() const {
    expect_component_or_resource(*this, "internal").internal = true;
}

}  // namespace detail

using detail::SchemaAccess;
using detail::ValueAccess;

Schema Schema::make_empty() {
    auto state = std::make_shared<detail::SchemaState>();
    // Their contents are saved under their own names.
    state->skipped = {type_id<detail::UnknownValues>(), type_id<detail::UnknownRelations>()};
    return Schema{state};
}

std::span<const Description* const> Schema::components() const noexcept {
    return state_->components.in_order;
}

std::span<const Description* const> Schema::resources() const noexcept {
    return state_->resources.in_order;
}

std::span<const Description* const> Schema::relations() const noexcept {
    return state_->relations.in_order;
}

const Description* Schema::find_component(std::string_view name) const noexcept {
    return state_->components.find(name);
}

const Description* Schema::find_component(TypeId type) const noexcept {
    return state_->components.find(type);
}

const Description* Schema::find_resource(std::string_view name) const noexcept {
    return state_->resources.find(name);
}

const Description* Schema::find_relation(std::string_view name) const noexcept {
    return state_->relations.find(name);
}

const Description* Schema::find_relation(TypeId type) const noexcept {
    return state_->relations.find(type);
}

detail::ValueTypes& Schema::types() noexcept {
    return state_->types;
}

detail::ErasedDescriber Schema::describe(std::string_view name, detail::DescribedType type) {
    detail::ErasedDescriber describer = describe(*state_->types.own.at(type.value->id));
    detail::DescriptionList& list = state_->list_for(type);
    if (const auto known = list.by_type.find(type.value->id); known != list.by_type.end()) {
        if (list.find(name) != known->second) {
            detail::stop({"Schema: ", type.value->id.name(), " is already described as \"", known->second->name(),
                          "\", and cannot be \"", name, "\" too.\nUse was() for a name that it had before."});
        }
        describer.description = known->second;
    } else {
        type.saved_name = name;
        type.types = &state_->types;
        describer.description = &SchemaAccess::add(*state_, std::move(type));
    }
    return describer;
}

detail::ErasedDescriber Schema::describe(detail::ValueType& type) {
    type.described = true;
    return {state_.get(), &type};
}

detail::ValueType& Schema::as_text(detail::ValueType& type) {
    if (type.kind == ValueKind::tuple) type.fields.clear();
    if (type.kind == ValueKind::text || !type.fields.empty()) {
        detail::stop({"Schema::text: ", type.id.name(), " is already text, or has fields."});
    }
    type.kind = ValueKind::text;
    return *describe(type).value;
}

void Schema::add_choice(detail::ValueType& type, std::string_view name, std::int64_t value) {
    detail::expect_name(name, type.id);
    const auto known = std::ranges::find(type.choices, name, &EnumChoice::name);
    if (known == type.choices.end()) {
        type.choices.push_back({std::string{name}, value});
    } else if (known->value != value) {
        detail::stop({"Schema: \"", name, "\" names two values of ", type.id.name(), "."});
    }
}

void Schema::name_alternatives(detail::ValueType& type, std::initializer_list<std::string_view> names) {
    if (type.kind != ValueKind::variant || names.size() != type.alternatives.size()) {
        detail::stop({"Schema::alternatives: ", type.id.name(), " is not a variant of ", std::to_string(names.size()),
                      " types that can be fields.\nGive one name for each alternative."});
    }
    const std::vector<EnumChoice> former = std::exchange(type.choices, {});
    std::int64_t index = 0;
    for (const std::string_view name : names) add_choice(type, name, index++);
    for (const EnumChoice& choice : former) add_choice(type, choice.name, choice.value);
}

Result<void> Schema::check() const {
    for (const std::span<const Description* const> list : {components(), resources(), relations()}) {
        for (const Description* description : list) {
            if (Result<void> whole = detail::expect_described(*description); !whole) return whole;
        }
    }
    return {};
}

void Schema::skip_erased(TypeId type) {
    state_->skipped.insert(type);
}

TypeId Description::type() const noexcept {
    return type_->value->id;
}

int Description::version() const noexcept {
    return type_->migrations.empty() ? 1 : type_->migrations.back().version;
}

bool Description::internal() const noexcept {
    return type_->internal;
}

OwnedValue Description::make() const {
    return ValueAccess::make(*type_->value);
}

ValueView Description::find(const World& world, Entity entity) const noexcept {
    if (type_->relate != nullptr) return {};
    const bool resource = type_->find_resource != nullptr;
    return ValueAccess::refer(*type_->value, resource ? type_->find_resource(world) : world.find(entity, type()));
}

ValueRef Description::edit(World& world, Entity entity) const noexcept {
    if (type_->relate != nullptr) return {};
    const bool resource = type_->find_resource != nullptr;
    return ValueAccess::refer(*type_->value, resource ? type_->find_resource(world) : world.find(entity, type()));
}

bool Description::add(World& world, Entity entity, OwnedValue value) const {
    if (type_->add == nullptr) detail::stop({"Description::add: ", name_, " is a relation.\nCall relate."});
    return type_->add(world, entity, detail::value_to_store(*this, value, "add"));
}

bool Description::remove(World& world, Entity entity) const {
    if (type_->relate != nullptr) return false;
    return type_->remove_resource != nullptr ? type_->remove_resource(world) : world.remove(entity, type());
}

ValueView Description::find(const World& world, Entity from, Entity to) const noexcept {
    if (type_->relate == nullptr) return {};
    return ValueAccess::refer(*type_->value, world.find_relation(from, to, type()));
}

ValueRef Description::edit(World& world, Entity from, Entity to) const noexcept {
    if (type_->relate == nullptr) return {};
    return ValueAccess::refer(*type_->value, world.find_relation(from, to, type()));
}

bool Description::relate(World& world, Entity from, Entity to, OwnedValue value) const {
    if (type_->relate == nullptr) detail::stop({"Description::relate: ", name_, " is not a relation.\nCall add."});
    return type_->relate(world, from, to, detail::value_to_store(*this, value, "relate"));
}

}  // namespace kitloft
