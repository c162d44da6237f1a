#include "pack/shared_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace kitloft::detail {
namespace {

constexpr std::size_t largest_read = std::size_t{1} << 30U;

Error cannot_read(int system_code) {
    return {"cannot read the archive: " + std::system_category().message(system_code), ErrorCode::io};
}

}  // namespace

#ifdef _WIN32

SharedFile::SharedFile(const std::filesystem::path& path)
    : file_(reinterpret_cast<std::intptr_t>(CreateFileW(path.c_str(), GENERIC_READ,
                                                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                                        OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr))) {
    LARGE_INTEGER size{};
    if (file_ != -1 && GetFileSizeEx(reinterpret_cast<HANDLE>(file_), &size)) {
        size_bytes_ = static_cast<std::uint64_t>(size.QuadPart);
    } else {
        size_bytes_ = cannot_read(static_cast<int>(GetLastError()));
    }
}

SharedFile::~SharedFile() {
    if (file_ != -1) CloseHandle(reinterpret_cast<HANDLE>(file_));
}

Result<std::size_t> SharedFile::read(std::uint64_t offset, std::span<std::byte> into) const {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    const auto wanted = static_cast<DWORD>(std::min(into.size(), largest_read));
    DWORD count = 0;
    if (ReadFile(reinterpret_cast<HANDLE>(file_), into.data(), wanted, &count, &place)) return std::size_t{count};
    if (GetLastError() == ERROR_HANDLE_EOF) return std::size_t{0};
    return cannot_read(static_cast<int>(GetLastError()));
}

#else

SharedFile::SharedFile(const std::filesystem::path& path) : file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    const off_t size = file_ >= 0 ? ::lseek(static_cast<int>(file_), 0, SEEK_END) : -1;
    if (size >= 0) {
        size_bytes_ = static_cast<std::uint64_t>(size);
    } else {
        size_bytes_ = cannot_read(errno);
    }
}

SharedFile::~SharedFile() {
    if (file_ >= 0) ::close(static_cast<int>(file_));
}

Result<std::size_t> SharedFile::read(std::uint64_t offset, std::span<std::byte> into) const {
    for (;;) {
        const ssize_t count = ::pread(static_cast<int>(file_), into.data(), std::min(into.size(), largest_read),
                                      static_cast<off_t>(offset));
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR) return cannot_read(errno);
    }
}

#endif

}  // namespace kitloft::detail
