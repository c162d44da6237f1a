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

/// One handle in a described component or resource.
struct FieldHolder {
    std::size_t world = 0;      ///< Its place among the worlds that were searched.
    Entity entity{};            ///< `Entity{}` for a resource.
    std::string entity_name{};  ///< From its `EntityName`, if it has one.
    std::string component{};    ///< Or the resource's name.
    std::string field{};        ///< Such as "image" or "slots[2].icon".
};

/// An asset that loaded this one as a dependency, or is a labelled part of it.
struct AssetHolder {
    AssetId id{};
    std::string path{};
};

/// The snapshots of one world that were taken at one line, still exist, and hold the asset.
struct SnapshotHolder {
    std::size_t world = 0;
    std::source_location taken_at{};
    std::size_t snapshots = 0;
    std::size_t handles = 0;  ///< In all of them together.
};

/// Everything that keeps one asset in memory.
struct AssetHolders {
    AssetInfo asset{};                  ///< With `first_asked`, the line that first asked for it.
    std::size_t field_handles = 0;      ///< How many described fields hold it.
    std::vector<FieldHolder> fields{};  ///< The first `HolderOptions::most_fields` of those.
    std::vector<AssetHolder> assets{};
    std::vector<SnapshotHolder> snapshots{};
    /// The rest: in variables, in what is not described or was not searched, and inside the values of `assets`.
    std::size_t other_handles = 0;
};

struct HolderOptions {
    std::size_t most_fields = 100;  ///< To list for each asset. All are counted; 0 only counts, which is fastest.
    /// Those that `find_leaks` leaves out, with what they depend on: for example `held_assets` from before the level.
    std::vector<AssetId> expected{};
};

/// Who holds an asset, among the described fields of `worlds`, every snapshot taken of those that still exists, and
/// other assets. Fails only if the asset has been freed. Nothing may write to the worlds meanwhile; a loop may be
/// running. It looks once at each component that can hold a handle, and at a snapshot only the first time.
[[nodiscard]] Result<AssetHolders> who_holds(AssetId asset, const Assets& assets, const Schema& schema,
                                             const std::vector<const World*>& worlds,
                                             const HolderOptions& options = {});

/// The same for each of `Assets::list`, in its order, for about the cost of one.
[[nodiscard]] std::vector<AssetHolders> list_holders(const Assets& assets, const Schema& schema,
                                                     const std::vector<const World*>& worlds,
                                                     const HolderOptions& options = {});

/// The assets that something holds now. Like `find_leaks`, it calls `Assets::free_unused` first.
[[nodiscard]] std::vector<AssetId> held_assets(Assets& assets);

/// For after a level is left: calls `Assets::free_unused`, and so belongs to the owning thread, then lists the holders
/// of whatever stays and is not `HolderOptions::expected`.
[[nodiscard]] std::vector<AssetHolders> find_leaks(Assets& assets, const Schema& schema,
                                                   const std::vector<const World*>& worlds,
                                                   const HolderOptions& options = {});

/// As lines for people to read, each ending in a newline. Empty for an empty list.
[[nodiscard]] std::string to_string(const AssetHolders& holders);
[[nodiscard]] std::string to_string(const std::vector<AssetHolders>& list);

}  // namespace kitloft
