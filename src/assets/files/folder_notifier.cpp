#include "assets/files/folder_notifier.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <utility>

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#elif defined(__linux__)
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>
#endif

#include "assets/paths.hpp"
#include "assets/platform.hpp"

namespace kitloft::detail {

#if defined(_WIN32)

namespace {

/// Of the link itself, if it is one.
std::optional<BY_HANDLE_FILE_INFORMATION> file_facts(const std::wstring& path) {
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    if (file == INVALID_HANDLE_VALUE) return std::nullopt;
    BY_HANDLE_FILE_INFORMATION facts{};
    const bool known = GetFileInformationByHandle(file, &facts) != 0;
    CloseHandle(file);
    return known ? std::optional{facts} : std::nullopt;
}

/// Folders shared with a virtual machine count as network drives.
bool is_on_local_drive(const std::wstring& path) {
    std::wstring volume(path.size() + MAX_PATH, L'\0');
    if (GetVolumePathNameW(path.c_str(), volume.data(), static_cast<DWORD>(volume.size())) == 0) return false;
    const UINT type = GetDriveTypeW(volume.c_str());
    return type == DRIVE_FIXED || type == DRIVE_REMOVABLE || type == DRIVE_RAMDISK;
}

/// One request covers the whole tree, since a handle on a subfolder would keep its parents from being renamed.
class WindowsNotifier final : public FolderNotifier {
public:
    explicit WindowsNotifier(std::wstring root) : root_(std::move(root)) {}
    ~WindowsNotifier() override {
        unwatch_all();
        if (done_ != nullptr) CloseHandle(done_);
    }

