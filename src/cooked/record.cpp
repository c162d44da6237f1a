#include "cooked/record.hpp"

#include <cstring>
#include <utility>

#if KITLOFT_HAS_LZ4 && KITLOFT_HAS_XXHASH
#include <lz4.h>
#include <xxhash.h>
#endif

#include "core/file_errors.hpp"

namespace kitloft::detail {
namespace {

constexpr std::array cooked_signature{'K', 'L', 'C', 'K'};
constexpr std::size_t cooked_checksum_at = 8;
constexpr std::size_t cooked_header_bytes = 16;

#if KITLOFT_HAS_LZ4 && KITLOFT_HAS_XXHASH

std::uint64_t cooked_checksum(std::span<const std::byte> body) {
    return XXH3_64bits(body.data(), body.size());
}

/// Returns 0 if it does not fit.
std::size_t lz4_pack(std::span<const std::byte> from, std::span<std::byte> into) {
    // LZ4 HC would save a seventh more, but its many short matches unpack more slowly.
    return LZ4_compress_default(reinterpret_cast<const char*>(from.data()), reinterpret_cast<char*>(into.data()),
                                static_cast<int>(from.size()), static_cast<int>(into.size()));
}

bool lz4_unpack(std::span<const std::byte> from, std::span<std::byte> into) {
    const auto size = static_cast<int>(into.size());
    return LZ4_decompress_safe(reinterpret_cast<const char*>(from.data()), reinterpret_cast<char*>(into.data()),
                               static_cast<int>(from.size()), size) == size;
}

#else

// `can_cook` keeps loaders and cookers from coming here.
std::uint64_t cooked_checksum(std::span<const std::byte> /*body*/) {
    return 0;
}
std::size_t lz4_pack(std::span<const std::byte> /*from*/, std::span<std::byte> /*into*/) {
    return 0;
}
bool lz4_unpack(std::span<const std::byte> /*from*/, std::span<std::byte> /*into*/) {
    return false;
}

#endif

}  // namespace

Result<void> can_cook() {
#if !KITLOFT_HAS_LZ4 || !KITLOFT_HAS_XXHASH
    return missing_library("Cooking", KITLOFT_HAS_LZ4 ? "xxHash" : "LZ4");
#else
    if (std::endian::native == std::endian::little) return {};
    return Error{"Cooking needs a little-endian machine.", ErrorCode::unsupported};
#endif
}

void seal_cooked(std::span<std::byte> cooked) {
    if (cooked.size() < cooked_header_bytes) return;
    const std::uint64_t checksum = cooked_checksum(cooked.subspan(cooked_header_bytes));
    std::memcpy(&cooked[cooked_checksum_at], &checksum, sizeof checksum);
}

CookedWriter::CookedWriter(std::uint32_t version) : bytes_(cooked_header_bytes) {
    std::memcpy(bytes_.data(), cooked_signature.data(), cooked_signature.size());
    std::memcpy(&bytes_[cooked_signature.size()], &version, sizeof version);
}

void CookedWriter::append(std::span<const std::byte> bytes) {
    bytes_.resize(bytes_.size() + bytes.size());
    std::ranges::copy(bytes, std::span{bytes_}.last(bytes.size()).begin());
}

void CookedWriter::text(std::string_view text) {
    count(text.size());
    append(std::as_bytes(std::span{text}));
}

void CookedWriter::block(std::span<const std::byte> bytes, std::size_t most_packed_bytes) {
    std::vector<std::byte> packed(most_packed_bytes);
    packed.resize(lz4_pack(bytes, packed));
    const std::span<const std::byte> kept = packed.empty() ? bytes : std::span{std::as_const(packed)};
    count(kept.size());
    append(kept);
}

std::vector<std::byte> CookedWriter::finish() && {
    seal_cooked(bytes_);
    return std::move(bytes_);
}

CookedReader::CookedReader(std::span<const std::byte> cooked, std::uint32_t newest_version) : left_(cooked) {
    if (!require(value<std::array<char, 4>>() == cooked_signature, "it does not begin as one")) return;
    // The version comes first, since another may have another checksum.
    version_ = value<std::uint32_t>();
    if (ok() && (version_ == 0 || version_ > newest_version)) {
        fault_ = Error{"the cooked file is of version " + std::to_string(version_), ErrorCode::unsupported};
    }
    const auto checksum = value<std::uint64_t>();
    if (ok()) require(checksum == cooked_checksum(left_), "its checksum does not match");
}

bool CookedReader::require(bool holds, std::string_view otherwise) {
    if (ok() && !holds) {
        fault_ = Error{"its cooked file is damaged (" + std::string{otherwise} +
                       "), so the original is loaded. Make the pack again."};
    }
    return ok();
}

bool CookedReader::require_room(bool fits) {
    if (ok() && !fits) fault_ = Error{"the cooked file is past a limit", ErrorCode::over_limit};
    return ok();
}

std::span<const std::byte> CookedReader::take(std::size_t size_bytes) {
    if (!require(size_bytes <= left_.size(), cut_short)) return {};
    const std::span<const std::byte> taken = left_.first(size_bytes);
    left_ = left_.subspan(size_bytes);
    return taken;
}

std::size_t CookedReader::count(std::size_t least_bytes) {
    const auto count = value<std::uint32_t>();
    return require(count <= left_.size() / least_bytes, cut_short) ? count : 0;
}

std::string CookedReader::text() {
    const std::span<const std::byte> bytes = take(count(1));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool CookedReader::could_hold(std::uint64_t size_bytes) const noexcept {
    constexpr std::uint64_t best_lz4_ratio = 255;
    return size_bytes / best_lz4_ratio <= left_.size();
}

std::size_t CookedReader::array_count(std::size_t item_bytes, std::uint64_t& allowed_bytes) {
    const auto count = value<std::uint32_t>();
    const std::uint64_t size_bytes = std::uint64_t{count} * item_bytes;
    require(could_hold(size_bytes), cut_short);
    if (!require_room(size_bytes <= std::min<std::uint64_t>(allowed_bytes, PTRDIFF_MAX))) return 0;
    allowed_bytes -= size_bytes;
    return count;
}

void CookedReader::block(std::span<std::byte> into) {
    const std::span<const std::byte> packed = take(count(1));
    if (packed.size() == into.size()) {
        std::ranges::copy(packed, into.begin());
    } else {
        unpack(packed, into);
    }
}

std::span<const std::byte> CookedReader::block(std::size_t size_bytes, std::vector<std::byte>& room) {
    const std::span<const std::byte> packed = take(count(1));
    if (packed.size() == size_bytes) return packed;
    room.resize(size_bytes);
    unpack(packed, room);
    return room;
}

void CookedReader::unpack(std::span<const std::byte> packed, std::span<std::byte> into) {
    require(ok() && packed.size() < into.size() && lz4_unpack(packed, into), "a block does not unpack");
}

}  // namespace kitloft::detail
