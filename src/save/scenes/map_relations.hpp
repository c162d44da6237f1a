#pragma once

// The Tiled properties that make relations. "Owes" names an object or a list of them, and "Owes.coins" gives their
// data. "Owes#2" and "Owes#2.coins" do the same for more targets, with any word after the "#".

#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <kitloft/save/schema.hpp>

#include "save/scenes/map_properties.hpp"

namespace kitloft::detail {

struct MapRelation {
    const Description* description = nullptr;
    Entity from{};
    Entity to{};
    OwnedValue data{};
};

/// Returns the properties in order, but with those that give targets ahead of those that may give their data.
[[nodiscard]] std::vector<const Property*> relations_first(const Properties& properties, const Schema& schema);

/// Collects the relations that one object's properties give. Each `name` is a property's without any "id/" in front,
/// and must outlive this.
class ObjectRelations {
public:
    ObjectRelations(const Schema& schema, const FieldReader& reader) : schema_(schema), reader_(reader) {}

    [[nodiscard]] bool names_targets(std::string_view name, const Property& property) const;
    Result<void> add_targets(Entity from, std::string_view name, const Property& property);

    [[nodiscard]] bool names_data(std::string_view name) const;
    Result<void> set_data(Entity from, std::string_view name, const Property& property);

    [[nodiscard]] std::vector<MapRelation> take() && noexcept { return std::move(relations_); }

private:
    Result<void> add_target(const Description& description, Entity from, const Property& object);

    Schema schema_;
    FieldReader reader_;
    std::vector<MapRelation> relations_;
    /// For a source, a type's name and the word after "#", the first of its `relations_` and the one after its last.
    std::map<std::tuple<Entity, std::string_view, std::string_view>, std::pair<std::size_t, std::size_t>> groups_;
    std::set<std::pair<Entity, std::string_view>> sole_targets_;  ///< The sources and types that can take no more.
};

}  // namespace kitloft::detail
