#pragma once

// A packed value is a component or relation as captures keep it and deltas send it: its flat fields, one after another.
// Numbers, colours and entities are binary. Any other field is its length and its positional JSON.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/node.hpp"
#include "reflect/json_values.hpp"
#include "reflect/transfer/delta_bytes.hpp"
#include "reflect/transfer/delta_schema.hpp"
#include "reflect/transfer/untrusted_input.hpp"

namespace kitloft::detail {

class ValuePacker {
public:
    /// `reference` gives what stands for an entity other than `Entity{}`.
    explicit ValuePacker(std::function<std::uint64_t(Entity)> reference);
    ValuePacker(const ValuePacker&) = delete;
    ValuePacker& operator=(const ValuePacker&) = delete;

    [[nodiscard]] Result<std::string> pack(const DeltaType& type, ValueView value);

private:
    Result<void> pack_field(const FlatField& field, ValueView value, std::string& out);

    std::function<std::uint64_t(Entity)> reference_;
    JsonWriting writing_;
    std::string json_;
};

/// Entities are unpacked as `placeholder`s.
class ValueUnpacker {
public:
    ValueUnpacker(DecodingBudget& budget, const HandleLoader& loader);

    /// Reads the fields that `mask` has, or all if it is empty. `packed` must be as `take_packed` or `take_patch` gave
    /// it.
    Result<void> unpack(const DeltaType& type, std::string_view packed, std::string_view mask, ValueRef into);

private:
    Result<void> unpack_field(const FlatField& field, std::string_view bytes, ValueRef into);

    JsonReading reading_;
    Node json_;
};

/// Takes one packed value. If the cursor fails, the result is of no use.
[[nodiscard]] std::string_view take_packed(const DeltaType& type, DeltaCursor& from) noexcept;

/// Appends a mask with a bit for each field that differs between two packed values, and then those fields.
void append_patch(const DeltaType& type, std::string_view before, std::string_view after, std::string& out);

struct PatchedValue {
    std::string packed{};
    std::string_view mask{};
};

/// Takes what `append_patch` wrote. Returns false if it is cut short, changes nothing or does not fit `before`.
[[nodiscard]] bool take_patch(const DeltaType& type, std::string_view before, DeltaCursor& from, PatchedValue& into);

/// The fields that a mask has, or all if it is empty.
[[nodiscard]] std::vector<const FlatField*> masked_fields(const DeltaType& type, std::string_view mask);

}  // namespace kitloft::detail
