#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <kitloft/ecs/world.hpp>

#include "json/node.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft::detail {

void put_unless_empty(Node& object, std::string_view key, Node value);

/// Writes what each entity of a scene holds: its components, its relations and whether it is enabled. It must outlive
/// the nodes that it fills.
class ContentsWriter {
public:
    /// `keys` has the key of every entity in the file by the time of the first `write`.
    ContentsWriter(const World& world, const Schema& schema, std::string_view path, const SaveSceneOptions& options,
                   const std::unordered_map<Entity, std::string>& keys)
        : world_(&world), schema_(&schema), path_(path), options_(options), keys_(&keys) {}

    /// Adds to `into` how the entity differs from a prefab's part, or from an empty one. `entities` has one for each of
    /// that prefab's parts.
    Result<void> write(Entity entity, const Part& planned, std::span<const Entity> entities, Node& into);
    /// Adds the format and the versions that all that was written needs.
    void write_header(Node& top) const;

    /// The asset's path from the file's folder.
    std::string path_to(const AnyHandle& asset);
    /// Each asset whose path was taken, once.
    [[nodiscard]] const std::vector<AnyHandle>& used() const noexcept { return used_in_order_; }

private:
    Result<std::vector<PartComponent>> components_of(Entity entity, const std::vector<TypeId>& types);
    Result<void> write_components(Entity entity, const Part& planned, std::span<const Entity> entities, Node& into);

    Result<std::vector<const Description*>> relations_of(Entity entity, const Part& planned);
    Result<void> write_relations(Entity entity, const Part& planned, std::span<const Entity> entities, Node& into);
    Result<void> write_targets(Entity entity, const Description& description, const Part& planned,
                               std::span<const Entity> entities, Node& into);

    [[nodiscard]] bool is_skipped(TypeId type) const;
    Result<void> check_once(const Description& description);
    Result<void> write_value(ValueView value, ValueView before, Node& into);
    Result<void> write_whole(ValueView value, Node& into);
    Result<void> write_changes(ValueView value, ValueView before, Node& into);
    [[nodiscard]] Result<Node> reference_to(Entity entity) const;

    const World* world_;
    const Schema* schema_;
    std::string path_;
    SaveSceneOptions options_;
    const std::unordered_map<Entity, std::string>* keys_;
    int format_ = first_scene_format;
    std::unordered_set<const Description*> checked_;
    std::map<std::string_view, int> versions_;
    std::map<std::string_view, int> relation_versions_;
    std::deque<std::string> long_values_;  // The text of the tree's deferred lists.
    std::unordered_set<AnyHandle> used_;
    std::vector<AnyHandle> used_in_order_;
};

}  // namespace kitloft::detail
