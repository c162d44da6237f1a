#include "assets/cache/device_charge.hpp"

#include "assets/cache/handle_index.hpp"

namespace kitloft::detail {

struct DeviceCharge::Entry {
    Entry(AssetRecord& record, std::size_t bytes)
        : index(record.index), account(index->add_copy(record, bytes)), size_bytes(bytes) {}
    ~Entry() { index->remove_copy(account, size_bytes); }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    std::shared_ptr<HandleIndex> index;
    std::weak_ptr<std::size_t> account;
    std::size_t size_bytes;
};

DeviceCharge::DeviceCharge(const AnyHandle& asset, std::size_t size_bytes) {
    if (asset.ready() && size_bytes != 0)
        entry_ = std::make_shared<const Entry>(*HandleAccess::record(asset), size_bytes);
}

}  // namespace kitloft::detail
