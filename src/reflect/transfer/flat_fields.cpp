#include "reflect/transfer/flat_fields.hpp"

#include "reflect/schema_state.hpp"

namespace kitloft::detail {
namespace {

/// Ends the descent in a struct that reaches its own type through a field's function.
constexpr std::size_t deepest_flat_field = 8;

void add_flat_fields(const FlatField& whole, std::vector<FlatField>& into) {
    const ValueType& type = *whole.type;
    const bool has_fields =
        type.kind == ValueKind::record || type.kind == ValueKind::vector || type.kind == ValueKind::tuple;
    if (!has_fields || !type.described || whole.path.size() == deepest_flat_field) return into.push_back(whole);
    for (const FieldType& field : type.fields) {
        FlatField part{whole.name + "." + field.name, field.type, whole.path};
        part.path.push_back(&field);
        add_flat_fields(part, into);
    }
}

}  // namespace

std::vector<FlatField> flat_fields(const Description& description) {
    std::vector<FlatField> fields;
    add_flat_fields({std::string{description.name()}, SchemaAccess::type(description).value}, fields);
    return fields;
}

}  // namespace kitloft::detail
