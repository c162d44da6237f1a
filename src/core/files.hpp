#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);
/// With forward slashes on every system.
[[nodiscard]] std::string path_to_utf8(const std::filesystem::path& path);

/// The absolute path of the file that a write to `path` reaches: with no `..`, and with symbolic links followed even if
/// their target does not exist yet.
[[nodiscard]] std::filesystem::path resolve_path(std::string_view path, std::error_code& cause);

inline constexpr std::string_view temporary_ending = ".writing";

/// Writes a file so that, whenever the program or the machine stops, its name holds all of the old contents or all of
/// the new. Until `commit` the bytes go to "NAME.writing" beside it; one left by a kill is reused by the next write.
/// Missing folders are made, and a symbolic link is followed. The old file's owner and permissions are kept, its other
/// hard links keep the old contents, and one that is read-only is refused. Errors name the file and have
/// `ErrorCode::io`.
class AtomicFile {
public:
    /// `path` is UTF-8. A failure to open, as when another writer has the file, is reported by the other calls.
    explicit AtomicFile(std::string_view path);
    /// Unless it was committed, removes what was written and leaves the old file.
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    /// Appends, with no buffer of its own. After one failure every call gives that error, so testing `commit` is
    /// enough.
    Result<void> write(std::string_view bytes);
    /// Later writes overwrite from this many bytes into the file.
    Result<void> seek(std::uint64_t offset);
    /// Flushes to the disk and puts the file in place. Call it once.
    Result<void> commit();

private:
    void check(std::error_code cause);

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::intptr_t file_ = -1;
    Result<void> state_;
};

/// A temporary file that no other program opens, and that the system deletes when it is closed, even by a kill. It is
/// made at the first write. Errors name the folder and have `ErrorCode::io`.
class ScratchFile {
public:
    /// `folder` is UTF-8, and is made if need be. Empty means the system's temporary folder.
    explicit ScratchFile(std::string folder) noexcept : folder_(std::move(folder)) {}
    ~ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    Result<void> write(std::uint64_t offset, std::string_view bytes);
    [[nodiscard]] Result<std::string> read(std::uint64_t offset, std::uint64_t size_bytes) const;

private:
    [[nodiscard]] Error failure(std::string_view verb, std::error_code cause) const;

    std::string folder_;
    std::intptr_t file_ = -1;
};

/// One `AtomicFile`, written and committed.
Result<void> write_whole_file(std::string_view path, std::string_view bytes);

/// Fails with `not_found`, `over_limit` or `io`, naming the file.
[[nodiscard]] Result<std::string> read_whole_file(std::string_view path, std::uint64_t limit_bytes);

}  // namespace kitloft::detail
