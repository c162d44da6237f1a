#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/save/scene_file.hpp>
#include <kitloft/save/schema.hpp>

#include "save/scenes/fingerprint.hpp"

namespace kitloft::detail {

inline constexpr std::string_view scene_format_key = "kitloft_scene";
/// The first is still written for a scene with no "relations" and no "enabled", so that older games open it.
inline constexpr int first_scene_format = 1;
inline constexpr int scene_format = 2;
inline constexpr std::string_view scene_extension = ".scene.json";
inline constexpr std::string_view root_key = ".";

/// A component or relation as a file gives it, which every scene that places the file shares unless it overrides it.
/// An entity in it is a `part_reference`.
struct PlannedValue {
    OwnedValue value{};
    std::uint64_t named = 0;          ///< A bit for each of its first 64 fields that some file names.
    bool has_references = false;      ///< Whether it names any entity.
    std::vector<HashEntry> hashes{};  ///< Empty if it has references, whose hashes depend on where it is placed.
    std::uint64_t size_bytes = 0;     ///< Of `value`, with what that has allocated.

    /// Whether a file says what this leaf is, if only that it has its default.
    [[nodiscard]] bool specifies(const Leaf& leaf, const Leaf& by_default) const;
};

struct PartComponent {
    const Description* description = nullptr;
    std::shared_ptr<const PlannedValue> planned{};
    std::uint32_t first_part = 0;  ///< The part from which its references are counted.

    /// Returns a new value, in which references have become the entities of one instance.
    [[nodiscard]] OwnedValue make(std::span<const Entity> entities) const;
};

struct PartRelation {
    PartComponent data{};
    std::uint32_t target = 0;  ///< A part, which may be a removed one.
};

/// One entity of a scene, or of a prefab that it places.
struct Part {
    std::string key{};  ///< Its id, after those of the placements that lead to it.
    std::uint32_t parent = 0;
    bool removed = false;  ///< An override removed it or an ancestor. It is kept so that indices stay valid.
    std::vector<PartComponent> components{};  ///< In the order in which to add them.
    Handle<Scene> prefab{};                   ///< Set where the scene's own file places one.
    std::vector<PartRelation> relations{};    ///< From it, in the order in which to relate them.
    bool enabled = true;                      ///< Its own flag.

    [[nodiscard]] const PartComponent* find(const Description& description) const noexcept;
};

/// A scene with its prefabs expanded and its overrides applied. It never changes; a reload makes another.
struct ScenePlan {
    Schema schema;
    Assets* assets = nullptr;
    std::vector<Part> parts{};  ///< The root first, and every parent before its children.
    std::unordered_map<std::uint64_t, std::uint32_t> part_with_key{};  ///< By the key's hash.
    std::string root_id{};
    std::shared_ptr<const Fingerprint> fingerprint{};
    std::uint64_t file_hash = 0;
    std::uint64_t expanded_bytes = 0;               ///< An estimate of its size if it shared nothing with its prefabs.
    std::uint64_t total_bytes = 0;                  ///< With those of the prefabs below it.
    std::vector<std::string> unknown_components{};  ///< Sorted.
    std::vector<std::string> unknown_relations{};   ///< Sorted.
    bool is_for_tool = false;  ///< Its schema lacks the game's components, which a map's properties may name.

    /// Returns the index of the part with this key. Also accepts the root's own id.
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view key) const;

    /// Null unless it is ready.
    [[nodiscard]] static std::shared_ptr<const ScenePlan> of(const Handle<Scene>& scene) noexcept;
    [[nodiscard]] static const ScenePlan& of(const Scene& scene) noexcept { return *scene.plan_; }
    [[nodiscard]] static Scene into_scene(ScenePlan plan);
};

[[nodiscard]] constexpr Entity part_reference(std::uint32_t part) noexcept {
    return Entity::from_bits(std::uint64_t{1} << 32U | (part + 1));
}

/// The key that a prefab's part has in the scene that places the prefab at `placement`.
[[nodiscard]] std::string nested_key(std::string_view placement, std::string_view key);

[[nodiscard]] bool is_scene_id(std::string_view text) noexcept;
[[nodiscard]] bool is_scene_path(std::string_view path);
/// "coin" of "prefabs/coin.scene.json".
[[nodiscard]] std::string_view scene_name(std::string_view path) noexcept;

[[nodiscard]] bool is_kitloft_component(const Description& description);
[[nodiscard]] bool has_one_target(const Description& relation) noexcept;
/// Puts Kitloft's components first, and each after those that it requires.
void sort_components(std::vector<PartComponent>& components);
/// Whether another of the entity's components would bring this one with it.
[[nodiscard]] bool is_required(const Schema& schema, std::span<const TypeId> components, TypeId type);

/// For "did you mean": finds the offered name with the least edit distance to a misspelt one.
class NameSuggester {
public:
    explicit NameSuggester(std::string_view asked);

    void offer(std::string_view name);
    [[nodiscard]] const std::string& best() const noexcept { return best_; }
    /// ` Did you mean "best"?`, or else a space and `otherwise`.
    [[nodiscard]] std::string advice(std::string_view otherwise) const;

private:
    std::string asked_;
    std::string best_;
    std::size_t best_distance_ = SIZE_MAX;
};

[[nodiscard]] NameSuggester suggest_component(const Schema& schema, std::string_view asked);
[[nodiscard]] NameSuggester suggest_relation(const Schema& schema, std::string_view asked);

}  // namespace kitloft::detail
