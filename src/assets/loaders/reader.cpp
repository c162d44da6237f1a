#include "assets/loaders/reader.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "assets/cache/record.hpp"
#include "assets/file_limit.hpp"
#include "assets/guarded.hpp"
#include "assets/paths.hpp"
#include "core/profiled_scope.hpp"

namespace kitloft::detail {

/// The labels that one loader finds in one version of an asset, so that each of many parts costs one look-up.
struct LabelIndex {
    struct Match {
        std::size_t given_at = 0;     ///< Among all that the loader gave.
        std::size_t named_at = 0;     ///< In `named`.
        std::string case_conflict{};  ///< A later label that differs only in letter case.
    };

    std::weak_ptr<const Loader> loader;
    std::uint32_t version = 0;
    std::vector<std::string> named{};
    std::unordered_map<std::string, Match> by_key{};
};

namespace {

std::shared_ptr<const LabelIndex> index_labels(const std::shared_ptr<const Loader>& loader, const AnyHandle& whole) {
    std::vector<std::shared_ptr<const LabelIndex>>& kept = HandleAccess::record(whole)->label_indexes;
    std::erase_if(kept,
                  [&](const auto& index) { return index->version != whole.version() || index->loader.expired(); });
    const auto known = std::ranges::find(kept, loader, [](const auto& index) { return index->loader.lock(); });
    if (known != kept.end()) return *known;

    LabelIndex index{loader, whole.version()};
    std::vector<std::string> labels = loader->labels(whole);
    for (std::size_t at = 0; at < labels.size(); ++at) {
        if (labels[at].empty()) continue;
        // The label asked for has been through the same normalising as the rest of the path.
        const std::string key = path_identity(normalise("#" + labels[at]));
        const std::string& label = index.named.emplace_back(std::move(labels[at]));
        LabelIndex::Match& match =
            index.by_key.try_emplace(key, LabelIndex::Match{at, index.named.size() - 1}).first->second;
        if (match.case_conflict.empty() && label != index.named[match.named_at]) match.case_conflict = label;
    }
    return kept.emplace_back(std::make_shared<LabelIndex>(std::move(index)));
}

Error unknown_label(std::string_view label, const std::vector<std::string>& labels) {
    constexpr std::size_t most_shown = 40;
    std::string message = "there is no label \"" + std::string{label} + "\". The file has ";
    if (labels.empty()) message += "none";
    for (std::size_t i = 0; i < labels.size() && i < most_shown; ++i) {
        message.append(i == 0 ? "" : ", ").append(labels[i]);
    }
    if (labels.size() > most_shown) message += " and " + std::to_string(labels.size() - most_shown) + " more";
    return {std::move(message), ErrorCode::not_found};
}

Error case_conflict_error(std::string_view first, std::string_view second) {
    return {std::string{first} + " and " + std::string{second} +
                " differ only in letter case, or in how accents are encoded. Rename one of them",
            ErrorCode::bad_path};
}

}  // namespace

AssetReader::AssetReader(const LoadServices& services, Job& job, const AssetRecord& record)
    : services_(&services),
      job_(&job),
      type_(record.type),
      path_(record.path),
      settings_(record.settings),
      first_asked_(record.first_asked) {}

template <class Step>
void AssetReader::run(ProfilerZone::Kind kind, const Step& step) {
    const ProfiledScope zone(services_->profiler, {kind, path_.c_str()});
    const auto start = std::chrono::steady_clock::now();
    if (const Result<void> outcome = guarded(step); !outcome) {
        report_.failure = with_place(label_ || report_.file.empty() ? path_ : report_.file, outcome.error());
    }
    report_.time += std::chrono::steady_clock::now() - start;
}

void AssetReader::decode() {
    LoadReport before = report_;
    deferred_ = false;
    run(ProfilerZone::Kind::first_step, [this] { return part_step_ ? run_part_step() : first_step(); });
    if (deferred_) abandon_step(std::move(before));
}

void AssetReader::abandon_step(LoadReport before) {
    before.time = report_.time;
    report_ = std::move(before);
    if (part_step_) {
        abandoned_ = std::move(chosen_part().decoded);
        part_failure_.reset();
        return;
    }
    abandoned_ = std::move(decoded_);
    own_mount_.reset();
    context_.contents_ = context_.converted_ = context_.cooked_ = {};
}

bool AssetReader::begin_part_step() {
    if (!label_ || whole_version_ || !loader_->make_part_step) return false;
    const AnyHandle& whole = chosen_part().whole;
    whole_version_ = whole.version();
    if (whole.ready()) part_step_ = loader_->make_part_step(whole);
    return static_cast<bool>(part_step_);
}

bool AssetReader::part_is_outdated() const noexcept {
    return whole_version_ && *whole_version_ != chosen_part().whole.version();
}

/// Its error waits for the second step, which first reports a label that the whole does not have, and where a failure
/// also watches the whole's files.
Result<void> AssetReader::run_part_step() {
    Result<Erased> decoded = guarded([this] { return part_step_(context_, *label_); });
    if (decoded) {
        chosen_part().decoded = std::move(*decoded);
    } else {
        part_failure_ = decoded.error();
    }
    return {};
}

void AssetReader::finish(Erased& value) {
    finishing_ = true;
    run(ProfilerZone::Kind::second_step, [&] { return second_step(value); });
}

const FoundFile& AssetReader::watch(FileFinder& finder, std::string path) {
    FoundFile found = finder.find(path);
    return report_.watches.emplace_back(FileWatch{.path = std::move(path), .seen = std::move(found)}).seen;
}

Result<void> AssetReader::choose_loader() {
    const LoaderSet& loaders = services_->loaders;
    loader_ = loaders.choose(type_, report_.file, label_.has_value());
    report_.lacks_loader = !loader_;
    if (!loader_) return loaders.none_takes(type_, report_.file, label_.has_value());
    return {};
}

Result<void> AssetReader::first_step() {
    if (std::optional<Error> refusal = refuse_path(path_)) return *refusal;
    if (!services_->loaders.has_any(type_)) {
        report_.lacks_loader = true;
        return services_->loaders.none_takes(type_, path_, false);
    }

    // The longest name that is a file wins, so that "C#4.wav#left" is a part of "C#4.wav".
    FileFinder finder{services_->mounts};
    std::string_view file = path_;
    while (!watch(finder, std::string{file}).exists()) {
        const std::size_t mark = file.rfind('#');
        if (mark == std::string_view::npos) {
            const std::string_view before_label = std::string_view{path_}.substr(0, path_.rfind('#'));
            const bool looks_labelled = name_of(before_label).find('.') != std::string_view::npos;
            return finder.not_found(looks_labelled ? before_label : path_);
        }
        file = file.substr(0, mark);
    }
    report_.file = context_.path_ = report_.watches.back().seen.path;
    if (file.size() < path_.size()) label_ = path_.substr(file.size() + 1);
    if (Result<void> chosen = choose_loader(); !chosen) return chosen;

    if (label_) {
        // A change to the file reaches a part through its whole.
        report_.watches.back().only_presence = true;
        settings_read_ = true;
        AnyHandle whole = services_->request_dependency(
            *job_, {loader_->whole, report_.file, {.settings = settings_}, true, first_asked_});
        decoded_ = std::make_shared<ChosenPart>(ChosenPart{std::move(whole)});
        return {};
    }
    if (Result<void> read = read_own_file(finder.mount_of(report_.watches.back().seen)); !read) return read;
    Result<Erased> decoded = loader_->decode(context_);
    if (!decoded) return decoded.error();
    decoded_ = std::move(*decoded);
    return {};
}

Result<void> AssetReader::second_step(Erased& value) {
    if (label_) {
        if (Result<void> chosen = choose_part(); !chosen) return chosen;
        if (part_failure_) return *part_failure_;
    }
    if (Result<void> finished = loader_->finish(context_, decoded_, value); !finished) return finished;
    if (!value) return Error{"the loader built a null pointer. Return an Error to fail a load"};
    if (!settings_.empty() && !settings_read_) {
        warn({"its loader never asked for the settings given, a " + std::string{settings_.type().name()},
              ErrorCode::unsupported});
    }
    return {};
}

Result<void> AssetReader::choose_part() {
    ChosenPart& part = chosen_part();
    const std::shared_ptr<const LabelIndex> labels = index_labels(loader_, part.whole);
    const auto found = labels->by_key.find(path_identity(*label_).insert(0, 1, '#'));
    if (found == labels->by_key.end()) return unknown_label(*label_, labels->named);
    const LabelIndex::Match& match = found->second;
    if (!match.case_conflict.empty())
        return case_conflict_error("the labels " + labels->named[match.named_at], match.case_conflict);
    part.index = match.given_at;
    return {};
}

Result<void> AssetReader::check_readable(const FoundFile& found) const {
    if (!found.case_conflict.empty())
        return with_place(found.path, case_conflict_error(found.path, found.case_conflict));
    const std::uint64_t limit_bytes = services_->file_limit_bytes;
    if (found.info.size_bytes > limit_bytes) {
        return with_place(found.path, over_file_limit(found.info.size_bytes, limit_bytes));
    }
    return {};
}

Result<void> AssetReader::read_own_file(const std::shared_ptr<Mount>& mount) {
    own_watch_ = report_.watches.size() - 1;
    const FoundFile& found = report_.watches.back().seen;
    if (Result<void> readable = check_readable(found); !readable) return readable;
    if (!loader_->cooked.empty()) {
        const Result<SharedBytes> cooked = read_bytes(mount, report_.watches.back(), loader_->cooked);
        if (deferred_) return cooked.error();
        if (!cooked) warn(cooked.error());
        if (cooked) context_.cooked_ = *cooked;
    }
    const bool is_cooked = !context_.cooked().empty();
    if (is_cooked) {
        own_mount_ = mount;
    } else if (Result<void> read = read_watched(mount, report_.watches.back(), context_); !read) {
        return read;
    }
    report_.files_read.push_back(found.path);
    report_.size_bytes = is_cooked ? static_cast<std::size_t>(found.info.size_bytes) : context_.bytes().size();
    return {};
}

Result<void> AssetReader::read_original() {
    if (context_.cooked().empty()) return {};
    Result<void> read = read_watched(own_mount_, report_.watches[own_watch_], context_);
    if (read) context_.cooked_ = {};
    return read;
}

Result<SharedBytes> AssetReader::read_bytes(const std::shared_ptr<Mount>& mount, FileWatch& watched,
                                            const std::string& cooked_kind) {
    FoundFile& found = watched.seen;
    if (found.info.deferred) {
        const bool is_extra = found.path != report_.file;
        const ReadAnswer answer =
            services_->request_read(*job_, {{found.mount, found.path, cooked_kind}, mount, found.info, is_extra});
        deferred_ = deferred_ || answer.later;
        if (answer.later) return Error{"the file has yet to come. The loader will run again", ErrorCode::cancelled};
        if (answer.ended && answer.ended->result) {
            // Hot reload must see a change that was made during the read.
            found.info = answer.ended->info;
            return *answer.ended->result;
        }
    }
    const std::uint64_t limit_bytes = services_->file_limit_bytes;
    if (cooked_kind.empty()) return mount->source().read(found.path, limit_bytes);
    const Result<std::optional<SharedBytes>> cooked = mount->source().read_cooked(found.path, cooked_kind, limit_bytes);
    if (!cooked) return cooked.error();
    return cooked->value_or(SharedBytes{});
}

Result<void> AssetReader::read_watched(const std::shared_ptr<Mount>& mount, FileWatch& watched, AssetFile& into) {
    const FoundFile& found = watched.seen;
    Result<SharedBytes> read = read_bytes(mount, watched, {});
    if (!read) return with_place(found.path, read.error());
    if (found.info.recent && !found.info.deferred)
        watched.contents = std::make_shared<FileWatch::Contents>(read->bytes());
    into.route_ = route_between(folder_of(report_.file), folder_of(found.path));
    into.path_ = found.path;
    into.contents_ = std::move(*read);
    return {};
}

std::string AssetReader::from_root(std::string_view reference) const {
    return services_->mounts.from_root(join(folder_of(report_.file), reference));
}

std::optional<std::string> AssetReader::folder_from_root(std::string_view folder) const {
    std::string path = from_root(folder);
    if (refuse_path(path)) return std::nullopt;
    if (!path.empty() && !path.ends_with('/')) path += '/';
    return path;
}

const AssetSettings& AssetReader::settings_for(TypeId type) noexcept {
    settings_read_ = settings_read_ || type == settings_.type();
    return settings_;
}

AnyHandle AssetReader::depend(TypeId type, std::string_view reference, const LoadOptions& options, bool required,
                              std::source_location where) {
    if (finishing_) {
        stop({"LoadContext::load: \"", path_, "\" asked for \"", reference,
              "\" in its second step, too late to wait for it. Ask in the first step."});
    }
    // It may be asking only because a read seemed to fail.
    if (deferred_) return {};
    // Built-in loaders pass no line for a reference that is in the file. The game's line for the file is used.
    if (where.line() == 0) where = first_asked_;
    return services_->request_dependency(*job_, {type, from_root(reference), options, required, where});
}

Result<AssetFile> AssetReader::read(std::string_view reference) {
    const std::string path = from_root(reference);
    if (std::optional<Error> refusal = refuse_path(path)) return *refusal;
    FileFinder finder{services_->mounts};
    if (!watch(finder, path).exists()) return finder.not_found(path);
    if (const Result<void> readable = check_readable(report_.watches.back().seen); !readable) return readable.error();
    AssetFile file;
    FileWatch& watched = report_.watches.back();
    if (const Result<void> read = read_watched(finder.mount_of(watched.seen), watched, file); !read)
        return read.error();
    report_.files_read.push_back(file.path());
    if (!has_case_of(path, file.path())) report_.warnings.push_back(miscased(path, file.path(), report_.file));
    return file;
}

bool AssetReader::exists(std::string_view reference) {
    std::string path = from_root(reference);
    if (refuse_path(path)) return false;
    FileFinder finder{services_->mounts};
    const bool found = watch(finder, std::move(path)).exists();
    report_.watches.back().only_presence = true;
    return found;
}

std::string AssetReader::find_by_extension(std::string_view folder, std::string_view extension) {
    const std::optional<std::string> path = folder_from_root(folder);
    if (!path) return {};
    FileFinder finder{services_->mounts};
    const FoundFile& found = watch(finder, *path + FileFinder::any_name + fold_case(extension));
    if (!found.exists()) return {};
    return route_between(folder_of(report_.file), folder_of(found.path)).append(name_of(found.path));
}

std::vector<std::string> AssetReader::file_names(std::string_view folder) {
    const std::optional<std::string> path = folder_from_root(folder);
    if (!path) return {};
    FileFinder finder{services_->mounts};
    watch(finder, *path + std::string{FileFinder::every_name});
    return finder.names_in(*path);
}

void AssetReader::warn(Error problem) {
    report_.warnings.push_back(with_place(report_.file, std::move(problem)));
}

}  // namespace kitloft::detail
