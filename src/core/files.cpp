#include "core/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <span>
#include <utility>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace kitloft::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::intptr_t no_file = -1;
constexpr std::size_t largest_write = std::size_t{1} << 30U;

#ifdef _WIN32

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

HANDLE native(std::intptr_t file) {
    return reinterpret_cast<HANDLE>(file);
}

// Sharing only deletion keeps other writers out, and lets the file be renamed or removed while it is open.
std::error_code open_alone(const fs::path& path, std::intptr_t& file) {
    file = reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr,
                                                       CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    return file == no_file ? last_error() : std::error_code{};
}

// A new file has the permissions of its folder.
void copy_access(std::intptr_t /*file*/, const fs::path& /*from*/) {}

std::error_code write_some(std::intptr_t file, std::string_view& bytes) {
    DWORD written = 0;
    const auto count = static_cast<DWORD>(std::min(bytes.size(), largest_write));
    if (!WriteFile(native(file), bytes.data(), count, &written, nullptr)) return last_error();
    bytes.remove_prefix(written);
    return {};
}

std::error_code read_some(std::intptr_t file, std::span<char>& into) {
    DWORD got = 0;
    const auto count = static_cast<DWORD>(std::min(into.size(), largest_write));
    if (!ReadFile(native(file), into.data(), count, &got, nullptr)) return last_error();
    into = into.subspan(got);
    return got == 0 ? std::make_error_code(std::errc::io_error) : std::error_code{};
}

