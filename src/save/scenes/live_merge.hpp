#pragma once

// A three-way merge of what the map gave an object before, what it gives now, and the game's changes to its entities.

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "save/scenes/live_model.hpp"

namespace kitloft::detail {

/// How a level's entities in the game correspond to those of its model.
struct LevelPairing {
    World* world = nullptr;
    const LevelModel* model = nullptr;
    EntityKeys keys{};                              ///< Of the game's entities, with those that are despawned.
    std::unordered_map<Entity, Entity> in_game{};   ///< By the model's.
    std::unordered_map<Entity, Entity> in_model{};  ///< By the game's.
    std::unordered_set<Entity> added{};             ///< By this update.

    [[nodiscard]] Entity to_game(Entity modelled) const;
};

class ObjectMerge {
public:
    /// `before` is the object's `SpawnedObject::given`, under today's names.
    ObjectMerge(const LevelPairing& pairing, const ModelObject& object, SharedFingerprint before);

    void merge_components();
    /// Call it once every object has its components.
    void merge_relations();
    /// The object's new `SpawnedObject::given`.
    [[nodiscard]] SharedFingerprint finish() &&;

private:
    /// A component or relation in the three states.
    struct Versions {
        std::uint64_t key;  ///< A part's, or a `pair_key`.
        const Description& description;
        const PartComponent* planned;  ///< Null if the prefab lacks it.
        ValueView wanted;
        ValueView present;  ///< Empty if there is nothing to merge into.
    };

    [[nodiscard]] std::optional<std::uint32_t> before(std::uint64_t address) const;
    [[nodiscard]] OwnedValue for_game(const Description& description, ValueView wanted) const;
    [[nodiscard]] bool comes_with_prefab(std::size_t part, const Description& description) const;
    [[nodiscard]] const PartComponent* planned_relation(std::size_t part, const Description& description,
                                                        Entity target) const;
    [[nodiscard]] std::uint64_t relation_key(std::size_t part, Entity target) const;
    [[nodiscard]] bool was_related(std::size_t part, const Description& description, Entity target) const;

    void show_tile(Entity entity);
    void merge_enabled(std::size_t part, Entity entity);
    void merge_component(std::size_t part, Entity entity, const Description& description);
    void remove_dropped(std::size_t part, Entity entity);
    void unrelate_dropped(std::size_t part, Entity entity);
    void merge_relation(std::size_t part, Entity entity, const Description& description, Entity target);
    bool merge_fields(const Versions& versions);

    const LevelPairing* pairing_;
    World* world_;
    const World* model_;
    const ModelObject* object_;
    const Schema* schema_;
    const SceneInstance* instance_;  // The model's; null without a prefab.
    SharedFingerprint before_;
    Fingerprint given_;
    bool is_new_;
    std::vector<const Description*> vacated_;  // The types with one target that `unrelate_dropped` last emptied.
};

}  // namespace kitloft::detail
