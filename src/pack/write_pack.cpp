#include <algorithm>
#include <atomic>
#include <iterator>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>

#include <kitloft/pack/write_pack.hpp>

#include "assets/paths.hpp"
#include "core/files.hpp"
#include "pack/gather.hpp"
#include "pack/prepare.hpp"
#include "pack/write_part.hpp"
#include "pack/zip_output.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Turns the work of several threads into one rising fraction.
class PackProgressMeter {
public:
    PackProgressMeter(const PackOptions& options, const std::vector<FileToPack>& files) : callback_(&options.progress) {
        for (const FileToPack& file : files) total_bytes_ += file.size_bytes + bytes_per_file;
    }

    /// No bytes means that the file is finished.
    void prepared(std::string_view path, std::uint64_t size_bytes) {
        if (!*callback_) return;
        const std::lock_guard lock(mutex_);
        done_bytes_ += size_bytes > 0 ? size_bytes : bytes_per_file;
        const double share =
            static_cast<double>(std::min(done_bytes_, total_bytes_)) / static_cast<double>(total_bytes_);
        (*callback_)({share * preparing_share, path});
    }

    void written(double share) const {
        if (*callback_) (*callback_)({preparing_share + share * writing_share});
    }

    void finished() const {
        if (*callback_) (*callback_)({1});
    }

private:
    static constexpr std::uint64_t bytes_per_file = 4096;  // What a file costs however small it is.
    static constexpr double preparing_share = 0.85;
    static constexpr double writing_share = 0.14;

    const std::function<void(const PackProgress&)>* callback_;
    std::mutex mutex_;
    std::uint64_t done_bytes_ = 0;
    std::uint64_t total_bytes_ = 0;
};

void require_cookers(const std::vector<Cooker>& cookers) {
    std::set<std::string_view> kinds{""};
    for (const Cooker& cooker : cookers) {
        const bool well_named = std::ranges::all_of(cooker.kind, is_ascii_alphanumeric);
        if (cooker.cook && well_named && kinds.insert(cooker.kind).second) continue;
        stop({"write_pack: the cooker \"", cooker.kind,
              "\" needs a `cook`, and a `kind` of ASCII letters and digits that no other has."});
    }
}

/// A slip such as `-o assets/hero.png` must not overwrite the image. Many editors' own formats are ZIP archives too.
bool may_replace(const std::filesystem::path& archive) {
    std::error_code ignored;
    if (!is_regular_file(archive, ignored) || fold_case(path_to_utf8(archive.extension())) == ".zip") return true;
    return PreviousPack::is_replaceable(archive);
}

/// The originals in the order of `files`, and then their cooked files.
Result<std::vector<SpooledEntry>> prepare_all(const PackContext& context, const std::vector<FileToPack>& files,
                                              unsigned workers, PackReport& report) {
    // The largest first, or the other threads might all wait for one at the end.
    std::vector<std::size_t> order(files.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, std::greater{}, [&](std::size_t i) { return files[i].size_bytes; });

    std::vector<PreparedFile> prepared(files.size());
    std::atomic<bool> failed{false};
    Error failure;
    std::atomic<std::size_t> turns{0};
    const auto next = [&]() -> const FileToPack* {
        const std::size_t turn = turns++;
        return turn < files.size() && !failed ? &files[order[turn]] : nullptr;
    };
    const auto take = [&](const FileToPack& file, Result<PreparedFile> made) {
        if (made) {
            prepared[&file - files.data()] = std::move(*made);
        } else if (!failed.exchange(true)) {
            failure = made.error();
        }
    };
    WorkerPool{workers}.for_each_index(std::size_t{workers} + 1,
                                       [&](std::size_t) { prepare_files(context, next, take); });
    if (failed) return failure;

    std::vector<SpooledEntry> entries;
    entries.reserve(files.size());
    for (PreparedFile& file : prepared) entries.push_back(std::move(file.original));
    for (PreparedFile& file : prepared) {
        std::ranges::move(file.cooked, std::back_inserter(entries));
        std::ranges::move(file.warnings, std::back_inserter(report.warnings));
        report.redone += file.redone ? 1 : 0;
    }
    report.files = files.size();
    report.cooked_copies = entries.size() - files.size();
    std::ranges::sort(report.warnings, {}, &Error::message);
    return entries;
}

}  // namespace
}  // namespace detail

Result<PackReport> write_pack(std::string_view folder, std::string_view archive, const PackOptions& options) {
    return detail::write_pack_part(folder, archive, options, [](std::string_view) { return true; });
}

Result<PackReport> detail::write_pack_part(std::string_view folder, std::string_view archive,
                                           const PackOptions& options,
                                           const std::function<bool(std::string_view)>& is_wanted) {
    namespace fs = std::filesystem;
    require_cookers(options.cookers);
    std::error_code cause;
    const fs::path root = fs::canonical(path_from_utf8(folder), cause);
    if (!fs::is_directory(root, cause)) return with_place(folder, {"no such folder to pack", ErrorCode::not_found});
    const fs::path target = resolve_path(archive, cause);
    if (!may_replace(target)) {
        return with_place(
            archive,
            {"this file is not an archive that Kitloft packed, and is left as it is. Remove it, or name another",
             ErrorCode::io});
    }

    PackReport report;
    Result<std::vector<FileToPack>> files = gather_files(root, target, options.all_files, report);
    if (!files) return files.error();
    std::erase_if(*files, [&](const FileToPack& file) { return !is_wanted(file.path); });
    // Opened before the work, so that a place that cannot be written, or another writer, shows at once.
    AtomicFile output{archive};
    if (const Result<void> opened = output.write({}); !opened) return opened.error();

    Spool spool{target};
    PackProgressMeter meter{options, *files};
    std::optional<PreviousPack> previous{std::in_place, path_to_utf8(target)};
    const PackContext context{root, options.cookers, &*previous, &spool,
                              [&](std::string_view path, std::uint64_t bytes) { meter.prepared(path, bytes); }};
    const Result<std::vector<SpooledEntry>> entries = prepare_all(context, *files, options.workers, report);
    if (!entries) return entries.error();
    previous.reset();  // Windows does not replace a file that is open.

    const Result<std::uint64_t> size_bytes =
        write_zip(output, spool, *entries, PreviousPack::comment_for(*entries, options.cookers),
                  [&](double share) { meter.written(share); });
    if (!size_bytes) return size_bytes.error();
    if (const Result<void> committed = output.commit(); !committed) return committed.error();
    meter.finished();
    report.size_bytes = *size_bytes;
    return report;
}

}  // namespace kitloft
