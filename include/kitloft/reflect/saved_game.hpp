#pragma once

#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>

namespace kitloft {

class Assets;
class Schema;
class World;

struct SaveWorldOptions {
    /// Leaves out components and relations that are neither described nor skipped, instead of failing and naming one.
    bool skip_undescribed = false;
    /// A larger save is refused, so that none is written that could not be loaded.
    std::uint64_t limit_bytes = std::uint64_t{1} << 30U;
};

struct LoadWorldOptions {
    /// Keeps the components, resources and relations that the schema lacks inside the world, so that the next save
    /// writes them again.
    bool keep_unknown = true;
    /// A larger save is refused without being parsed.
    std::uint64_t limit_bytes = std::uint64_t{1} << 30U;
};

/// Serializes the world's entities, disabled ones too, with their hierarchy and the described components, relations and
/// resources to a file, and creates its folder if needed. `path` is UTF-8. The write is atomic: a crash or a full disk
/// leaves the old file intact.
///
/// Takes time in proportion to the world, and memory in proportion to its longest text or its largest set or map.
/// Running out of memory is `ErrorCode::over_limit`. Must be called outside loops.
[[nodiscard]] Result<void> save_world(const World& world, const Schema& schema, std::string_view path,
                                      const SaveWorldOptions& options = {});

/// Replaces all of the world's entities, and the described resources that the file lists, with what was saved. As after
/// `World::restore`, ids and future ids are as they were, everything counts as changed, and only `on_restore` observers
/// run. Visiting order is as it was too, except that the entities of archetypes which differed only in components that
/// are not saved, or that the schema lacks, are visited together in the place of the first such archetype.
/// Unread events are dropped. The assets that fields name start loading; call `Assets::wait` to wait for them.
///
/// On any failure the world is untouched. A missing file is `ErrorCode::not_found`. A file from a newer Kitloft, or
/// with a newer version of a component, is `ErrorCode::unsupported`. Must be called outside loops.
[[nodiscard]] Result<void> load_world(World& world, const Schema& schema, Assets& assets, std::string_view path,
                                      const LoadWorldOptions& options = {},
                                      std::source_location where = std::source_location::current());

/// As `save_world`, but returns the file's contents, for a network or a platform's own storage.
[[nodiscard]] Result<std::string> encode_world(const World& world, const Schema& schema,
                                               const SaveWorldOptions& options = {});
/// As `load_world`, but from a file's contents in memory.
[[nodiscard]] Result<void> decode_world(World& world, const Schema& schema, Assets& assets, std::string_view contents,
                                        const LoadWorldOptions& options = {},
                                        std::source_location where = std::source_location::current());

}  // namespace kitloft
