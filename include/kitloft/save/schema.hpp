#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/save/description.hpp>
#include <kitloft/save/detail/described_type.hpp>
#include <kitloft/save/saved_fields.hpp>
#include <kitloft/save/value.hpp>

namespace kitloft {

struct FieldOptions {
    std::vector<std::string> was{};  ///< Names that it had before, under which files may still hold it.
};

namespace detail {
struct SchemaState;

/// A `Describer` without its type.
struct ErasedDescriber {
    SchemaState* schema = nullptr;
    ValueType* value = nullptr;
    Description* description = nullptr;  ///< Null unless it describes a component or resource.

    [[nodiscard]] ValueTypes& types() const noexcept;
    void add_field(FieldType field, FieldOptions options) const;
    void add_former_name(std::string_view name) const;
    void add_migration(Migration migration) const;
    void make_internal() const;
};
}  // namespace detail

/// Goes on with the description of a `T` that a `Schema` has begun. Good while that lives.
template <class T>
class Describer {
public:
    /// Names a field. `member` is `&T::member`, or a function from `T&` to a reference into it.
    /// `ValueKind` lists the types that a field may have. One that is not named is left out of files and tools.
    template <class Member>
    Describer& field(std::string_view name, Member member, FieldOptions options = {}) {
        erased_.add_field(detail::field_type<T>(erased_.types(), name, std::move(member)), std::move(options));
        return *this;
    }

    /// Gives a name that the component or resource had before, under which files may still hold it.
    Describer& was(std::string_view name) {
        erased_.add_former_name(name);
        return *this;
    }

    /// Raises the component's or resource's version, which starts at 1. For each one saved by a version below this,
    /// `hook`, `Result<void>(SavedFields&, T&)`, runs after the fields that still fit have been read; several run in
    /// order of version. A field that no longer fits fails the load unless a hook reads it. So does a hook's error.
    template <class Hook>
    Describer& migrate(int version, Hook hook) {
        erased_.add_migration({version, [hook = std::move(hook)](SavedFields& old, void* value) -> Result<void> {
                                   return hook(old, *static_cast<T*>(value));
                               }});
        return *this;
    }

    /// Marks the component or resource as `Description::internal`.
    Describer& internal() {
        erased_.make_internal();
        return *this;
    }

private:
    friend class Schema;
    explicit Describer(detail::ErasedDescriber erased) noexcept : erased_(erased) {}

    detail::ErasedDescriber erased_;
};

/// The names of a game's components and of their fields, for saved games, scene files, the inspector and `who_holds`:
///
///     schema.component<Health>("Health").field("points", &Health::points).field("most", &Health::most);
///
/// Types may be described in any order, and again to add fields. Kitloft's own come described, as "kitloft.Sprite" and
/// so on; they also answer to "Sprite", unless a type of yours takes that name. A name is UTF-8 and not empty, and a
/// field's has no dot. A bad name, a name for two things or two names for one stops the program.
///
/// Copies share the descriptions and keep them alive. Describe on one thread, before anything else uses the schema;
/// after that any threads may share it.
class Schema {
public:
    Schema();
    Schema(const Schema&) = default;
    Schema& operator=(const Schema&) = default;

    template <class T>
    Describer<T> component(std::string_view name) {
        return Describer<T>{describe(name, detail::described_component<T>(types()))};
    }

    /// A resource that saved games keep. Those that are not described are left alone by saving and loading.
    template <class T>
    Describer<T> resource(std::string_view name) {
        return Describer<T>{describe(name, detail::described_resource<T>(types()))};
    }

    /// A struct that is used as a field. Saving or reading a field whose struct was never described is an error.
    template <class T>
    Describer<T> record() {
        return Describer<T>{describe(detail::value_type<T>(types()))};
    }

    /// Names an enum's values, so that files hold the names. Values without one are written as numbers. Of two names
    /// for one value the first is written and both are read, which is how one is renamed.
    template <class Enum>
        requires std::is_enum_v<Enum>
    void enumeration(std::initializer_list<std::pair<std::string_view, Enum>> choices) {
        detail::ValueType& type = detail::value_type<Enum>(types());
        for (const auto& [name, value] : choices) add_choice(type, name, static_cast<std::int64_t>(value));
    }

    /// Has fields of a type that fits no other kind, such as a random engine, stored as text. `write` is
    /// `std::string(const T&)` and `read` is `Result<void>(std::string_view, T&)`. Threads may call them together.
    template <class T, class Write, class Read>
    void text(Write write, Read read) {
        detail::ValueType& type = as_text(detail::value_type<T>(types()));
        type.to_text = [write](const void* value) -> std::string { return write(*static_cast<const T*>(value)); };
        type.from_text = [read](std::string_view from, void* value) -> Result<void> {
            return read(from, *static_cast<T*>(value));
        };
    }

    /// The load settings that a `Handle<Asset>` may have, which files then hold with its path. Saving a handle whose
    /// settings are not described is an error. Those of `Font` and `Image` come described.
    template <class Asset, class Settings>
    Describer<Settings> settings() {
        detail::ValueType& type = detail::ownable_value_type<Settings>(types());
        type.to_settings = [](const void* value) { return AssetSettings{*static_cast<const Settings*>(value)}; };
        type.in_settings = [](const AssetSettings& given) -> const void* { return given.find<Settings>(); };
        detail::value_type<Handle<Asset>>(types()).settings = &type;
        return record<Settings>();
    }

    /// Leaves a component out of saved games. Saving one that is neither described nor skipped is an error, unless
    /// snapshots leave it out too.
    template <class T>
    void skip() {
        skip_erased(type_id<T>());
    }

    /// In the order described. Good until another is described.
    [[nodiscard]] std::span<const Description* const> components() const noexcept;
    [[nodiscard]] std::span<const Description* const> resources() const noexcept;

    /// Null if there is none. Former names are found too.
    [[nodiscard]] const Description* find_component(std::string_view name) const noexcept;
    [[nodiscard]] const Description* find_component(TypeId type) const noexcept;
    [[nodiscard]] const Description* find_resource(std::string_view name) const noexcept;

private:
    friend detail::SchemaAccess;

    detail::ValueTypes& types() noexcept;
    detail::ErasedDescriber describe(std::string_view name, detail::DescribedType type);
    detail::ErasedDescriber describe(detail::ValueType& type);
    detail::ValueType& as_text(detail::ValueType& type);
    static void add_choice(detail::ValueType& type, std::string_view name, std::int64_t value);
    void skip_erased(TypeId type);

    std::shared_ptr<detail::SchemaState> state_;
};

}  // namespace kitloft