std::error_code open_scratch(const fs::path& folder, std::intptr_t& file) {
    wchar_t name[MAX_PATH];
    if (GetTempFileNameW(folder.c_str(), L"kit", 0, name) == 0) return last_error();
    file = reinterpret_cast<std::intptr_t>(
        CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    return file == no_file ? last_error() : std::error_code{};
}

std::error_code seek_to(std::intptr_t file, std::uint64_t offset) {
    LARGE_INTEGER place{};
    place.QuadPart = static_cast<LONGLONG>(offset);
    return SetFilePointerEx(native(file), place, nullptr, FILE_BEGIN) ? std::error_code{} : last_error();
}

std::error_code put_in_place(std::intptr_t file, const fs::path& from, const fs::path& to) {
    const auto move = [](const fs::path& old_name, const fs::path& new_name) {
        return MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    };
    if (!FlushFileBuffers(native(file))) return last_error();
    if (move(from, to)) return {};
    if (GetLastError() != ERROR_ACCESS_DENIED) return last_error();

    // A file that is open, as a mounted pack is, cannot be replaced, but it can be renamed and deleted. Its new name
    // stays taken until it is closed.
    const fs::path aside = fs::path{to}.concat(".").concat(std::to_string(GetTickCount64())).concat(temporary_ending);
    if (!move(to, aside)) return last_error();
    if (move(from, to)) {
        DeleteFileW(aside.c_str());
        return {};
    }
    const std::error_code cause = last_error();
    move(aside, to);
    return cause;
}

void close_file(std::intptr_t file) {
    CloseHandle(native(file));
}

#else

std::error_code last_error() {
    return {errno, std::generic_category()};
}

void close_file(std::intptr_t file) {
    ::close(static_cast<int>(file));
}

std::error_code open_locked(const fs::path& path, std::intptr_t& file, bool& has_other_names) {
    const int opened = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (opened < 0) return last_error();
    // A writer that has just finished may have renamed the very file that was opened here.
    struct stat ours{};
    struct stat named{};
    const bool busy = (::flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                      ::fstat(opened, &ours) != 0 || ::stat(path.c_str(), &named) != 0 || ours.st_ino != named.st_ino;
    if (busy) {
        close_file(opened);
        return std::make_error_code(std::errc::device_or_resource_busy);
    }
    file = opened;
    has_other_names = ours.st_nlink > 1;
    return {};
}

std::error_code open_alone(const fs::path& path, std::intptr_t& file) {
    bool has_other_names = false;
    std::error_code cause = open_locked(path, file, has_other_names);
    if (!cause && has_other_names) {
        // Emptying a hard link would empty the file under its other names too.
        if (::unlink(path.c_str()) != 0) return last_error();
        close_file(std::exchange(file, no_file));
        cause = open_locked(path, file, has_other_names);
    }
    return cause || ::ftruncate(static_cast<int>(file), 0) == 0 ? cause : last_error();
}

/// Gives the new file the owner and permissions of the old one, as far as this process may.
void copy_access(std::intptr_t file, const fs::path& from) {
    struct stat old{};
    if (::stat(from.c_str(), &old) != 0) return;
    const int ours = static_cast<int>(file);
    [[maybe_unused]] const bool owned =
        ::fchown(ours, old.st_uid, old.st_gid) == 0 || ::fchown(ours, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(ours, old.st_mode & 0777U);
}

std::error_code write_some(std::intptr_t file, std::string_view& bytes) {
    const ssize_t written = ::write(static_cast<int>(file), bytes.data(), std::min(bytes.size(), largest_write));
    if (written < 0) return errno == EINTR ? std::error_code{} : last_error();
    bytes.remove_prefix(static_cast<std::size_t>(written));
    return {};
}

std::error_code read_some(std::intptr_t file, std::span<char>& into) {
    const ssize_t got = ::read(static_cast<int>(file), into.data(), std::min(into.size(), largest_write));
    if (got < 0) return errno == EINTR ? std::error_code{} : last_error();
    into = into.subspan(static_cast<std::size_t>(got));
    return got == 0 ? std::make_error_code(std::errc::io_error) : std::error_code{};
}

std::error_code open_scratch(const fs::path& folder, std::intptr_t& file) {
    std::string name = (folder / "kitloft-XXXXXX").string();
    file = ::mkostemp(name.data(), O_CLOEXEC);
    if (file == no_file) return last_error();
    ::unlink(name.c_str());
    return {};
}

std::error_code seek_to(std::intptr_t file, std::uint64_t offset) {
    return ::lseek(static_cast<int>(file), static_cast<off_t>(offset), SEEK_SET) < 0 ? last_error() : std::error_code{};
}

bool flush_to_disk(int file) {
#ifdef F_FULLFSYNC
    if (::fcntl(file, F_FULLFSYNC) == 0) return true;  // On macOS, fsync stops at the drive's own cache.
#endif
    return ::fsync(file) == 0;
}

std::error_code put_in_place(std::intptr_t file, const fs::path& from, const fs::path& to) {
    if (!flush_to_disk(static_cast<int>(file)) || ::rename(from.c_str(), to.c_str()) != 0) return last_error();
    // The new name is on the disk once its folder is. Some file systems cannot flush one, and the file is whole anyway.
    if (const int folder = ::open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        flush_to_disk(folder);
        close_file(folder);
    }
    return {};
}

#endif

Error file_error(std::string_view path, const std::string& what, ErrorCode code) {
    return {.message = std::string{path} + ": " + what, .code = code, .file = std::string{path}};
}

/// Why a file must not be replaced, or null. Renaming over it would pay no heed to any of these.
const char* reason_to_keep(const fs::path& file) {
    std::error_code ignored;
    const fs::file_status old = fs::status(file, ignored);
    if (!fs::exists(old)) return nullptr;
    if (!fs::is_regular_file(old)) return "it is a folder or a device. Name a file.";
    constexpr fs::perms any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((old.permissions() & any_write) == fs::perms::none) return "it is read-only. Make it writable, or remove it.";
    return nullptr;
}

}  // namespace

fs::path path_from_utf8(std::string_view text) {
#ifdef _WIN32
    // The standard conversion throws at a byte that is not UTF-8. This one replaces it, so that no file is found.
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
#else
    return std::u8string{text.begin(), text.end()};
#endif
}

std::string path_to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path resolve_path(std::string_view path, std::error_code& cause) {
    constexpr int most_links = 40;
    // The system would end the name there, and so reach another file.
    if (path.find('\0') != std::string_view::npos) {
        cause = std::make_error_code(std::errc::invalid_argument);
        return {};
    }
    fs::path place = fs::absolute(path_from_utf8(path), cause);
    for (int links = 0; !cause && links < most_links; ++links) {
        place = fs::weakly_canonical(place, cause);
        if (std::error_code ignored; cause || !fs::is_symlink(place, ignored)) return place;
        place = place.parent_path() / fs::read_symlink(place, cause);
    }
    if (!cause) cause = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    return {};
}

AtomicFile::AtomicFile(std::string_view path) : name_(path) {
    std::error_code cause;
    target_ = resolve_path(path, cause);
    // A link into a missing folder may be to a drive that is not connected.
    if (std::error_code ignored; !cause && !fs::is_symlink(path_from_utf8(path), ignored)) {
        fs::create_directories(target_.parent_path(), cause);
    }
    check(cause);
    if (!state_) return;
    if (const char* reason = reason_to_keep(target_)) {
        state_ = file_error(name_, std::string{"cannot write: "} + reason, ErrorCode::io);
        return;
    }
    temporary_ = fs::path{target_} += temporary_ending;
    check(open_alone(temporary_, file_));
    // Before the first byte, so that a private file's contents are never open to others.
    if (state_) copy_access(file_, target_);
}

AtomicFile::~AtomicFile() {
    if (file_ == no_file) return;
    std::error_code ignored;  // The next write reuses what stays.
    fs::remove(temporary_, ignored);
    close_file(file_);
}

void AtomicFile::check(std::error_code cause) {
    if (!cause) return;
    state_ = file_error(name_,
                        "cannot write: " + cause.message() +
                            ". Any earlier file is unchanged.\nCheck that the disk has room, that the folder may be "
                            "written to, and that nothing else is writing the file.",
                        ErrorCode::io);
}

Result<void> AtomicFile::write(std::string_view bytes) {
    while (state_ && !bytes.empty()) check(write_some(file_, bytes));
    return state_;
}

Result<void> AtomicFile::seek(std::uint64_t offset) {
    if (state_) check(seek_to(file_, offset));
    return state_;
}

Result<void> AtomicFile::commit() {
    if (state_) check(put_in_place(file_, temporary_, target_));
    if (state_) close_file(std::exchange(file_, no_file));
    return state_;
}

ScratchFile::~ScratchFile() {
    if (file_ != no_file) close_file(file_);
}

Error ScratchFile::failure(std::string_view verb, std::error_code cause) const {
    return file_error(folder_.empty() ? "the temporary folder" : folder_,
                      "cannot " + std::string{verb} + " a temporary file: " + cause.message() + ".", ErrorCode::io);
}

Result<void> ScratchFile::write(std::uint64_t offset, std::string_view bytes) {
    std::error_code cause;
    if (file_ == no_file) {
        const fs::path folder = folder_.empty() ? fs::temp_directory_path(cause) : path_from_utf8(folder_);
        if (!cause) fs::create_directories(folder, cause);
        if (!cause) cause = open_scratch(folder, file_);
    }
    if (!cause) cause = seek_to(file_, offset);
    while (!cause && !bytes.empty()) cause = write_some(file_, bytes);
    return cause ? failure("write", cause) : Result<void>{};
}

Result<std::string> ScratchFile::read(std::uint64_t offset, std::uint64_t size_bytes) const {
    std::string bytes(static_cast<std::size_t>(size_bytes), '\0');
    std::error_code cause = seek_to(file_, offset);
    for (std::span<char> rest{bytes}; !cause && !rest.empty();) cause = read_some(file_, rest);
    if (cause) return failure("read", cause);
    return bytes;
}

Result<void> write_whole_file(std::string_view path, std::string_view bytes) {
    AtomicFile file{path};
    file.write(bytes);
    return file.commit();
}

Result<std::string> read_whole_file(std::string_view path, std::uint64_t limit_bytes) {
    const fs::path native_path = path_from_utf8(path);
    std::error_code cause;
    if (fs::status(native_path, cause).type() == fs::file_type::not_found) {
        return file_error(path, "there is no such file.", ErrorCode::not_found);
    }
    if (!cause && !fs::is_regular_file(native_path, cause)) {
        return file_error(path, "cannot read: it is a folder or a device. Name a file.", ErrorCode::io);
    }
    // The size is that of the file that was opened, which a writer may replace at any moment.
    std::ifstream in{native_path, std::ios::binary | std::ios::ate};
    const std::streamoff size = in.tellg();
    if (size < 0) return file_error(path, "cannot be opened. Check its permissions.", ErrorCode::io);
    limit_bytes = std::min<std::uint64_t>(limit_bytes, std::string{}.max_size());
    if (std::cmp_greater(size, limit_bytes)) {
        return file_error(
            path, "it has " + std::to_string(size) + " bytes, and the limit is " + std::to_string(limit_bytes) + ".",
            ErrorCode::over_limit);
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!in.seekg(0).read(bytes.data(), std::ssize(bytes)))
        return file_error(path, "cannot be read to its end.", ErrorCode::io);
    return bytes;
}

}  // namespace kitloft::detail
