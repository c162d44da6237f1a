#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {

/// What a source can tell of a file or folder without reading it.
struct SourceInfo {
    bool folder = false;
    std::uint64_t size_bytes = 0;
    /// Any number that changes when the file's contents, or the names in the folder, do.
    std::uint64_t stamp = 0;
    /// It changed so lately that a second change might get the same stamp. It is then compared by contents too.
    bool recent = false;
};

struct SourceEntry {
    std::string name{};  ///< Without its folder.
    bool folder = false;
    bool loops = false;    ///< It is a link to a folder that this one is inside, so `Assets::files` does not enter it.
    bool dangles = false;  ///< It is a link to nothing, for now. It counts as absent until `info` finds it.
};

/// Somewhere that files come from. Several threads call it at once.
/// Paths arrive as UTF-8, normalised, with `/` between names and never leaving the source; "" is its root. A source
/// matches them exactly: `Assets` sees to letter case, labels and overriding.
class Source {
public:
    Source() = default;
    virtual ~Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    /// For messages: a folder's or an archive's full path.
    [[nodiscard]] virtual std::string name() const = 0;

    /// Nothing if there is no such file or folder. Live reload asks this of every loaded file, so keep it cheap.
    [[nodiscard]] virtual std::optional<SourceInfo> info(std::string_view path) = 0;

    /// What is directly in a folder, in any order.
    [[nodiscard]] virtual Result<std::vector<SourceEntry>> list(std::string_view folder) = 0;

    /// The whole file. One longer than `limit_bytes` is refused with `ErrorCode::over_limit` before memory is taken.
    /// An error leaves the path out.
    [[nodiscard]] virtual Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) = 0;

    /// A copy of the file at `path` that is faster to load, of a kind that a loader names; nothing if there is none
    /// that is up to date. Only the source that a file comes from is asked, so a mod's file outranks a pack's copy.
    /// An error becomes a warning, and the file itself is read. Keep such copies out of `list`.
    [[nodiscard]] virtual Result<std::optional<SharedBytes>> read_cooked(std::string_view /*path*/,
                                                                         std::string_view /*kind*/,
                                                                         std::uint64_t /*limit_bytes*/) {
        return std::optional<SharedBytes>{};
    }
};

/// A folder on disk, named in UTF-8. A relative one is looked for beside the executable, then in the working
/// directory. Nothing is scanned until a file is asked for, so the file system's root is as cheap as any other.
[[nodiscard]] Result<std::shared_ptr<Source>> folder_source(std::string_view folder);

}  // namespace kitloft
