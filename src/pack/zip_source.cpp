#include <atomic>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

#include <kitloft/pack/zip_source.hpp>

#include "assets/paths.hpp"
#include "assets/platform.hpp"
#include "core/files.hpp"
#include "pack/archive.hpp"
#include "pack/names.hpp"
#include "pack/unpack_pixels.hpp"

namespace kitloft {
namespace detail {
namespace {

/// The files and folders of one version of the archive.
class ZipTree {
public:
    struct File {
        const ZipEntry* entry = nullptr;
        /// Counts the versions in which it could not be read. A repaired entry has the checksum that the damaged one
        /// claimed, so only this tells live reload to try again.
        std::uint32_t failures = 0;
        bool past_limits = false;
        mutable std::atomic<bool> failed{false};
    };
    struct Child {
        std::string_view name;
        bool folder;
    };

    ZipTree(std::unique_ptr<ZipArchive> archive, const ZipTree* previous)
        : archive_(std::move(archive)), version_(previous != nullptr ? previous->version_ + 1 : 0) {
        files_.reserve(archive_->entries().size());
        folders_[""];
        for (const ZipEntry& entry : archive_->entries()) {
            if (!check_folders()) return;
            add(entry);
        }
        if (previous == nullptr) return;
        for (auto& [path, file] : files_) {
            if (const File* was = previous->find(path)) file.failures = was->failures + (was->failed ? 1 : 0);
        }
    }

    /// After a failure the tree is incomplete.
    [[nodiscard]] Result<void> check_folders() const {
        const std::size_t entries = archive_->entries().size();
        if (folders_.size() - 1 > most_folders_for(entries)) return too_many_folders(entries);
        return {};
    }

    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

    [[nodiscard]] std::optional<SourceInfo> info(std::string_view path) const {
        if (folders_.contains(path)) return SourceInfo{.folder = true, .stamp = version_};
        const File* file = find(path);
        if (file == nullptr) return std::nullopt;
        return SourceInfo{.size_bytes = file->entry->size_bytes,
                          .stamp = std::uint64_t{file->failures} << 32U | file->entry->crc};
    }

    [[nodiscard]] Result<std::vector<SourceEntry>> list(std::string_view folder) const {
        const auto found = folders_.find(folder);
        if (found == folders_.end()) return Error{"no such folder in the archive", ErrorCode::not_found};
        std::vector<SourceEntry> entries;
        entries.reserve(found->second.size());
        for (const Child& child : found->second) entries.push_back({std::string{child.name}, child.folder});
        return entries;
    }

    [[nodiscard]] Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) const {
        const File* file = find(path);
        if (file == nullptr) return Error{"no such file in the archive", ErrorCode::not_found};
        if (file->past_limits) return Error{past_path_limits_text(), ErrorCode::over_limit};
        Result<SharedBytes> bytes = archive_->read(*file->entry, limit_bytes);
        if (!bytes) file->failed = true;
        return bytes;
    }

    [[nodiscard]] Result<std::optional<SharedBytes>> read_cooked(std::string_view path, std::string_view kind,
                                                                 std::uint64_t limit_bytes) const {
        const File* file = cooked_.empty() ? nullptr : find(path);
        if (file == nullptr) return std::nullopt;
        const auto cooked = cooked_.find(cooked_name(path, file->entry->crc, file->entry->size_bytes, kind));
        if (cooked == cooked_.end() || cooked->second->size_bytes > limit_bytes) return std::nullopt;
        Result<SharedBytes> bytes = archive_->read(*cooked->second, limit_bytes, ZipArchive::Checksum::skip);
        if (bytes) return std::move(*bytes);
        return Error{"its cooked file is damaged or unreadable, so the original is loaded. Make the pack again",
                     bytes.error().code};
    }

private:
    [[nodiscard]] const File* find(std::string_view path) const {
        const auto found = files_.find(path);
        return found != files_.end() ? &found->second : nullptr;
    }

    /// A view that lasts as long as this tree.
    std::string_view keep(std::string path, const ZipEntry& entry) {
        return path == entry.name ? entry.name : normalised_paths_.emplace_back(std::move(path));
    }

    void add(const ZipEntry& entry) {
        std::string normal = normalise(entry.name);
        if (normal.empty() || is_under(normal, finder_folder)) return;
        if (is_under(normal, cooked_folder)) {
            cooked_[keep(std::move(normal), entry)] = &entry;
            return;
        }
        const bool past_limits = is_past_path_limits(normal);
        if (past_limits) {
            if (entry.kind == ZipEntry::Kind::folder) return;
            // Shown at the root under the start of its name, so that it can fail by that.
            constexpr std::size_t shown = 60;
            std::erase_if(normal, [](char letter) { return letter == '/' || (letter & 0x80) != 0; });
            normal = normal.substr(0, shown) + "...";
        }
        const std::string_view path = keep(std::move(normal), entry);
        const bool escapes = refuse_path(path).has_value();
        if (entry.kind == ZipEntry::Kind::folder) {
            if (!escapes && folders_.try_emplace(path).second) add_to_parents(path, true);
        } else if (escapes) {
            // Listed whole and never readable: whoever loads everything is told its name.
            folders_[""].push_back({path, false});
        } else {
            // Of two entries with one name the later wins, as it does when they are unpacked.
            const auto [file, is_new] = files_.try_emplace(path);
            file->second.entry = &entry;
            file->second.past_limits = past_limits;
            if (is_new) add_to_parents(path, false);
        }
    }

