#include "pack/archive.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>
#include <utility>

#include <zlib.h>

#include "assets/file_limit.hpp"
#include "core/files.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t entry_piece_bytes = std::size_t{256} << 10U;

Error damaged(std::string_view cause) {
    return {"its entry in the archive is damaged: " + std::string{cause} + ". Copy or make the archive again"};
}

}  // namespace

/// One pass over one entry.
class ZipArchive::Reader {
public:
    Reader(ZipArchive& archive, const ZipEntry& entry)
        : archive_(&archive), entry_(&entry), packed_left_(entry.packed_bytes) {}
    ~Reader() {
        if (packed_) inflateEnd(&stream_);
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    Result<void> open(bool as_packed) {
        if (Result<void> checked = archive_->check(*entry_); !checked || packed_left_ == 0) return checked;
        // An empty file has nothing to read even if it is deflated.
        if (entry_->size_bytes == 0 && !as_packed) return {};
        const Result<std::uint64_t> offset = archive_->locate(*entry_);
        if (!offset) return offset.error();
        offset_ = *offset;
        if (as_packed || entry_->method == zip_stored) return {};
        packed_room_ = static_cast<std::size_t>(std::min<std::uint64_t>(packed_left_, entry_piece_bytes));
        packed_ = std::make_unique_for_overwrite<std::byte[]>(packed_room_);
        if (inflateInit2(&stream_, -MAX_WBITS) != Z_OK) return Error{"out of memory", ErrorCode::io};
        return {};
    }

    Result<void> fill(std::span<std::byte> into, Checksum checksum) {
        while (!into.empty()) {
            const std::span<std::byte> piece = into.first(std::min(into.size(), entry_piece_bytes));
            const Result<std::size_t> count = packed_ ? inflate_into(piece) : fetch(piece);
            if (!count) return count.error();
            if (*count == 0) return damaged("it is cut short");
            if (checksum == Checksum::check) crc_ = add_to_crc(crc_, piece.first(*count));
            into = into.subspan(*count);
        }
        return {};
    }

    Result<void> pass_on(std::uint64_t size_bytes, Checksum checksum, const Take& take) {
        std::vector<std::byte> piece;
        for (; size_bytes > 0; size_bytes -= piece.size()) {
            piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(size_bytes, entry_piece_bytes)));
            if (Result<void> filled = fill(piece, checksum); !filled) return filled;
            if (Result<void> taken = take(piece); !taken) return taken;
        }
        return {};
    }

    /// After the stated number of bytes have been read.
    [[nodiscard]] Result<void> finish() const {
        if (crc_ != entry_->crc) return damaged("its checksum does not match");
        return {};
    }

private:
    Result<std::size_t> fetch(std::span<std::byte> into) {
        into = into.first(static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), packed_left_)));
        if (into.empty()) return std::size_t{0};
        Result<std::size_t> count = archive_->file_.read(offset_, into);
        if (count) {
            offset_ += *count;
            packed_left_ -= *count;
        }
        return count;
    }

    Result<std::size_t> inflate_into(std::span<std::byte> into) {
        stream_.next_out = reinterpret_cast<Bytef*>(into.data());
        stream_.avail_out = static_cast<uInt>(into.size());
        int status = Z_OK;
        while (stream_.avail_out > 0 && status == Z_OK) {
            if (stream_.avail_in == 0) {
                const Result<std::size_t> count = fetch({packed_.get(), packed_room_});
                if (!count) return count.error();
                stream_.next_in = reinterpret_cast<Bytef*>(packed_.get());
                stream_.avail_in = static_cast<uInt>(*count);
            }
            status = inflate(&stream_, Z_NO_FLUSH);
        }
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            return damaged(stream_.msg != nullptr ? stream_.msg : zError(status));
        }
        return into.size() - stream_.avail_out;
    }

    ZipArchive* archive_;
    const ZipEntry* entry_;
    std::uint64_t offset_ = 0;
    std::uint64_t packed_left_;
    std::unique_ptr<std::byte[]> packed_;  // Null unless this inflates.
    std::size_t packed_room_ = 0;
    z_stream stream_{};
    std::uint32_t crc_ = 0;
};

