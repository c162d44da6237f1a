#pragma once

#include <cstdint>
#include <vector>

#include <kitloft/reflect/schema.hpp>

#include "reflect/transfer/flat_fields.hpp"

namespace kitloft::detail {

/// A component or relation as deltas know it.
struct DeltaType {
    const Description* description = nullptr;
    std::vector<FlatField> fields{};
    std::vector<CellMaker> unsent_needs{};  ///< The components that it requires and deltas do not hold.
    std::uint64_t size_bytes = 0;           ///< Of a value in a world, with those.
};

/// Numbers the types of a schema, so that deltas need no names.
struct DeltaSchema {
    explicit DeltaSchema(const Schema& described);

    /// Stops the program, naming `call`, if the schema has gained a type or a field.
    void expect_unchanged(std::string_view call) const noexcept;

    Schema schema;
    std::uint64_t revision = 0;
    std::vector<DeltaType> components;
    std::vector<DeltaType> relations;
    /// A hash of the names, versions and layout of those, which is the same on every platform and is never 0.
    std::uint32_t fingerprint = 0;
};

}  // namespace kitloft::detail
