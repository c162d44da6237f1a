#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/load_context.hpp>

#include "reflect/json_values.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft::detail {

struct SceneLoader {
    Schema schema;
    Assets* assets = nullptr;
    SceneOptions options{};
    /// For tools: called in the first step with each unknown component that is skipped. Its long lists have no
    /// children, so it is called again, as `declared`, with each text in those. An unknown relation's data counts as
    /// a declared component.
    std::function<void(LoadContext&, const Node& component, bool declared)> on_unknown{};
    /// For tools: whether what has the short name of one of Kitloft's components is a game's own. It is then skipped,
    /// and counts as declared.
    std::function<bool(LoadContext&, const Node& component, const Description& namesake)> is_games_own{};
};

void add_scene_loader(SceneLoader loader);

/// A file's JSON, with the long lists in its components deferred. It must not move, nor outlive the file's text.
struct SceneDocument {
    std::optional<std::string> uncommented{};
    Node top{};

    Result<void> parse(std::string_view text, const SceneOptions& options);
};

/// A format's or a version's number, however it is spelled; 0 if it is not one.
[[nodiscard]] int version_in(const Node& value);

struct DraftComponent {
    const Description* description = nullptr;
    const Node* json = nullptr;
    int version = 1;
    /// Its value where it overrides nothing and has no references. Null if it removes the component.
    std::shared_ptr<const PlannedValue> standalone{};
    std::vector<AnyHandle> handles{};  ///< In the order in which reading it asks for them.
};

struct DraftTarget {
    std::string id{};
    int line = 0;
    DraftComponent data{};  ///< Empty if the type is unknown.
};

/// What an entity says of one type of relation.
struct DraftRelations {
    const Description* description = nullptr;  ///< Null if it is unknown, and only the ids are checked.
    bool removes_all = false;
    std::vector<DraftTarget> targets{};
};

/// An entity of the file, or an override of one in a prefab.
struct DraftEntity {
    std::string_view id{};
    int line = 0;
    bool removed = false;
    Handle<Scene> prefab{};
    std::vector<DraftComponent> components{};
    std::vector<DraftEntity> overrides{};
    std::vector<DraftEntity> children{};
    std::vector<DraftRelations> relations{};
    std::optional<bool> enabled{};
};

/// One file, checked as far as it can be before its prefabs have loaded.
struct SceneDraft {
    std::unique_ptr<SceneDocument> document{};
    DraftEntity root{};
    std::vector<std::string> unknown_components{};
    std::vector<std::string> unknown_relations{};
    std::uint64_t file_hash = 0;
};

/// The first step, on a worker. It starts loading the prefabs and assets.
Result<SceneDraft> read_draft(LoadContext& in, const SceneLoader& loader);

[[nodiscard]] Error too_many_entities(const SceneOptions& options, int line);

[[nodiscard]] Error too_many_bytes(const SceneOptions& options, int line);

/// Reads a component over what `planned` has. `reading.entity` gives the reference for an id.
Result<void> read_draft_component(const DraftComponent& component, PlannedValue& planned, JsonReading reading);

/// Hashes a component's specified leaves. Each entry's address is just the leaf's path.
[[nodiscard]] std::vector<HashEntry> field_hashes_of(const Description& description, const PlannedValue& planned,
                                                     const KeyOf& key_of);

/// The second step, once those have loaded or failed.
Result<Scene> expand_draft(LoadContext& in, const SceneLoader& loader, const SceneDraft& draft);

}  // namespace kitloft::detail