Result<std::unique_ptr<ZipArchive>> ZipArchive::open(const std::string& path) {
    auto archive = std::make_unique<ZipArchive>(path_from_utf8(path));
    const SharedFile& file = archive->file_;
    if (!file.size_bytes()) return file.size_bytes().error();
    Result<ZipDirectory> directory = read_zip_directory(
        *file.size_bytes(), [&](std::uint64_t offset, std::span<std::byte> into) { return file.read(offset, into); });
    if (!directory) return directory.error();
    archive->directory_ = std::move(*directory);
    return archive;
}

Result<void> ZipArchive::check(const ZipEntry& entry) const {
    if (entry.kind == ZipEntry::Kind::encrypted) {
        return Error{"its entry in the archive is encrypted. Make the archive without a password",
                     ErrorCode::unsupported};
    }
    if (entry.kind == ZipEntry::Kind::link) {
        return Error{"its entry in the archive is a symbolic link. Make the archive with the file in its place",
                     ErrorCode::unsupported};
    }
    // Each other method would need one more library on every player's machine.
    if (entry.method != zip_stored && entry.method != zip_deflated) {
        return Error{"its entry in the archive is compressed by method " + std::to_string(entry.method) +
                         ". Make the archive with Deflate, or with `kitloft pack`",
                     ErrorCode::unsupported};
    }
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const std::uint64_t ratio = entry.method == zip_deflated ? best_deflate_ratio : 1;
    if (entry.packed_bytes > *file_.size_bytes() || entry.size_bytes / ratio > entry.packed_bytes) {
        return damaged("it claims more bytes than the archive can hold");
    }
    return {};
}

Result<std::uint64_t> ZipArchive::locate(const ZipEntry& entry) const {
    std::array<std::byte, zip_local_header_bytes> header{};
    const Result<std::size_t> count =
        entry.header_at < *file_.size_bytes() ? file_.read(entry.header_at, header) : std::size_t{0};
    if (!count) return count.error();
    if (*count != header.size()) return damaged("its bytes are not where it says");
    return entry.header_at + whole_local_header_bytes(header);
}

Result<SharedBytes> ZipArchive::read(const ZipEntry& entry, std::uint64_t limit_bytes, Checksum checksum) {
    limit_bytes = std::min<std::uint64_t>(limit_bytes, std::numeric_limits<std::ptrdiff_t>::max());
    if (entry.size_bytes > limit_bytes) return over_file_limit(entry.size_bytes, limit_bytes);
    Reader reader{*this, entry};
    if (const Result<void> opened = reader.open(false); !opened) return opened.error();
    const auto size = static_cast<std::size_t>(entry.size_bytes);
    const std::shared_ptr<std::byte[]> buffer{new std::byte[size]};
    const std::span bytes{buffer.get(), size};
    Result<void> done = reader.fill(bytes, checksum);
    if (done && checksum == Checksum::check) done = reader.finish();
    if (!done) return done.error();
    return SharedBytes{bytes, buffer};
}

Result<void> ZipArchive::read_pieces(const ZipEntry& entry, const Take& take) {
    Reader reader{*this, entry};
    Result<void> done = reader.open(false);
    if (done) done = reader.pass_on(entry.size_bytes, Checksum::check, take);
    return done ? reader.finish() : done;
}

Result<void> ZipArchive::read_packed(const ZipEntry& entry, const Take& take) {
    Reader reader{*this, entry};
    const Result<void> opened = reader.open(true);
    return opened ? reader.pass_on(entry.packed_bytes, Checksum::skip, take) : opened;
}

}  // namespace kitloft::detail
