#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/cooker.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/core/worker_pool.hpp>

namespace kitloft {

struct PackProgress {
    double fraction = 0;      ///< Of all the work. It never falls, and is 1 once the pack is in place.
    std::string_view path{};  ///< The file last worked on; empty while the archive itself is written.
};

struct PackOptions {
    /// Each adds copies of the files that it takes. `format_cookers()` gives those of the built-in formats.
    std::vector<Cooker> cookers{};
    /// Also packs hidden files, editors' backups and the like, which are otherwise left out.
    bool all_files = false;
    /// Threads that help the caller. The archive does not depend on how many.
    unsigned workers = WorkerPool::default_workers();
    /// Called often, on any of those threads but on one at a time. It must not throw.
    std::function<void(const PackProgress&)> progress{};
};

struct PackReport {
    std::size_t files = 0;
    std::size_t cooked_copies = 0;
    /// Files that were compressed or cooked. What the rest needed was taken from the pack that was there.
    std::size_t redone = 0;
    std::uint64_t size_bytes = 0;  ///< Of the archive.
    /// Hidden and editors' files, and such folders with a `/` at the end, from the packed folder's root.
    std::vector<std::string> left_out{};
    /// What will not load, could not be cooked or could not be followed. Each names its file.
    std::vector<Error> warnings{};
};

/// Writes the files below `folder` as an ordinary ZIP archive. Both paths are UTF-8, and relative to the working
/// directory. The same names and contents give the same bytes. `archive` holds all of the old pack or all of the new,
/// whenever the program stops; after an error it is the old. Meanwhile its disk needs room for the new one twice.
[[nodiscard]] Result<PackReport> write_pack(std::string_view folder, std::string_view archive,
                                            const PackOptions& options = {});

}  // namespace kitloft
