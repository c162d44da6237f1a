#include "stream/memory/record_store.hpp"

#include <list>
#include <mutex>
#include <optional>
#include <utility>

#include "stream/memory/spill_file.hpp"

namespace kitloft::detail {

struct RecordShelf {
    explicit RecordShelf(std::string folder) : file(std::move(folder)) {}

    std::mutex mutex;  ///< Also guards what changes in its records.
    SpillFile file;
    std::list<RecordBody*> in_memory;  ///< Oldest first.
    std::uint64_t memory_bytes = 0;
};

struct RecordBody {
    explicit RecordBody(std::string from) noexcept : size_bytes(from.size()), text(std::move(from)) {}
    RecordBody(const RecordBody&) = delete;
    RecordBody& operator=(const RecordBody&) = delete;
    ~RecordBody() {
        if (!shelf) return;
        const std::scoped_lock lock{shelf->mutex};
        if (offset) {
            shelf->file.release(*offset, size_bytes);
        } else {
            shelf->in_memory.erase(place);
            shelf->memory_bytes -= size_bytes;
        }
    }

    [[nodiscard]] std::unique_lock<std::mutex> lock() const {
        return shelf ? std::unique_lock{shelf->mutex} : std::unique_lock<std::mutex>{};
    }

    std::uint64_t size_bytes;
    std::string text;
    std::shared_ptr<RecordShelf> shelf;
    std::list<RecordBody*>::iterator place;  ///< While it is on a shelf and in memory.
    std::optional<std::uint64_t> offset;     ///< Once it is in the file.
    std::unique_ptr<Error> read_error;
};

RegionRecord::RegionRecord(std::string text) {
    text.shrink_to_fit();
    body_ = std::make_shared<RecordBody>(std::move(text));
}

Result<std::string> RegionRecord::read() const {
    if (!body_) return std::string{};
    const auto lock = body_->lock();
    if (!body_->offset) return body_->text;
    Result<std::string> text = body_->shelf->file.read(*body_->offset, body_->size_bytes);
    body_->read_error = text ? nullptr : std::make_unique<Error>(text.error());
    return text;
}

Result<void> RegionRecord::last_read() const {
    if (!body_) return {};
    const auto lock = body_->lock();
    return body_->read_error ? *body_->read_error : Result<void>{};
}

std::uint64_t RegionRecord::size_bytes() const noexcept {
    return body_ ? body_->size_bytes : 0;
}

bool RegionRecord::is_spilled() const {
    if (!body_) return false;
    const auto lock = body_->lock();
    return body_->offset.has_value();
}

RecordStore::RecordStore(std::string folder) : shelf_(std::make_shared<RecordShelf>(std::move(folder))) {}

void RecordStore::add(const RegionRecord& record) {
    RecordBody* body = record.body_.get();
    if (body == nullptr || body->shelf) return;
    const std::scoped_lock lock{shelf_->mutex};
    body->place = shelf_->in_memory.insert(shelf_->in_memory.end(), body);
    body->shelf = shelf_;
    shelf_->memory_bytes += body->size_bytes;
}

Result<void> RecordStore::spill(std::uint64_t budget_bytes) {
    const std::scoped_lock lock{shelf_->mutex};
    while (shelf_->memory_bytes > budget_bytes) {
        RecordBody& oldest = *shelf_->in_memory.front();
        const Result<std::uint64_t> offset = shelf_->file.write(oldest.text);
        if (!offset) return offset.error();
        oldest.offset = *offset;
        std::string{}.swap(oldest.text);
        shelf_->in_memory.pop_front();
        shelf_->memory_bytes -= oldest.size_bytes;
    }
    return {};
}

}  // namespace kitloft::detail
