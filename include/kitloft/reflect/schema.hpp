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

#include <kitloft/reflect/description.hpp>
#include <kitloft/reflect/detail/described_type.hpp>
#include <kitloft/reflect/saved_fields.hpp>
#include <kitloft/reflect/value.hpp>

namespace kitloft {

struct FieldOptions {
    std::vector<std::string> was{};  ///< The field's former names, which older files may use.
};

namespace detail {
struct BuiltInTypes;
struct SchemaState;

/// A `Describer` without its type.
struct ErasedDescriber {
    SchemaState* schema = nullptr;
    ValueType* value = nullptr;
    Description* description = nullptr;  ///< Null unless it describes a component, resource or relation.

    [[nodiscard]] ValueTypes& types() const noexcept;
    void add_field(FieldType field, FieldOptions options) const;
    void add_former_name(std::string_view name) const;
    void add_migration(Migration migration) const;
    void make_internal() const;
};
}  // namespace detail

/// Adds fields, former names and migrations to the description of `T`. Valid while its `Schema` lives.
template <class T>
class Describer {
public:
    /// Names a field. `member` is `&T::member`, or a function from `T&` to a reference into it.
    /// `ValueKind` lists the types that a field may have. A member that is not named is left out of files and tools.
    template <class Member>
    Describer& field(std::string_view name, Member member, FieldOptions options = {}) {
        erased_.add_field(detail::field_type<T>(erased_.types(), name, std::move(member)), std::move(options));
        return *this;
    }

    /// Adds a former name of the component, resource or relation, which older files may use.
    Describer& was(std::string_view name) {
        erased_.add_former_name(name);
        return *this;
    }

    /// Adds a migration to `version`, which must be 2 or more and not used before; a described type starts at 1.
    /// `hook` is `Result<void>(SavedFields&, T&)`. It runs for each value that was saved with a lower version, after
    /// the fields that still fit have been read. Several hooks run in order of version. The load fails if a hook
    /// returns an error, or if a field no longer fits its type and no hook reads it.
    template <class Hook>
    Describer& migrate(int version, Hook hook) {
        erased_.add_migration({version, [hook = std::move(hook)](SavedFields& old, void* value) -> Result<void> {
                                   return hook(old, *static_cast<T*>(value));
                               }});
        return *this;
    }

    /// Marks the component, resource or relation as `Description::internal`.
    Describer& internal() {
        erased_.make_internal();
        return *this;
    }

private:
    friend class Schema;
    explicit Describer(detail::ErasedDescriber erased) noexcept : erased_(erased) {}

    detail::ErasedDescriber erased_;
};

/// Reflection for a game's types: the names of its components, resources and relations, and their fields. Saved games,
/// scene files, the inspector and `who_holds` all work from it.
///
///     schema.component<Health>("Health").field("points", &Health::points).field("most", &Health::most);
///
/// Types may be described in any order, and again to add fields. A name must be UTF-8 and not empty, and a field's name
/// must have no dot. A bad name, one name for two types, or two names for one type stops the program.
///
/// Copies of a schema share its descriptions and keep them alive. Describe on one thread, before anything else uses the
/// schema; after that, any number of threads may use it.
class Schema {
public:
    /// Returns a schema that describes nothing. This is the way to make one with only `kitloft::reflect`.
    [[nodiscard]] static Schema make_empty();

    /// Starts with Kitloft's own components described, as "kitloft.Sprite" and so on. They are also found as "Sprite",
    /// unless a type of yours takes that name. Needs `<kitloft/save.hpp>` and `kitloft::save`.
    template <class BuiltIn = detail::BuiltInTypes>
    Schema() : Schema(make_empty()) {
        // A template, so that it means the same in every file that can compile it, and needs nothing in those that
        // cannot.
        static_assert(
            requires { sizeof(BuiltIn); },
            "kitloft: Schema() describes Kitloft's own components, so it needs <kitloft/save.hpp>. "
            "With only kitloft::reflect, start from Schema::make_empty().");
        BuiltIn::describe(*this);
    }
    Schema(const Schema&) = default;
    Schema& operator=(const Schema&) = default;

    /// Describes a component. `T` must be default-constructible. A tag needs nothing more than this.
    template <class T>
    Describer<T> component(std::string_view name) {
        return Describer<T>{describe(name, detail::described_component<T>(types()))};
    }

    /// Describes a resource, so that saved games keep it. Saving and loading ignore resources that are not described.
    template <class T>
    Describer<T> resource(std::string_view name) {
        return Describer<T>{describe(name, detail::described_resource<T>(types()))};
    }

