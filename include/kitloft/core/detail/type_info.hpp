#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <kitloft/core/detail/compiler.hpp>
#include <kitloft/core/detail/fnv.hpp>

namespace kitloft::detail {

template <class T>
constexpr const char* signature_with() noexcept {
    return KITLOFT_FUNCTION_SIGNATURE;
}

template <class T>
constexpr std::string_view spell_type() noexcept {
    // What surrounds the name differs by compiler, but not by type, so a known type measures it.
    constexpr std::string_view known = signature_with<double>();
    constexpr std::size_t before = known.rfind("double");
    constexpr std::size_t around = known.size() - std::string_view{"double"}.size();
    const std::string_view signature = signature_with<T>();
    std::string_view name = signature.substr(before, signature.size() - around);
#ifdef _MSC_VER
    for (const std::string_view keyword : {"struct ", "class ", "enum ", "union "}) {
        if (name.starts_with(keyword)) name.remove_prefix(keyword.size());
    }
#endif
    return name;
}

constexpr std::uint64_t hash_type_name(std::string_view name) noexcept {
    const std::uint64_t hash = fnv1a_64(name);
    return hash ^ (hash >> 32U);
}

template <class T>
inline constexpr std::uint64_t type_hash = hash_type_name(spell_type<T>());

/// The linker leaves one of these per type in each executable or shared library.
struct TypeInfo {
    std::string_view name;
    std::uint64_t hash;
    const char* binary;
};

KITLOFT_PER_BINARY inline char this_binary = 0;

// Not const, so that no linker folds the records of two same-named types into one.
template <class T>
inline constinit TypeInfo type_info{spell_type<T>(), type_hash<T>, &this_binary};

/// Whether two different records describe one type.
KITLOFT_PURE bool same_type_in_two_binaries(const TypeInfo& a, const TypeInfo& b) noexcept;

}  // namespace kitloft::detail
