#pragma once

#include <string>
#include <vector>

#include <kitloft/reflect/description.hpp>
#include <kitloft/reflect/detail/erased_value.hpp>

namespace kitloft::detail {

/// A part of a component or relation that a delta sends or leaves out as a whole. Structs, vectors and tuples are
/// opened, so `Transform` has "Transform.position.x"; a list, an optional or a variant is one field.
struct FlatField {
    std::string name{};
    const ValueType* type = nullptr;
    std::vector<const FieldType*> path{};

    [[nodiscard]] ValueRef in(ValueView whole) const {
        void* address = ValueAccess::address(whole);
        for (const FieldType* step : path) address = step->address_in(address);
        return ValueAccess::refer(*type, address);
    }
};

/// In the order described. Valid until the schema gains a field.
[[nodiscard]] std::vector<FlatField> flat_fields(const Description& description);

}  // namespace kitloft::detail
