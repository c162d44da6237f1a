#include "assets/files/mounts.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <system_error>
#include <tuple>
#include <utility>

#include <kitloft/core/detail/fnv.hpp>

#include "assets/guarded.hpp"
#include "assets/paths.hpp"
#include "assets/platform.hpp"
#include "core/files.hpp"

namespace kitloft::detail {
namespace {

using Entry = FolderListing::Entry;

/// Calls `visit` with each spelling that the folder has of `name`.
template <class Visit>
void each_spelling(const FolderListing& listing, std::string_view name, bool folder, const Visit& visit) {
    if (listing.problem) {
        visit(name);
        return;
    }
    const std::string key = fold_path(name);
    for (auto next = std::ranges::lower_bound(listing.entries, key, {}, &Entry::key);
         next != listing.entries.end() && next->key == key; ++next) {
        if (next->entry.folder == folder) visit(next->entry.name);
    }
}

/// The entries that sort near `key`: all of most folders, yet few enough that many missing files stay cheap.
std::span<const Entry> entries_around(const FolderListing& listing, const std::string& key) {
    constexpr std::ptrdiff_t reach = 256;
    const auto middle = std::ranges::lower_bound(listing.entries, key, {}, &Entry::key);
    return {middle - std::min(reach, middle - listing.entries.begin()),
            middle + std::min(reach, listing.entries.end() - middle)};
}

void index_extensions(FolderListing& listing) {
    for (std::size_t at = 0; at < listing.entries.size(); ++at) {
        const std::string_view name = listing.entries[at].entry.name;
        const std::size_t dot = name.rfind('.');
        if (listing.entries[at].entry.folder || dot == std::string_view::npos || name.starts_with('.')) continue;
        listing.first_by_extension.try_emplace(fold_case(name.substr(dot + 1)), at);
    }
}

std::uint64_t hash_of_names(const FolderListing& listing) noexcept {
    std::uint64_t hash = fnv1a_64_basis;
    for (const Entry& known : listing.entries) {
        if (!known.entry.folder && !known.entry.name.starts_with('.'))
            hash = fnv1a_64("/", fnv1a_64(known.entry.name, hash));
    }
    return hash;
}

}  // namespace

std::shared_ptr<const FolderListing> Mount::listing(std::string_view folder) {
    const std::optional<SourceInfo> info = source_->info(folder);
    if (!info || !info->folder) return nullptr;
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const FolderListing>& kept = listings_[std::string{folder}];
    const auto has_target = [&](const std::string& link) { return source_->info(link).has_value(); };
    if (kept && kept->info.stamp == info->stamp && !kept->info.recent &&
        std::ranges::none_of(kept->dangling, has_target)) {
        return kept;
    }

    auto fresh = std::make_shared<FolderListing>();
    fresh->info = *info;
    if (Result<std::vector<SourceEntry>> entries = guarded([&] { return source_->list(folder); })) {
        fresh->entries.reserve(entries->size());
        for (SourceEntry& entry : *entries) {
            if (entry.dangles) {
                fresh->dangling.push_back(std::string{folder}.append(folder.empty() ? "" : "/").append(entry.name));
            } else {
                fresh->entries.push_back({fold_path(entry.name), std::move(entry)});
            }
        }
        std::ranges::sort(fresh->entries, {}, [](const Entry& e) { return std::tie(e.key, e.entry.name); });
        index_extensions(*fresh);
        fresh->names_hash = hash_of_names(*fresh);
    } else {
        fresh->problem = entries.error();
    }
    if (kept) forget_gone_folders(folder, *kept, *fresh);
    kept = std::move(fresh);
    return kept;
}

/// Nothing asks again about a folder that was deleted, so its listing goes when its parent's shows that.
void Mount::forget_gone_folders(std::string_view folder, const FolderListing& before, const FolderListing& now) {
    for (const Entry& old : before.entries) {
        if (!old.entry.folder) continue;
        bool stays = false;
        each_spelling(now, old.entry.name, true, [&](std::string_view name) { stays |= name == old.entry.name; });
        if (stays) continue;
        const std::string path = std::string{folder}.append(folder.empty() ? "" : "/").append(old.entry.name);
        listings_.erase(path);
        listings_.erase(listings_.lower_bound(path + '/'), listings_.lower_bound(path + static_cast<char>('/' + 1)));
    }
}

void Mounts::add(std::shared_ptr<Source> source) {
    auto mount = std::make_shared<Mount>(++last_id_, std::move(source));
    const std::lock_guard lock(mutex_);
    if (mount->is_root_) has_root_ = true;
    mounts_.push_back(std::move(mount));
}

bool Mounts::remove(const std::shared_ptr<Mount>& mount) {
    const std::lock_guard lock(mutex_);
    if (std::erase(mounts_, mount) == 0) return false;
    mount->is_removed_ = true;
    has_root_ = std::ranges::any_of(mounts_, &Mount::is_root_);
    return true;
}

MountList Mounts::latest_first() const {
    const std::lock_guard lock(mutex_);
    return {mounts_.rbegin(), mounts_.rend()};
}

std::shared_ptr<Mount> Mounts::find(const Source* source) const {
    for (const std::shared_ptr<Mount>& mount : latest_first()) {
        if (&mount->source() == source) return mount;
    }
    return nullptr;
}

std::shared_ptr<Mount> Mounts::find(std::string_view path) const {
    const auto resolved = [](const std::filesystem::path& place) {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(place, ignored) / "";
    };
    for (const std::filesystem::path& place : places_to_mount(path)) {
        const std::filesystem::path wanted = resolved(place);
        if (wanted.empty()) continue;
        for (const std::shared_ptr<Mount>& mount : latest_first()) {
            const std::filesystem::path named = path_from_utf8(mount->source().name());
            if (named.is_absolute() && resolved(named) == wanted) return mount;
        }
    }
    return nullptr;
}

std::optional<MountStamps> Mounts::overall_stamps() const {
    MountStamps stamps;
    for (const std::shared_ptr<Mount>& mount : latest_first()) {
        const auto stamp =
            guarded([&] { return Result<std::optional<std::uint64_t>>{mount->source().overall_stamp()}; });
        if (!stamp || !*stamp) return std::nullopt;
        stamps.emplace_back(mount->id(), **stamp);
    }
    return stamps;
}

bool Mounts::add_failure(const std::string& message) {
    constexpr std::size_t most_kept = 4;
    const std::lock_guard lock(mutex_);
    if (std::ranges::find(failures_, message) != failures_.end()) return false;
    // The first is likely the game's own files, and the later ones mods.
    if (failures_.size() == most_kept) failures_.pop_back();
    failures_.push_back(message);
    return true;
}

std::string Mounts::failures_text() const {
    const std::lock_guard lock(mutex_);
    std::string text;
    for (const std::string& failure : failures_) text.append(" (A mount failed: ").append(failure).append(")");
    return text;
}

std::string Mounts::from_root(std::string_view path) const {
    std::string normal = normalise(path);
    if (has_root_ && normal.starts_with('/')) normal.erase(0, 1);
    return normal;
}

void FileFinder::enter(Mount& mount, std::string path, std::vector<Folder>& into) {
    if (auto listing = mount.listing(without_last_slash(path))) {
        into.push_back({&mount, std::move(path), std::move(listing)});
    }
}

const std::vector<FileFinder::Folder>& FileFinder::folders(std::string_view folder) {
    if (const auto known = folders_.find(folder); known != folders_.end()) return known->second;
    const auto [root, first_search] = folders_.try_emplace("");
    if (first_search) {
        for (const std::shared_ptr<Mount>& mount : mounts_) enter(*mount, "", root->second);
    }
    const std::vector<Folder>* outer = &root->second;
    for (std::size_t begin = 0; begin < folder.size() && !outer->empty();) {
        const std::size_t slash = folder.find('/', begin);
        const auto [place, added] = folders_.try_emplace(std::string{folder.substr(0, slash + 1)});
        std::vector<Folder>& inner = place->second;
        for (const Folder& parent : added ? std::span{*outer} : std::span<const Folder>{}) {
            each_spelling(*parent.listing, folder.substr(begin, slash - begin), true, [&](std::string_view name) {
                enter(*parent.mount, std::string{parent.path}.append(name).append("/"), inner);
            });
        }
        outer = &inner;
        begin = slash + 1;
    }
    return *outer;
}

FoundFile FileFinder::find_by_extension(std::string_view folder, std::string_view extension) {
    for (const Folder& each : folders(folder)) {
        const auto first = each.listing->first_by_extension.find(extension);
        if (first == each.listing->first_by_extension.end()) continue;
        std::string path = each.path + each.listing->entries[first->second].entry.name;
        if (const std::optional<SourceInfo> info = each.mount->source().info(path)) {
            return {.mount = each.mount->id(), .path = std::move(path), .info = *info};
        }
    }
    return {};
}

std::vector<std::string> FileFinder::names_in(std::string_view folder) {
    std::map<std::string, std::string_view> by_identity;
    for (const Folder& each : folders(folder)) {
        for (const Entry& known : each.listing->entries) {
            const std::string& name = known.entry.name;
            if (!known.entry.folder && !name.starts_with('.')) by_identity.try_emplace(path_identity(name), name);
        }
    }
    std::vector<std::string> names;
    names.reserve(by_identity.size());
    for (const auto& [identity, name] : by_identity) names.emplace_back(name);
    return names;
}

FoundFile FileFinder::find_every_name(std::string_view folder) {
    const std::vector<Folder>& found = folders(folder);
    if (found.empty()) return {};
    // A size of 0 would count as a file that has vanished.
    SourceInfo info{.size_bytes = 1, .stamp = fnv1a_64_basis};
    for (const Folder& each : found) {
        info.stamp = fnv1a_64("/", info.stamp) ^ each.listing->names_hash;
    }
    return {.mount = found.front().mount->id(), .path = found.front().path, .info = info};
}

FoundFile FileFinder::find(std::string_view path) {
    if (name_of(path) == every_name) return find_every_name(folder_of(path));
    if (name_of(path).starts_with(any_name)) return find_by_extension(folder_of(path), name_of(path).substr(1));
    // Accented letters keep their case, so that it can tell two files apart, unless that finds no file.
    FoundFile found = find_matching(path, false);
    return found.exists() || is_ascii(path) ? found : find_matching(path, true);
}

const std::shared_ptr<Mount>& FileFinder::mount_of(const FoundFile& found) const noexcept {
    return *std::ranges::find(mounts_, found.mount, &Mount::id);
}

FoundFile FileFinder::find_matching(std::string_view path, bool any_case) {
    FoundFile found;
    for (const Folder& folder : folders(folder_of(path))) {
        if (found.exists() && found.mount != folder.mount->id()) break;
        each_spelling(*folder.listing, name_of(path), false, [&](std::string_view name) {
            std::string spelled = std::string{folder.path}.append(name);
            if (!any_case && !same_accented_letters(spelled, path)) return;
            const std::optional<SourceInfo> info = folder.mount->source().info(spelled);
            if (!info || info->folder) return;
            if (!found.exists()) {
                found = {.mount = folder.mount->id(), .path = std::move(spelled), .info = *info};
            } else {
                found.case_conflict = std::move(spelled);
            }
        });
    }
    return found;
}

std::string FileFinder::near_path(std::string_view path) {
    std::size_t begin = 0;  // Of the first part that is not there.
    std::size_t slash = path.find('/');
    while (slash != std::string_view::npos && !folders(path.substr(0, slash + 1)).empty()) {
        begin = slash + 1;
        slash = path.find('/', begin);
    }
    const bool wants_folder = slash != std::string_view::npos;
    const std::string key = fold_path(path.substr(begin, wants_folder ? slash - begin : slash));
    std::optional<std::size_t> least;
    std::string best;
    for (const Folder& folder : folders(path.substr(0, begin))) {
        for (const Entry& known : entries_around(*folder.listing, key)) {
            const std::optional<std::size_t> score = name_distance(key, known.key);
            if (known.entry.folder != wants_folder || !score || (least && *score >= *least)) continue;
            least = score;
            best = folder.path + known.entry.name;
        }
    }
    if (least && wants_folder) best.append(path.substr(slash));
    return best;
}

Error FileFinder::place_of_problem(const Folder& folder) {
    return with_place(folder.path.empty() ? folder.mount->source().name() : folder.path, *folder.listing->problem);
}

Error FileFinder::missing(std::string_view path, std::string message) const {
    return with_place(path, {std::move(message) + all_->failures_text(), ErrorCode::not_found});
}

Error FileFinder::not_found(std::string_view path) {
    std::string message = "no such file. ";
    if (mounts_.empty()) {
        message +=
            all_->failures_text().empty() ? "Nothing is mounted: call Assets::mount first" : "Nothing is mounted";
    } else if (path.empty()) {
        message = "the path is empty";
    } else if (!folders(std::string{path} + '/').empty()) {
        message = "this is a folder, not a file. Assets::load_folder loads what is in one";
    } else {
        message += "Looked in ";
        for (const std::shared_ptr<Mount>& mount : mounts_) {
            message.append(mount == mounts_.front() ? "" : ", ").append(mount->source().name());
        }
        for (const Folder& folder : folders(folder_of(path))) {
            if (folder.listing->problem) message.append(" (").append(place_of_problem(folder).message).append(")");
        }
        const std::string meant = near_path(path);
        if (!meant.empty()) message += ". Did you mean " + meant + '?';
    }
    return missing(path, std::move(message));
}

Result<std::vector<std::string>> FileFinder::files_below(std::string_view folder, std::vector<Error>& skipped) {
    if (std::optional<Error> refusal = refuse_path(folder)) return *refusal;
    const std::vector<Folder>& tops = folders(std::string{folder}.append(folder.empty() ? "" : "/"));
    if (tops.empty()) return missing(folder, "no such folder in the mounts");

    std::map<std::string, std::string> by_key;
    for (const Folder& top : tops) {
        std::vector<Folder> pending{top};
        while (!pending.empty()) {
            const Folder next = std::move(pending.back());
            pending.pop_back();
            if (next.listing->problem) skipped.push_back(place_of_problem(next));
            for (const Entry& known : next.listing->entries) {
                std::string path = next.path + known.entry.name;
                if (!known.entry.folder) {
                    by_key.try_emplace(path_identity(path), path);
                } else if (!known.entry.loops) {
                    enter(*next.mount, std::move(path) + '/', pending);
                }
            }
        }
    }
    // In order of their own spelling, but for ASCII letter case.
    std::multimap<std::string, std::string> in_order;
    while (!by_key.empty()) {
        auto node = by_key.extract(by_key.begin());
        node.key() = fold_case(node.mapped());
        in_order.insert(in_order.end(), std::move(node));
    }
    std::vector<std::string> paths;
    paths.reserve(in_order.size());
    for (auto& [key, path] : in_order) paths.push_back(std::move(path));
    return paths;
}

}  // namespace kitloft::detail
