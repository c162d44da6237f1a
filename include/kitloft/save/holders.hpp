#pragma once

#include <cstddef>
#include <source_location>
#include <string>
#include <vector>

#include <kitloft/assets/listing.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class Assets;
class Schema;
class World;

/// One handle in a described component, resource or relation.
struct FieldHolder {
    std::size_t world = 0;      ///< Its index among the worlds that were searched.
    Entity entity{};            ///< `Entity{}` for a resource.
    std::string entity_name{};  ///< From its `EntityName`, if it has one.
    std::string component{};    ///< Or the resource's or relation's name.
    std::string field{};        ///< Such as "image" or "slots[2].icon".
    Entity target{};            ///< For a relation, whose source is `entity`.
};

/// An asset that loaded this one as a dependency, or is a labelled part of it.
struct AssetHolder {
    AssetId id{};
    std::string path{};
};

/// The live snapshots of one world that were taken at the same source line and hold the asset.
struct SnapshotHolder {
    std::size_t world = 0;
    std::source_location taken_at{};
    std::size_t snapshots = 0;
    std::size_t handles = 0;  ///< In all of them together.
};

/// Everything that keeps one asset in memory: where its reference count comes from.
struct AssetHolders {
    AssetInfo asset{};                  ///< Its `first_asked` is the source line that first loaded it.
    std::size_t field_handles = 0;      ///< How many described fields hold it.
    std::vector<FieldHolder> fields{};  ///< The first `HolderOptions::most_fields` of those.
    std::vector<AssetHolder> assets{};
    std::vector<SnapshotHolder> snapshots{};
    /// All other handles: in variables, in undescribed types, in worlds that were not searched, and inside other
    /// assets.
    std::size_t other_handles = 0;
};

struct HolderOptions {
    std::size_t most_fields = 100;  ///< The most fields to list for each asset. All are counted; 0 is fastest.
    /// Assets that `find_leaks` leaves out, with their dependencies: for example `held_assets` from before the level.
    std::vector<AssetId> expected{};
};

/// Returns what holds an asset. It searches the described fields of `worlds`, their live snapshots, and other assets.
/// Fails only if the asset has been freed or the id is empty. It may be called inside a loop, but no other thread may
/// write to the worlds meanwhile. It reads each component that can hold a handle once, and caches its result for each
/// snapshot.
[[nodiscard]] Result<AssetHolders> who_holds(AssetId asset, const Assets& assets, const Schema& schema,
                                             const std::vector<const World*>& worlds,
                                             const HolderOptions& options = {});

/// As `who_holds`, for every asset of `Assets::list` in that order, in a single pass over the worlds.
[[nodiscard]] std::vector<AssetHolders> list_holders(const Assets& assets, const Schema& schema,
                                                     const std::vector<const World*>& worlds,
                                                     const HolderOptions& options = {});

/// Returns the assets that something holds now. Like `find_leaks`, it calls `Assets::free_unused` first.
[[nodiscard]] std::vector<AssetId> held_assets(Assets& assets);

/// Finds asset leaks, for example after a level has ended. It calls `Assets::free_unused`, and returns the holders of
/// each asset that remains and is not in `HolderOptions::expected`. Call it on the thread that owns `assets`.
[[nodiscard]] std::vector<AssetHolders> find_leaks(Assets& assets, const Schema& schema,
                                                   const std::vector<const World*>& worlds,
                                                   const HolderOptions& options = {});

/// Formats a report for people to read. Each line ends in a newline, and an empty list gives an empty string.
[[nodiscard]] std::string to_string(const AssetHolders& holders);
[[nodiscard]] std::string to_string(const std::vector<AssetHolders>& list);

}  // namespace kitloft
