#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/ecs/world.hpp>
#include <kitloft/save/schema.hpp>

namespace kitloft::detail {

/// Such as "640 B" or "1.5 MiB".
[[nodiscard]] std::string bytes_text(std::size_t bytes);
/// Such as "1 field" or "3 fields".
[[nodiscard]] std::string count_text(std::size_t count, std::string_view noun);

/// As the compiler spells it, without Kitloft's namespace and any anonymous one.
[[nodiscard]] std::string type_text(TypeId type);
/// The described name, or else the type's.
[[nodiscard]] std::string component_text(const Schema& schema, TypeId type);
/// Whether it is a component that only Kitloft should touch.
[[nodiscard]] bool is_internal_component(const Schema& schema, TypeId type);
/// An entity's components that are not internal: the game's own, then its transform, then the rest.
[[nodiscard]] std::vector<TypeId> components_to_show(const World& world, const Schema& schema, Entity entity);
/// Its `EntityName` or, with none, the names of its first few components. It says if the entity is asleep.
[[nodiscard]] std::string entity_text(const World& world, const Schema& schema, Entity entity);

/// What was typed in a search box: words that must all be found, in any ASCII letter case.
class SearchWords {
public:
    SearchWords() = default;
    explicit SearchWords(std::string_view typed);

    [[nodiscard]] bool empty() const noexcept { return words_.empty(); }
    [[nodiscard]] bool all_in(std::string_view text) const noexcept;

private:
    std::vector<std::string> words_;
};

}  // namespace kitloft::detail
