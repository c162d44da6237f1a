#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <kitloft/reflect/schema.hpp>

namespace kitloft::detail {

/// Starts the saved name of each of Kitloft's own types, which is also found without it unless the game takes that
/// name.
inline constexpr std::string_view built_in_prefix = "kitloft.";

/// The components of a schema, or its resources, or its relations.
struct DescriptionList {
    std::vector<const Description*> in_order;
    std::map<std::string, Description*, std::less<>> by_name;  ///< Saved and former names, but not short ones.
    std::unordered_map<TypeId, Description*> by_type;

    /// Never adds `built_in_prefix`, so that a type which a game has dropped is not taken for a built-in one.
    [[nodiscard]] const Description* find_saved(std::string_view name) const noexcept;
    [[nodiscard]] const Description* find(std::string_view name) const noexcept;
    [[nodiscard]] const Description* find(TypeId type) const noexcept;
    void add_name(std::string_view name, Description& description);
};

struct SchemaState {
    ValueTypes types;
    DescriptionList components;
    DescriptionList resources;
    DescriptionList relations;
    std::unordered_set<TypeId> skipped;
    /// Components whose fields mean something only in the world that has them, so that a scene is written without.
    std::unordered_set<TypeId> tags_in_scenes;
    /// What `load_world` runs before the `on_restore` observers, to recompute values that a module does not save.
    std::vector<void (*)(World&)> after_load;
    /// What `save_world` asks once all is written. An error fails the save, as when a value was on a disk that failed.
    std::vector<std::function<Result<void>(const World&)>> before_commit;
    std::uint64_t revision = 0;  ///< Rises with each component and field.
    std::vector<std::unique_ptr<DescribedType>> owned_types;
    std::vector<std::unique_ptr<Description>> owned_descriptions;

    [[nodiscard]] DescriptionList& list_for(const DescribedType& type) noexcept {
        if (type.relate != nullptr) return relations;
        return type.find_resource != nullptr ? resources : components;
    }
};

struct SchemaAccess {
    static const std::shared_ptr<SchemaState>& state(const Schema& schema) noexcept { return schema.state_; }
    static DescribedType& type(const Description& description) noexcept { return *description.type_; }
    static void set_name(Description& description, std::string_view name) noexcept { description.name_ = name; }
    static Description& add(SchemaState& state, DescribedType type);
};

}  // namespace kitloft::detail
