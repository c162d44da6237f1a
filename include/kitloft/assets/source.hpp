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

/// The metadata of a file or folder.
struct SourceInfo {
    bool folder = false;
    std::uint64_t size_bytes = 0;
    /// Any number that changes when the file's contents, or the names in the folder, do.
    std::uint64_t stamp = 0;
    /// Set it if another change now could leave `stamp` the same. Hot reload then compares the contents too.
    bool recent = false;
    /// Set it for a file that is slow to come, so that it is read with `Source::begin_read`. `recent` is then ignored.
    bool deferred = false;
};

struct SourceEntry {
    std::string name{};  ///< Without its folder.
    bool folder = false;
    bool loops = false;    ///< A link to a folder that contains it (a cycle). `Assets::files` does not enter it.
    bool dangles = false;  ///< A link whose target is missing. It counts as absent until `info` finds it.
};

/// An asynchronous read that a `Source` has begun. Destroying it cancels the read. It is polled and destroyed on the
/// owning thread of the `Assets`, and before its source is.
class PendingRead {
public:
    PendingRead() = default;
    virtual ~PendingRead() = default;
    PendingRead(const PendingRead&) = delete;
    PendingRead& operator=(const PendingRead&) = delete;

    /// Returns nothing until the read has ended, and then its result, after which it is not called again. Each
    /// `Assets::update` calls it, so it must not block.
    [[nodiscard]] virtual std::optional<Result<SharedBytes>> poll() = 0;
};

/// The interface of something to mount, such as a folder or an archive (a virtual file system). Several threads call it
/// at once.
/// Paths are UTF-8 and normalised, have `/` between names, and never lead outside the source; "" is its root. Match
/// them exactly: `Assets` handles letter case, accents, labels and overriding.
class Source {
public:
    Source() = default;
    virtual ~Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    /// For messages: a folder's or an archive's full path.
    [[nodiscard]] virtual std::string name() const = 0;

    /// Returns nothing if there is no such file or folder. Hot reload calls it for every loaded file, so keep it cheap.
    [[nodiscard]] virtual std::optional<SourceInfo> info(std::string_view path) = 0;

    /// Returns the files and folders directly in `folder`, in any order.
    [[nodiscard]] virtual Result<std::vector<SourceEntry>> list(std::string_view folder) = 0;

    /// Returns the whole file. Refuse one longer than `limit_bytes` with `ErrorCode::over_limit`, before allocating.
    /// Leave the path out of an error's message: `Assets` adds it.
    [[nodiscard]] virtual Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) = 0;

    /// Returns the cooked file of the given kind for the file at `path`, or nothing if there is none that is up to
    /// date. Only the source that has the original is asked, so a mod's file overrides a pack's cooked file. An error
    /// becomes a warning, and the original is read. Leave cooked files out of `list`.
    [[nodiscard]] virtual Result<std::optional<SharedBytes>> read_cooked(std::string_view /*path*/,
                                                                         std::string_view /*kind*/,
                                                                         std::uint64_t /*limit_bytes*/) {
        return std::optional<SharedBytes>{};
    }

    /// Any number that changes whenever a file or folder of the source does, or nothing if there is no cheap way to
    /// tell. While every mount has one and none changes, hot reload asks about no single file.
    [[nodiscard]] virtual std::optional<std::uint64_t> overall_stamp() { return std::nullopt; }

    /// Begins `read` of a file whose `SourceInfo::deferred` is set, on the owning thread and without blocking. A
    /// loader's first step that asks for such a file is run again once it has come. `read` is called instead if this
    /// returns null, and wherever the file cannot wait: in `Assets::wait`, `load_now`, a replay or a second step.
    /// If the source cannot block, have `read` return an error that says so.
    [[nodiscard]] virtual std::unique_ptr<PendingRead> begin_read(std::string_view /*path*/,
                                                                  std::uint64_t /*limit_bytes*/) {
        return nullptr;
    }
    /// The same for `read_cooked`. A result of no bytes means that there is no such cooked file.
    [[nodiscard]] virtual std::unique_ptr<PendingRead> begin_read_cooked(std::string_view /*path*/,
                                                                         std::string_view /*kind*/,
                                                                         std::uint64_t /*limit_bytes*/) {
        return nullptr;
    }
};

/// Returns a source for a folder on disk, named in UTF-8. A relative path is looked for beside the executable, then in
/// the working directory. Nothing is scanned in advance, so even the file system's root is cheap to mount.
/// Its `Source::overall_stamp` covers the paths that `Source::info` has been asked about since that stamp last changed.
[[nodiscard]] Result<std::shared_ptr<Source>> folder_source(std::string_view folder);

}  // namespace kitloft