    std::optional<std::uint64_t> watch(std::string_view folder) override {
        if (folder.empty() && folder_ == INVALID_HANDLE_VALUE) open();
        const auto facts = folder_ != INVALID_HANDLE_VALUE ? file_facts(path_below(root_, folder)) : std::nullopt;
        // Changes behind a junction or a symbolic link are not reported.
        if (!facts || (facts->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) return std::nullopt;
        return std::uint64_t{facts->nFileIndexHigh} << 32U | facts->nFileIndexLow;
    }

    void unwatch_all() override {
        if (folder_ == INVALID_HANDLE_VALUE) return;
        if (std::exchange(pending_, false)) {
            // The system owns the buffer until the request has ended.
            DWORD ignored = 0;
            CancelIoEx(folder_, &request_);
            GetOverlappedResult(folder_, &request_, &ignored, TRUE);
        }
        CloseHandle(std::exchange(folder_, INVALID_HANDLE_VALUE));
    }

    bool is_linked(std::string_view path) override {
        const auto facts = file_facts(path_below(root_, path));
        return !facts || facts->nNumberOfLinks > 1 || (facts->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    }

    bool take_changes(Paths& changed) override {
        while (pending_) {
            DWORD size = 0;
            const bool worked = GetOverlappedResult(folder_, &request_, &size, FALSE) != 0;
            if (!worked && GetLastError() == ERROR_IO_INCOMPLETE) break;
            pending_ = false;
            // No bytes mean an overflow. A request also fails when the thread that made it ends.
            if (!worked || size == 0 || !add_names(changed) || !ask()) return false;
        }
        return true;
    }

private:
    void open() {
        if (done_ == nullptr || !is_on_local_drive(root_)) return;
        folder_ =
            CreateFileW(root_.c_str(), FILE_LIST_DIRECTORY, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                        nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED, nullptr);
        if (folder_ != INVALID_HANDLE_VALUE && !ask()) unwatch_all();
    }

    bool ask() {
        constexpr DWORD wanted = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
                                 FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_LAST_WRITE |
                                 FILE_NOTIFY_CHANGE_CREATION;
        request_ = {};
        request_.hEvent = done_;
        pending_ = ReadDirectoryChangesW(folder_, notices_.data(), sizeof notices_, TRUE, wanted, nullptr, &request_,
                                         nullptr) != 0;
        return pending_;
    }

    /// False if one may be a short name such as "LONGNA~1.PNG", which the system is free to give.
    bool add_names(Paths& changed) const {
        for (const auto* next = reinterpret_cast<const std::byte*>(notices_.data());;) {
            const auto* notice = reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(next);
            const wchar_t* name = notice->FileName;
            const auto length = static_cast<int>(notice->FileNameLength / sizeof(wchar_t));
            std::string path(3 * static_cast<std::size_t>(length), '\0');
            path.resize(WideCharToMultiByte(CP_UTF8, 0, name, length, path.data(), 3 * length, nullptr, nullptr));
            std::ranges::replace(path, '\\', '/');
            if (path.find('~') < path.size() - 1) return false;
            changed.emplace(without_last_slash(folder_of(path)));
            changed.insert(std::move(path));
            if (notice->NextEntryOffset == 0) return true;
            next += notice->NextEntryOffset;
        }
    }

    std::wstring root_;
    HANDLE done_ = CreateEventW(nullptr, TRUE, FALSE, nullptr);
    HANDLE folder_ = INVALID_HANDLE_VALUE;
    bool pending_ = false;
    OVERLAPPED request_{};
    std::array<DWORD, 16384> notices_{};
};

}  // namespace

std::unique_ptr<FolderNotifier> open_folder_notifier(const std::wstring& root) {
    return std::make_unique<WindowsNotifier>(root);
}

#elif defined(__linux__)

namespace {

/// Whether only this kernel writes to it. inotify accepts NFS, SMB, FUSE, 9p and virtiofs too, but then does not hear
/// of what the other machine does.
bool is_on_local_file_system(const std::string& path) {
    constexpr auto local_types = std::to_array<std::uint32_t>({
        0xEF53,      // ext2, ext3 and ext4
        0x58465342,  // XFS
        0x9123683E,  // Btrfs
        0x2FC12FC1,  // ZFS
        0xF2F52010,  // F2FS
        0xCA451A4E,  // bcachefs
        0x01021994,  // tmpfs
        0x794C7630,  // overlayfs
        0x4D44,      // FAT
        0x2011BAB0,  // exFAT
        0x73717368,  // SquashFS
    });
    struct statfs system{};
    return ::statfs(path.c_str(), &system) == 0 &&
           std::ranges::find(local_types, static_cast<std::uint32_t>(system.f_type)) != local_types.end();
}

int open_queue() {
    return ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

class Inotify final : public FolderNotifier {
public:
    Inotify(std::string root, int queue) : root_(std::move(root)), queue_(queue) {}
    ~Inotify() override { ::close(queue_); }

    std::optional<std::uint64_t> watch(std::string_view folder) override {
        // A write through a memory map is not reported, but the closing of its file is.
        constexpr std::uint32_t wanted = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                                         IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
        leave_parents_queue();
        const std::string path = path_below(root_, folder);
        const int number = is_on_local_file_system(path) ? ::inotify_add_watch(queue_, path.c_str(), wanted) : -1;
        if (number < 0) return std::nullopt;
        folders_[number].emplace(folder);
        return static_cast<std::uint64_t>(number);
    }

    void unwatch_all() override {
        leave_parents_queue();
        for (const auto& [number, paths] : std::exchange(folders_, {})) ::inotify_rm_watch(queue_, number);
        // Each has queued a last notice, and with many folders those could fill the queue.
        Paths none;
        take_changes(none);
    }

    bool is_linked(std::string_view path) override {
        struct stat data{};
        if (::lstat(path_below(root_, path).c_str(), &data) != 0) return false;
        return S_ISLNK(data.st_mode) || (S_ISREG(data.st_mode) && data.st_nlink > 1);
    }

    bool take_changes(Paths& changed) override {
        leave_parents_queue();
        bool complete = !std::exchange(forked_, false);
        for (;;) {
            const ssize_t size = ::read(queue_, notices_.data(), notices_.size());
            if (size <= 0) return complete && errno == EAGAIN;
            for (std::size_t at = 0; at < static_cast<std::size_t>(size);) {
                inotify_event notice{};
                std::memcpy(&notice, &notices_[at], sizeof notice);
                at += sizeof notice;
                if ((notice.mask & IN_Q_OVERFLOW) != 0) complete = false;
                add_names(notice.wd, notice.len != 0 ? &notices_[at] : "", changed);
                at += notice.len;
            }
        }
    }

private:
    /// A forked process shares the queue, and would take its parent's notices and remove its watches.
    void leave_parents_queue() {
        if (const pid_t now = ::getpid(); std::exchange(process_, now) == now) return;
        ::close(std::exchange(queue_, open_queue()));
        folders_.clear();
        forked_ = true;
    }

    void add_names(int number, std::string_view name, Paths& changed) const {
        const auto watched = folders_.find(number);
        if (watched == folders_.end()) return;
        for (const std::string& folder : watched->second) {
            changed.insert(folder);
            if (!name.empty()) changed.insert(std::string{folder}.append(folder.empty() ? "" : "/").append(name));
        }
    }

    std::string root_;
    int queue_;
    pid_t process_ = ::getpid();
    bool forked_ = false;
    std::map<int, Paths> folders_;  // Links can give one folder several paths.
    std::array<char, 4096> notices_{};
};

}  // namespace

std::unique_ptr<FolderNotifier> open_folder_notifier(const std::string& root) {
    const int queue = open_queue();
    if (queue < 0) return nullptr;
    return std::make_unique<Inotify>(root, queue);
}

#else

std::unique_ptr<FolderNotifier> open_folder_notifier(const std::filesystem::path::string_type& /*root*/) {
    return nullptr;
}

#endif

}  // namespace kitloft::detail