    void add_to_parents(std::string_view path, bool is_folder) {
        for (bool is_new = true; is_new; is_folder = true) {
            const std::string_view parent = without_last_slash(folder_of(path));
            const auto place = folders_.try_emplace(parent);
            place.first->second.push_back({name_of(path), is_folder});
            is_new = place.second;
            path = parent;
        }
    }

    std::unique_ptr<ZipArchive> archive_;
    std::uint64_t version_;
    std::deque<std::string> normalised_paths_;
    std::unordered_map<std::string_view, File> files_;
    std::unordered_map<std::string_view, std::vector<Child>> folders_;
    std::unordered_map<std::string_view, const ZipEntry*> cooked_;
};

class ZipSource final : public Source {
public:
    explicit ZipSource(const std::filesystem::path& path) : name_(path_to_utf8(path)), path_(path.native()) {}

    /// Opens the file, unless it is the one last tried. While it is missing or half written, the last good one serves.
    Result<void> refresh() {
        const std::optional<SourceInfo> now = disk_info(path_);
        if (!now || now->folder) return Error{"no such file", ErrorCode::not_found};
        const std::lock_guard lock(mutex_);
        if (tried_ && now->stamp == tried_->stamp && now->size_bytes == tried_->size_bytes) return {};
        Result<std::unique_ptr<ZipArchive>> archive = ZipArchive::open(name_);
        tried_ = archive || !now->recent ? now : std::nullopt;
        if (!archive) return archive.error();
        auto fresh = std::make_shared<const ZipTree>(std::move(*archive), tree_.get());
        if (Result<void> checked = fresh->check_folders(); !checked) return checked;
        tree_ = std::move(fresh);
        return {};
    }

    [[nodiscard]] std::string name() const override { return name_; }

    std::optional<SourceInfo> info(std::string_view path) override {
        // Every search and every sweep of live reload starts at the root.
        if (path.empty()) refresh();
        return tree()->info(path);
    }

    Result<std::vector<SourceEntry>> list(std::string_view folder) override { return tree()->list(folder); }

    Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override {
        const std::shared_ptr<const ZipTree> first = tree();
        Result<SharedBytes> bytes = first->read(path, limit_bytes);
        if (bytes) return bytes;
        // Another archive may have been copied over this one since the search.
        refresh();
        const std::shared_ptr<const ZipTree> second = tree();
        return second == first ? bytes : second->read(path, limit_bytes);
    }

    Result<std::optional<SharedBytes>> read_cooked(std::string_view path, std::string_view kind,
                                                   std::uint64_t limit_bytes) override {
        const std::optional<ChannelOrder> order = order_of_pixels(kind);
        if (!order) return tree()->read_cooked(path, kind, limit_bytes);
        if (!can_cook()) return std::nullopt;
        Result<std::optional<SharedBytes>> image = tree()->read_cooked(path, cooked_image_kind, limit_bytes);
        if (!image || !*image) return image;
        return unpack_pixels((*image)->bytes(), *order, limit_bytes);
    }

    std::optional<std::uint64_t> overall_stamp() override {
        refresh();
        return tree()->version();
    }

private:
    std::shared_ptr<const ZipTree> tree() {
        const std::lock_guard lock(mutex_);
        return tree_;
    }

    std::string name_;
    std::filesystem::path::string_type path_;
    std::mutex mutex_;
    std::optional<SourceInfo> tried_;
    std::shared_ptr<const ZipTree> tree_;
};

}  // namespace
}  // namespace detail

Result<std::shared_ptr<Source>> zip_source(std::string_view path) {
    std::string tried;
    for (const std::filesystem::path& place : detail::places_to_mount(path)) {
        const std::optional<SourceInfo> info = detail::disk_info(place.native());
        if (info && !info->folder) {
            auto source = std::make_shared<detail::ZipSource>(place);
            const Result<void> opened = source->refresh();
            if (!opened) return detail::with_place(source->name(), opened.error());
            return source;
        }
        tried.append(tried.empty() ? "" : " and ")
            .append(detail::path_to_utf8(place))
            .append(info ? " (a folder)" : "");
    }
    return detail::with_place(path, {"no such archive to mount. Looked for " + tried, ErrorCode::not_found});
}

}  // namespace kitloft
