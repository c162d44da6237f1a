#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>
#include <system_error>

#include <kitloft/assets/source.hpp>

#include "assets/file_limit.hpp"
#include "assets/files/folder_watcher.hpp"
#include "assets/paths.hpp"
#include "assets/platform.hpp"
#include "core/files.hpp"

namespace kitloft {
namespace {

namespace fs = std::filesystem;

Error refused(std::string_view action, std::error_code cause) {
    return {"cannot " + std::string{action} + ": " + cause.message(), ErrorCode::io};
}

class FolderSource final : public Source {
public:
    explicit FolderSource(const fs::path& root) : name_(detail::path_to_utf8(root)), root_((root / "").native()) {}

    [[nodiscard]] std::string name() const override { return name_; }

    std::optional<SourceInfo> info(std::string_view path) override { return watcher_.info(path); }
    std::optional<std::uint64_t> overall_stamp() override { return watcher_.stamp(); }

    Result<std::vector<SourceEntry>> list(std::string_view folder) override {
        std::vector<SourceEntry> entries;
        std::error_code problem;
        for (fs::directory_iterator next{on_disk(folder), problem}; !problem && next != fs::directory_iterator{};
             next.increment(problem)) {
            std::error_code ignored;
            const bool is_folder = next->is_directory(ignored);
            const bool dangles = !is_folder && !next->is_regular_file(ignored);
            if (dangles && !next->is_symlink(ignored)) continue;
            entries.push_back({detail::path_to_utf8(next->path().filename()), is_folder,
                               is_folder && next->is_symlink(ignored) && leads_back(next->path(), folder), dangles});
        }
        if (problem) return refused("list the folder", problem);
        return entries;
    }

    Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override {
        errno = 0;
        std::ifstream file{fs::path{on_disk(path)}, std::ios::binary | std::ios::ate};
        const std::streamoff size = file.tellg();
        if (size < 0) return refused("open the file", {errno, std::generic_category()});
        limit_bytes = std::min<std::uint64_t>(limit_bytes, std::numeric_limits<std::ptrdiff_t>::max());
        if (static_cast<std::uint64_t>(size) > limit_bytes) return detail::over_file_limit(size, limit_bytes);

        const std::shared_ptr<char[]> buffer{new char[static_cast<std::size_t>(size)]};
        // A file cut short meanwhile gives what there was; its new stamp brings a reload.
        file.seekg(0).read(buffer.get(), static_cast<std::streamsize>(size));
        if (file.bad()) return refused("read the file", {errno, std::generic_category()});
        return SharedBytes{std::as_bytes(std::span{buffer.get(), static_cast<std::size_t>(file.gcount())}), buffer};
    }

private:
    [[nodiscard]] fs::path::string_type on_disk(std::string_view path) const { return detail::path_below(root_, path); }

    /// Whether a link leads to, or above, a folder on the way to `folder`.
    [[nodiscard]] bool leads_back(const fs::path& link, std::string_view folder) const {
        std::error_code ignored;
        const fs::path target = fs::canonical(link, ignored);
        for (;; folder = detail::without_last_slash(detail::folder_of(folder))) {
            const fs::path passed = fs::canonical(on_disk(folder), ignored);
            if (std::mismatch(target.begin(), target.end(), passed.begin(), passed.end()).first == target.end()) {
                return true;
            }
            if (folder.empty()) return false;
        }
    }

    std::string name_;
    fs::path::string_type root_;  // Ends in a separator.
    detail::FolderWatcher watcher_{root_};
};

}  // namespace

std::vector<fs::path> detail::places_to_mount(std::string_view path) {
    std::error_code ignored;
    const fs::path given = detail::path_from_utf8(path);
    std::vector<fs::path> places{given};
    if (given.is_relative()) places = {detail::executable_folder() / given, fs::current_path(ignored) / given};
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

Result<std::shared_ptr<Source>> folder_source(std::string_view folder) {
    std::error_code ignored;
    std::string tried;
    for (const fs::path& place : detail::places_to_mount(folder)) {
        // Made absolute now, since the working directory may change later.
        const fs::path root = fs::canonical(place, ignored);
        if (fs::is_directory(root, ignored)) return std::make_shared<FolderSource>(root);
        tried.append(tried.empty() ? "" : " and ").append(detail::path_to_utf8(place));
    }
    return detail::with_place(folder, {"no such folder to mount. Looked for " + tried, ErrorCode::not_found});
}

}  // namespace kitloft
