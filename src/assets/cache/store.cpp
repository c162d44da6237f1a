#include "assets/cache/store.hpp"

#include <algorithm>
#include <utility>

#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

/// Roughly what a record takes beside its value.
std::size_t bookkeeping_of(const AssetRecord& record) {
    std::size_t bytes = sizeof(AssetRecord) + sizeof(HotSlot) + 4 * record.path.size();
    if (record.error) bytes += sizeof(Error) + record.error->message.size() + record.error->file.size();
    for (const Error& warning : record.warnings) bytes += sizeof(Error) + warning.message.size();
    if (!record.watches) return bytes;
    for (const FileWatch& watch : *record.watches) bytes += sizeof(FileWatch) + 2 * watch.path.size();
    return bytes;
}

}  // namespace

AssetStats AssetStore::stats() const {
    const HandleIndex::Counts fast = index_->counts();
    AssetStats stats = totals_;
    stats.hits += fast.hits;
    stats.saved_bytes += fast.saved_bytes;
    stats.device_bytes = index_->device_bytes();
    return stats;
}

AssetRecord& AssetStore::add(TypeId type, std::string path, const AssetSettings& settings, std::source_location where) {
    auto record = std::make_unique<AssetRecord>();
    record->type = type;
    record->index = index_;
    record->fallback = fallbacks_[type].address;
    record->key = fold_path(path);
    record->path = std::move(path);
    record->settings = settings;
    record->first_asked = where;
    AssetRecord& added = records_.add(std::move(record));
    index_->give_slot(added);
    return added;
}

void AssetStore::remove(AssetRecord& record) {
    drop_value(record);
    notifier_.destroy_later(records_.remove(record));
}

void AssetStore::release_all() {
    for (AssetRecord* record : records_.all()) index_->delete_when_unheld(records_.remove(*record));
}

void AssetStore::count_hit(AssetRecord& record) noexcept {
    ++totals_.hits;
    totals_.saved_bytes += record.slot->size_bytes;
    if (record.job && !record.object) ++record.hits_before_ready;
}

void AssetStore::store_value(AssetRecord& record, Erased value, std::size_t size_bytes) {
    const bool is_reload = record.object != nullptr;
    subtract_from_totals(record);
    record.object = std::move(value);
    record.error.reset();
    record.slot->size_bytes = size_bytes;
    record.stored_at = ++values_stored_;
    ++record.slot->version;
    record.slot->value = record.object.get();
    record.slot->failed = false;
    record.bookkeeping_bytes = bookkeeping_of(record);
    add_to_totals(record);
    totals_.saved_bytes += std::uint64_t{std::exchange(record.hits_before_ready, 0)} * size_bytes;
    if (is_reload) ++totals_.reloads;
    notifier_.announce(is_reload ? AssetEventKind::reloaded : AssetEventKind::loaded, record);
}

void AssetStore::mark_changed(AssetRecord& record, std::size_t size_bytes) {
    subtract_from_totals(record);
    record.slot->size_bytes = size_bytes;
    ++record.slot->version;
    add_to_totals(record);
    notifier_.announce_edit(record);
}

bool AssetStore::store_failure(AssetRecord& record, Error error) {
    const bool is_new = !record.error || record.error->message != error.message;
    // An asset that only loaders have asked for is reported by them, with the chain, so that one fault is one message.
    const bool logs_own_error =
        record.asked_by_game || record.object || std::ranges::any_of(record.dependents, [&](AssetId dependent) {
            return HandleAccess::record(records_.find(dependent)->blocker) != &record;
        });
    if (is_new && logs_own_error) notifier_.log(LogLevel::error, error.message);
    subtract_from_totals(record);
    record.error = std::make_unique<Error>(std::move(error));
    record.slot->failed = !record.object;
    record.bookkeeping_bytes = bookkeeping_of(record);
    add_to_totals(record);
    notifier_.announce(AssetEventKind::failed, record);
    return is_new;
}

void AssetStore::unload(AssetRecord& record, Error reason) {
    drop_value(record);
    record.error = std::make_unique<Error>(std::move(reason));
    record.slot->failed = true;
    add_to_totals(record);
}

void AssetStore::drop_value(AssetRecord& record) {
    subtract_from_totals(record);
    record.slot->value = nullptr;
    record.slot->size_bytes = 0;
    record.slot->failed = false;
    if (record.object) {
        index_->forget_copies(record);
        notifier_.destroy_later(std::move(record.object));
        notifier_.announce(AssetEventKind::freed, record);
    }
    set_edges(record, {}, {});
}

void AssetStore::set_edges(AssetRecord& record, std::vector<AnyHandle> dependencies, AnyHandle blocker) {
    for (AssetRecord* needed : records_held_by(record)) needed->dependents.erase(record.id);
    record.dependencies = std::move(dependencies);
    record.blocker = std::move(blocker);
    record.made_from = nullptr;
    for (const AnyHandle& dependency : record.dependencies) {
        const AssetRecord* needed = HandleAccess::record(dependency);
        if (needed->object && needed->file == record.file) record.made_from = needed;
    }
    for (AssetRecord* needed : records_held_by(record)) needed->dependents.insert(record.id);
}

void AssetStore::note_game_request(AssetRecord& record, const std::string& path) {
    auto& [first, second] = record.asked_as;
    if (first.empty()) {
        first = path;
    } else if (first != path && (second.empty() || !has_case_of(path, record.file))) {
        second = path;
    }
    warn_of_case(record);
    // If only loaders had asked until now, its failure was left for them to report.
    if (!std::exchange(record.asked_by_game, true) && record.slot->failed && !record.job && record.dependents.empty()) {
        notifier_.log(LogLevel::error, record.error->message);
    }
}

void AssetStore::warn_of_case(AssetRecord& record) {
    for (const std::string& asked : record.asked_as) {
        if (record.warned_of_case || asked.empty() || has_case_of(asked, record.file)) continue;
        record.warned_of_case = true;
        notifier_.log(LogLevel::warning, miscased(asked, record.file).message);
    }
}

void AssetStore::set_fallback(TypeId type, Erased value) {
    Fallback& fallback = fallbacks_[type];
    *fallback.address = value.get();
    notifier_.destroy_later(std::exchange(fallback.value, std::move(value)));
}

void AssetStore::clear_fallbacks() {
    for (const auto& [type, fallback] : fallbacks_) set_fallback(type, nullptr);
}

void AssetStore::subtract_from_totals(const AssetRecord& record) noexcept {
    if (record.object) --totals_.loaded;
    if (record.slot->failed) --totals_.failed;
    totals_.resident_bytes -= record.slot->size_bytes;
}

void AssetStore::add_to_totals(const AssetRecord& record) noexcept {
    if (record.object) ++totals_.loaded;
    if (record.slot->failed) ++totals_.failed;
    totals_.resident_bytes += record.slot->size_bytes;
}

}  // namespace kitloft::detail
