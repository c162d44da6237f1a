#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

struct RecordBody;
struct RecordShelf;

/// Some of what a sleeping region remembers, as text that never changes. Copies share it, so snapshots are cheap. It is
/// in memory until a `RecordStore` moves it to disk. Any thread may read or destroy one.
class RegionRecord {
public:
    RegionRecord() noexcept = default;
    explicit RegionRecord(std::string text);

    [[nodiscard]] Result<std::string> read() const;
    /// The error of the last `read`, if it had one.
    [[nodiscard]] Result<void> last_read() const;
    [[nodiscard]] std::uint64_t size_bytes() const noexcept;
    [[nodiscard]] bool is_spilled() const;

private:
    friend class RecordStore;
    std::shared_ptr<RecordBody> body_;
};

/// Keeps records within a memory budget, by moving the oldest to a temporary file. The file lasts as long as they do.
class RecordStore {
public:
    explicit RecordStore(std::string folder);

    /// Does nothing if this or another store has it already.
    void add(const RegionRecord& record);
    /// Moves records to the file until the rest fit. One that cannot be written stays in memory.
    Result<void> spill(std::uint64_t budget_bytes);

private:
    std::shared_ptr<RecordShelf> shelf_;
};

}  // namespace kitloft::detail
