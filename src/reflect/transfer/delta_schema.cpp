#include "reflect/transfer/delta_schema.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <kitloft/core/detail/fnv.hpp>

#include "reflect/transfer/delta_bytes.hpp"
#include "reflect/transfer/written_types.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft::detail {
namespace {

/// Spells out all that decides how a delta is read. C++ names and the widths of integers differ between platforms, so
/// they are left out.
class SchemaSpelling {
public:
    void add_types(const std::vector<DeltaType>& types) {
        append_varint(text_, types.size());
        for (const DeltaType& sent : types) {
            const DescribedType& type = SchemaAccess::type(*sent.description);
            add_name(type.saved_name);
            append_varint(text_, static_cast<std::uint64_t>(sent.description->version()));
            append_varint(text_, (type.cell.type->one_target ? 1U : 0U) + (type.cell.type->despawns_sources ? 2U : 0U));
            add_type(*type.value);
        }
    }

    [[nodiscard]] std::uint32_t hash() const noexcept { return std::max<std::uint32_t>(fnv1a_32(text_), 1); }

private:
    void add_name(std::string_view name) {
        append_varint(text_, name.size());
        text_ += name;
    }

    void add_type(const ValueType& type) {
        // A type that contains itself is spelled as how far out it began.
        const auto open = std::ranges::find(open_, &type);
        append_varint(text_, static_cast<std::uint64_t>(open_.end() - open));
        if (open != open_.end()) return;
        append_varint(text_, static_cast<std::uint64_t>(type.kind));
        open_.push_back(&type);
        add_parts(type);
        open_.pop_back();
    }

    void add_parts(const ValueType& type) {
        if (type.kind == ValueKind::text) return;
        if (type.kind == ValueKind::number) append_varint(text_, type.width_bytes);
        append_varint(text_, type.fields.size());
        for (const FieldType& field : type.fields) {
            add_name(field.name);
            add_type(*field.type);
        }
        append_varint(text_, type.choices.size());
        for (const EnumChoice& choice : type.choices) {
            add_name(choice.name);
            append_varint(text_, static_cast<std::uint64_t>(choice.value));
        }
        if (has_keys(type)) add_type(*type.key);
        if (has_keys(type) || has_elements(type)) add_type(*type.element);
        if (type.kind == ValueKind::variant) {
            for (const ValueType* alternative : type.alternatives) add_type(*alternative);
        }
        if (type.settings != nullptr) add_type(*type.settings);
    }

    std::string text_;
    std::vector<const ValueType*> open_;
};

std::vector<DeltaType> delta_types(const SchemaState& schema, const DescriptionList& list) {
    std::vector<DeltaType> types;
    for (const Description* description : written_types(schema, list)) {
        const DescribedType& described = SchemaAccess::type(*description);
        DeltaType type{description, flat_fields(*description), {}, described.value->size_bytes};
        for (const CellMaker& required : described.required) {
            const TypeId needed{*required.type->info};
            if (schema.components.find(needed) != nullptr && !schema.skipped.contains(needed)) continue;
            type.unsent_needs.push_back(required);
            type.size_bytes += required.type->size;
        }
        types.push_back(std::move(type));
    }
    return types;
}

}  // namespace

DeltaSchema::DeltaSchema(const Schema& described) : schema(described) {
    const SchemaState& state = *SchemaAccess::state(schema);
    revision = state.revision;
    components = delta_types(state, state.components);
    relations = delta_types(state, state.relations);
    SchemaSpelling spelling;
    spelling.add_types(components);
    spelling.add_types(relations);
    fingerprint = spelling.hash();
}

void DeltaSchema::expect_unchanged(std::string_view call) const noexcept {
    if (SchemaAccess::state(schema)->revision == revision) return;
    stop({"Replicator::", call, ": its schema has gained a type or a field.\nDescribe everything before making it."});
}

}  // namespace kitloft::detail