    /// Describes a relation, as `component` does a component. Relations have their own names and versions. A type that
    /// is used as both needs both calls, but has one list of fields, so name those only once.
    template <class T>
    Describer<T> relation(std::string_view name) {
        return Describer<T>{describe(name, detail::described_relation<T>(types()))};
    }

    /// Describes a struct that is used as a field. Saving or reading a field whose struct was never described is an
    /// error.
    template <class T>
    Describer<T> record() {
        return Describer<T>{describe(detail::value_type<T>(types()))};
    }

    /// Names an enum's values, so that files hold the names. Values without one are written as numbers. If a value has
    /// two names, the first is written and both are read: to rename one, list its old name after the new.
    template <class Enum>
        requires std::is_enum_v<Enum>
    void enumeration(std::initializer_list<std::pair<std::string_view, Enum>> choices) {
        detail::ValueType& type = detail::value_type<Enum>(types());
        for (const auto& [name, value] : choices) add_choice(type, name, static_cast<std::int64_t>(value));
    }

    /// Names each alternative of a `std::variant`, in order, so that files hold the names and stay right when
    /// alternatives are reordered. Otherwise they hold the index. To rename one, call this again with the new names.
    template <class Variant>
    void alternatives(std::initializer_list<std::string_view> names) {
        name_alternatives(detail::value_type<Variant>(types()), names);
    }

    /// Stores fields of type `T` as text, for a type that fits no `ValueKind`, such as a random engine.
    /// `write` is `std::string(const T&)` and `read` is `Result<void>(std::string_view, T&)`. Both must be thread-safe.
    template <class T, class Write, class Read>
    void text(Write write, Read read) {
        detail::ValueType& type = as_text(detail::value_type<T>(types()));
        type.to_text = [write](const void* value) -> std::string { return write(*static_cast<const T*>(value)); };
        type.from_text = [read](std::string_view from, void* value) -> Result<void> {
            return read(from, *static_cast<T*>(value));
        };
    }

    /// Describes the load settings of a `Handle<Asset>`, so that files store them with its path. Saving a handle whose
    /// settings are not described is an error. The default constructor describes those of `Font` and `Image`.
    template <class Asset, class Settings>
    Describer<Settings> settings() {
        detail::ValueType& type = detail::ownable_value_type<Settings>(types());
        type.to_settings = [](const void* value) { return AssetSettings{*static_cast<const Settings*>(value)}; };
        type.in_settings = [](const AssetSettings& given) -> const void* { return given.find<Settings>(); };
        detail::value_type<Handle<Asset>>(types()).settings = &type;
        return record<Settings>();
    }

    /// Leaves a component or relation out of saved games and written scenes. Saving one that is neither described nor
    /// skipped is an error, though `save_world` also leaves out those that snapshots skip.
    template <class T>
    void skip() {
        skip_erased(type_id<T>());
    }

    /// Fails, naming it, if anything described has a field of a type that is not described. Call it
    /// after describing everything, to find the mistake before the first save does.
    [[nodiscard]] Result<void> check() const;

    /// The described types, in the order described. Valid until another is described.
    [[nodiscard]] std::span<const Description* const> components() const noexcept;
    [[nodiscard]] std::span<const Description* const> resources() const noexcept;
    [[nodiscard]] std::span<const Description* const> relations() const noexcept;

    /// These return null if there is no such type. Former names are found too.
    [[nodiscard]] const Description* find_component(std::string_view name) const noexcept;
    [[nodiscard]] const Description* find_component(TypeId type) const noexcept;
    [[nodiscard]] const Description* find_resource(std::string_view name) const noexcept;
    [[nodiscard]] const Description* find_relation(std::string_view name) const noexcept;
    [[nodiscard]] const Description* find_relation(TypeId type) const noexcept;

private:
    friend detail::SchemaAccess;

    // Not by value, which would make `Schema({})` ambiguous.
    explicit Schema(std::shared_ptr<detail::SchemaState>& state) noexcept : state_(state) {}

    detail::ValueTypes& types() noexcept;
    detail::ErasedDescriber describe(std::string_view name, detail::DescribedType type);
    detail::ErasedDescriber describe(detail::ValueType& type);
    detail::ValueType& as_text(detail::ValueType& type);
    static void add_choice(detail::ValueType& type, std::string_view name, std::int64_t value);
    static void name_alternatives(detail::ValueType& type, std::initializer_list<std::string_view> names);
    void skip_erased(TypeId type);

    std::shared_ptr<detail::SchemaState> state_;
};

}  // namespace kitloft
