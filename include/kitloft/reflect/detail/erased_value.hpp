#pragma once

// What type-erased code knows of a described type.

#include <cstddef>
#include <functional>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/reflect/detail/keyed_access.hpp>
#include <kitloft/reflect/value.hpp>

namespace kitloft::detail {

struct FieldType {
    std::string name{};
    const ValueType* type = nullptr;
    std::function<void*(void*)> address_in{};  ///< From the address of the struct, gives the field's.
    std::vector<std::string> former_names{};
};

/// What loads a handle's file: `context` if there is one, and otherwise `assets`.
struct HandleLoader {
    Assets* assets = nullptr;
    LoadContext* context = nullptr;
    bool optional = false;  ///< Through a context: a failure does not fail the asset that is being loaded.
    std::source_location where{};
};

/// The type-erased record of a field's type. Each group of members is set only for the kinds that it names.
struct ValueType {
    TypeId id{};
    ValueKind kind = ValueKind::record;
    bool described = true;      ///< False for a struct that some field has but whose own fields were never named.
    bool has_bad_part = false;  ///< It is not `described` because it is a container of what cannot be a field.
    std::size_t size_bytes = 0;

    // Integers, enumerations and numbers.
    std::size_t width_bytes = 0;
    bool is_signed = false;
    std::vector<EnumChoice> choices{};  ///< For variants too.

    // Text that is not a `std::string`.
    std::function<std::string(const void*)> to_text{};
    std::function<Result<void>(std::string_view, void*)> from_text{};
    bool reads_numbers = false;  ///< A JSON number or list is given to `from_text` too, as its JSON text.

    // Records, vectors and tuples.
    std::vector<FieldType> fields{};
    std::vector<FieldType> cached_fields{};  ///< No part of its value, but searched for the holders of assets.

    // Lists and optionals. Sets and maps have `element`, `size` and `erase`, and variants `size` and `at`.
    const ValueType* element = nullptr;
    std::size_t (*size)(const void*) = nullptr;
    void* (*at)(void*, std::size_t) = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    void (*erase)(void*, std::size_t) = nullptr;

    // Sets and maps.
    const ValueType* key = nullptr;
    KeyedAccess keyed{};

    // Variants.
    std::vector<const ValueType*> alternatives{};
    std::size_t (*alternative)(const void*) = nullptr;
    void (*set_alternative)(void*, std::size_t) = nullptr;

    // Assets.
    TypeId asset_type{};
    AnyHandle& (*handle)(void*) = nullptr;
    AnyHandle (*load)(const HandleLoader&, std::string_view path, const LoadOptions&) = nullptr;
    const ValueType* settings = nullptr;

    // Components, resources and settings.
    void* (*make)() = nullptr;
    void (*destroy)(void*) = nullptr;
    AssetSettings (*to_settings)(const void*) = nullptr;
    const void* (*in_settings)(const AssetSettings&) = nullptr;
};

/// One `ValueType` for each type seen so far. Their addresses never change.
struct ValueTypes {
    std::unordered_map<TypeId, std::unique_ptr<ValueType>> own{};
    const ValueTypes* base = nullptr;  ///< Searched first, and never changed.

    /// Finds the type, or adds it and has `fill` complete it.
    ValueType& find_or_add(TypeId id, void (*fill)(ValueTypes&, ValueType&));
};

/// Lets the library make views and look inside them.
struct ValueAccess {
    static ValueRef refer(const ValueType& type, const void* address) noexcept {
        ValueRef value;
        value.type_ = &type;
        value.address_ = const_cast<void*>(address);
        return value;
    }
    /// A value-initialised component, resource or settings.
    static OwnedValue make(const ValueType& type) {
        OwnedValue owned;
        owned.type_ = &type;
        owned.value_ = {type.make(), type.destroy};
        return owned;
    }
    static const ValueType& type(ValueView value) noexcept { return *value.type_; }
    static void* address(ValueView value) noexcept { return value.address_; }
};

}  // namespace kitloft::detail
