#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <kitloft/core/result.hpp>

#include "core/reserve.hpp"

// What every cooked file is made of: a header, then numbers, text and LZ4 arrays. docs/packs.md has the layout.

namespace kitloft::detail {

/// Values are copied as they lie in memory, so a big-endian machine goes without cooked files.
[[nodiscard]] Result<void> can_cook();

/// An array is packed in blocks of at most this, so that each is still in the cache when it is unpacked.
inline constexpr std::size_t cooked_block_bytes = std::size_t{256} << 10U;

/// Sets the checksum in a cooked file's header. Does nothing to bytes too few to have one.
void seal_cooked(std::span<std::byte> cooked);

class CookedWriter {
public:
    explicit CookedWriter(std::uint32_t version = 1);

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void value(const T& value) {
        append(std::as_bytes(std::span{&value, 1}));
    }
    void count(std::size_t count) { value(static_cast<std::uint32_t>(count)); }
    void text(std::string_view text);

    template <class T>
    void array(std::span<const T> items) {
        count(items.size());
        while (!items.empty()) {
            const std::size_t taken = std::min(items.size(), cooked_block_bytes / sizeof(T));
            const std::span<const std::byte> bytes = std::as_bytes(items.first(taken));
            // What packs to nearly its own size is copied several times as fast as it would be unpacked.
            block(bytes, bytes.size() - 1 - bytes.size() / 8);
            items = items.subspan(taken);
        }
    }

    /// Packs the bytes if that leaves at most `most_packed_bytes`, which is less than their size.
    void block(std::span<const std::byte> bytes, std::size_t most_packed_bytes);

    [[nodiscard]] std::vector<std::byte> finish() &&;

private:
    void append(std::span<const std::byte> bytes);

    std::vector<std::byte> bytes_;
};

/// After the first fault every read gives zero or nothing, so callers need look only at the end.
/// The fault is `unsupported` for another version, `over_limit` for too much, and otherwise `bad_data`.
class CookedReader {
public:
    /// Each kind of cooked file has its own versions, from 1 to `newest_version`.
    explicit CookedReader(std::span<const std::byte> cooked, std::uint32_t newest_version = 1);

    [[nodiscard]] std::uint32_t version() const noexcept { return version_; }

    template <class T>
        requires std::is_trivially_copyable_v<T>
    T value() {
        std::array<std::byte, sizeof(T)> bytes{};
        std::ranges::copy(take(sizeof(T)), bytes.begin());
        return std::bit_cast<T>(bytes);
    }
    /// One byte, from 0 to `last`.
    template <class Enum>
    Enum choice(Enum last) {
        const auto number = value<std::uint8_t>();
        return require(number <= static_cast<int>(last), "a setting is unknown") ? static_cast<Enum>(number) : Enum{};
    }
    /// Of things that each take at least `least_bytes` of what is left.
    std::size_t count(std::size_t least_bytes);
    std::string text();

    /// Takes its size from `allowed_bytes`.
    template <class T>
    std::vector<T> array(std::uint64_t& allowed_bytes) {
        const std::size_t total = array_count(sizeof(T), allowed_bytes);
        std::vector<T> items;
        reserve_to_fill(items, total);
        while (ok() && items.size() < total) {
            const std::size_t added = std::min(total - items.size(), cooked_block_bytes / sizeof(T));
            items.resize(items.size() + added);
            block(std::as_writable_bytes(std::span{items}.last(added)));
        }
        return items;
    }

    /// A block that unpacks to `size_bytes`: in the file itself if it is not packed, and otherwise in `room`.
    std::span<const std::byte> block(std::size_t size_bytes, std::vector<std::byte>& room);
    /// Whether the rest of the file could unpack to so many bytes.
    [[nodiscard]] bool could_hold(std::uint64_t size_bytes) const noexcept;

    /// Both return whether all is still well.
    bool require(bool holds, std::string_view otherwise);
    bool require_room(bool fits);
    [[nodiscard]] bool ok() const noexcept { return !fault_; }

    /// `made`, if all was well and every byte has been read.
    template <class T>
    Result<T> finish(T made) {
        if (require(left_.empty(), "it has bytes to spare")) return made;
        return *fault_;
    }

private:
    std::span<const std::byte> take(std::size_t size_bytes);
    std::size_t array_count(std::size_t item_bytes, std::uint64_t& allowed_bytes);
    void block(std::span<std::byte> into);
    void unpack(std::span<const std::byte> packed, std::span<std::byte> into);

    std::span<const std::byte> left_;
    std::uint32_t version_ = 0;
    std::optional<Error> fault_;
};

}  // namespace kitloft::detail
