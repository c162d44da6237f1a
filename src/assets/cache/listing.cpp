#include "assets/cache/listing.hpp"

#include <algorithm>
#include <tuple>

#include "assets/cache/handle_index.hpp"
#include "assets/jobs/job.hpp"

namespace kitloft::detail {
namespace {

AssetInfo describe(const AssetRecord& record) {
    const AssetState unready = record.slot->failed ? AssetState::failed : AssetState::loading;
    AssetInfo info{.id = record.id,
                   .path = record.path,
                   .type = record.type,
                   .state = record.object ? AssetState::ready : unready,
                   .version = record.slot->version,
                   .size_bytes = record.slot->size_bytes,
                   .handles = record.slot->handles,
                   .files = record.files_read,
                   .load_time = std::chrono::duration_cast<std::chrono::microseconds>(record.load_time),
                   .first_asked = record.first_asked,
                   .warnings = record.warnings,
                   .device_bytes = record.index->device_bytes(record)};
    if (const Error* error = record.last_error()) info.error = *error;
    // One entry for each handle that the cache itself keeps.
    for (const AssetRecord* needed : records_held_by(record)) info.dependencies.push_back(needed->id);
    if (record.job) {
        for (const Dependency& dependency : record.job->dependencies)
            info.dependencies.push_back(dependency.handle.id());
    }
    return info;
}

}  // namespace

std::vector<AssetInfo> list_assets(CacheLock lock, const RecordTable& records) {
    std::vector<std::size_t> own_handles(records.end_index());
    std::vector<AssetInfo> infos;
    for (const AssetRecord* record : records.all()) infos.push_back(describe(*record));
    lock.unlock();

    for (AssetInfo& info : infos) {
        for (const AssetId dependency : info.dependencies) ++own_handles[dependency.index];
        std::ranges::sort(info.dependencies);
        info.dependencies.erase(std::ranges::unique(info.dependencies).begin(), info.dependencies.end());
    }
    for (AssetInfo& info : infos) info.handles -= own_handles[info.id.index];
    std::ranges::sort(infos, {}, [](const AssetInfo& info) { return std::tie(info.path, info.id); });
    return infos;
}

}  // namespace kitloft::detail
