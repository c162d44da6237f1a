#pragma once

#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/save/detail/value_type.hpp>

namespace kitloft {

namespace detail {
class OldComponent;
}

/// A component or resource as an older version of the game wrote it. Good until the migration hook returns.
/// Fields go by their names in the file; dots lead into nested structs, as in "armour.weight".
class SavedFields {
public:
    SavedFields(const SavedFields&) = delete;
    SavedFields& operator=(const SavedFields&) = delete;

    /// The version that wrote it.
    [[nodiscard]] int version() const noexcept;
    [[nodiscard]] bool has(std::string_view field) const;

    /// Reads a field into a variable of any type that a field may have. Fails if it is missing or of another kind.
    template <class T>
    Result<void> read(std::string_view field, T& into) {
        return read_erased(field, detail::ValueAccess::refer(detail::value_type<T>(types()), std::addressof(into)));
    }

private:
    friend detail::OldComponent;
    explicit SavedFields(detail::OldComponent& old) noexcept : old_(&old) {}

    detail::ValueTypes& types() noexcept;
    Result<void> read_erased(std::string_view field, ValueRef into);

    detail::OldComponent* old_;
};

}  // namespace kitloft
