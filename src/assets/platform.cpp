#include "assets/platform.hpp"

#include <chrono>
#include <cstdint>
#include <string>

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/stat.h>
#endif
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include "core/files.hpp"

namespace kitloft::detail {
namespace {

using std::chrono::nanoseconds;

/// File times follow a clock that ticks every 1 to 16 ms; on FAT and some network drives, every two seconds.
bool is_recent(nanoseconds since_epoch) {
    using namespace std::chrono_literals;
    const nanoseconds tick = since_epoch % 1s == 0s ? 2100ms : 30ms;
    return std::chrono::abs(std::chrono::system_clock::now().time_since_epoch() - since_epoch) < tick;
}

std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    return a * 0x9e3779b97f4a7c15U + b;
}

}  // namespace

std::filesystem::path::string_type path_below(const std::filesystem::path::string_type& root, std::string_view path) {
#if defined(_WIN32)
    return root + path_from_utf8(path).native();
#else
    return std::string{root}.append(path);
#endif
}

#if defined(_WIN32)

std::filesystem::path executable_folder() {
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return std::filesystem::path{name}.parent_path();
}

std::optional<SourceInfo> disk_info(const std::filesystem::path::string_type& path) {
    WIN32_FILE_ATTRIBUTE_DATA data{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data) == 0) return std::nullopt;
    const auto wide = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; };
    const std::uint64_t written = wide(data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime);
    constexpr std::uint64_t ticks_before_1970 = 116444736000000000U;
    return SourceInfo{
        .folder = (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
        .size_bytes = wide(data.nFileSizeHigh, data.nFileSizeLow),
        .stamp = mix(written, wide(data.ftCreationTime.dwHighDateTime, data.ftCreationTime.dwLowDateTime)),
        .recent = is_recent(nanoseconds{static_cast<std::int64_t>((written - ticks_before_1970) * 100)})};
}

#else

std::filesystem::path executable_folder() {
    std::error_code ignored;
#if defined(__APPLE__)
    std::string name(4096, '\0');
    auto size = static_cast<std::uint32_t>(name.size());
    if (_NSGetExecutablePath(name.data(), &size) != 0) return {};
    return std::filesystem::canonical(name.c_str(), ignored).parent_path();
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
#endif
}

std::optional<SourceInfo> disk_info(const std::filesystem::path::string_type& path) {
    struct stat data{};
    if (::stat(path.c_str(), &data) != 0 || !(S_ISREG(data.st_mode) || S_ISDIR(data.st_mode))) return std::nullopt;
#if defined(__APPLE__)
    const timespec written = data.st_mtimespec;
    const timespec changed = data.st_ctimespec;
#else
    const timespec written = data.st_mtim;
    const timespec changed = data.st_ctim;
#endif
    const auto ticks = [](timespec time) {
        return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U + static_cast<std::uint64_t>(time.tv_nsec);
    };
    return SourceInfo{.folder = S_ISDIR(data.st_mode),
                      .size_bytes = static_cast<std::uint64_t>(data.st_size),
                      .stamp = mix(mix(ticks(written), ticks(changed)), data.st_ino),
                      .recent = is_recent(nanoseconds{static_cast<std::int64_t>(ticks(changed))})};
}

#endif

}  // namespace kitloft::detail
