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
    /// Leaves out components that are neither described nor skipped, rather than failing with the name of one.
    bool skip_undescribed = false;
    /// A larger save is refused, so that none is written that could not be loaded.
    std::uint64_t limit_bytes = std::uint64_t{1} << 30U;
};

struct LoadWorldOptions {
    /// Components and resources that the schema lacks stay with the world, and the next save has them again.
    bool keep_unknown = true;
    /// A larger save is refused unread.
    std::uint64_t limit_bytes = std::uint64_t{1} << 30U;
};

/// Writes the world's entities, hierarchy, and described components and resources to a file, making its folder if need
/// be. `path` is UTF-8. The file is flushed and then put in place, so a kill or a full disk leaves the old one whole.
/// Takes time in proportion to the world, and little memory. Being outside loops is a precondition.
[[nodiscard]] Result<void> save_world(const World& world, const Schema& schema, std::string_view path,
                                      const SaveWorldOptions& options = {});

/// Replaces all of the world's entities, and the resources that the file has, with what was saved. As after
/// `World::restore`, ids, visiting order and future ids are what they were, everything counts as changed, and no
/// observers run but those of `on_restore`. Unread events are dropped. Assets start loading; `Assets::wait` waits.
///
/// On any failure the world is untouched. A missing file is `ErrorCode::not_found`, and one from a newer Kitloft or a
/// newer version of a component is `ErrorCode::unsupported`. Being outside loops is a precondition.
[[nodiscard]] Result<void> load_world(World& world, const Schema& schema, Assets& assets, std::string_view path,
                                      const LoadWorldOptions& options = {},
                                      std::source_location where = std::source_location::current());

/// The same two with the file's contents in memory, for a console's or a browser's own storage.
[[nodiscard]] Result<std::string> encode_world(const World& world, const Schema& schema,
                                               const SaveWorldOptions& options = {});
[[nodiscard]] Result<void> decode_world(World& world, const Schema& schema, Assets& assets, std::string_view contents,
                                        const LoadWorldOptions& options = {},
                                        std::source_location where = std::source_location::current());

}  // namespace kitloft
