#include "pack/archive.hpp"

#include <algorithm>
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

ZipEntry::Kind kind_of(zip_t* zip, const zip_stat_t& stat) {
    constexpr std::uint32_t dos_folder = 0x10;
    constexpr std::uint32_t unix_folder = 04;
    constexpr std::uint32_t unix_link = 012;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip, stat.index, 0, &system, &attributes);
    const std::uint32_t unix_type = system == ZIP_OPSYS_UNIX ? attributes >> 28U : 0;
    const std::string_view name = stat.name;
    const bool marked_folder = (attributes & dos_folder) != 0 || unix_type == unix_folder;
    if (name.ends_with('/') || name.ends_with('\\') || (marked_folder && stat.size == 0)) return ZipEntry::Kind::folder;
    if (unix_type == unix_link) return ZipEntry::Kind::link;
    return stat.encryption_method == ZIP_EM_NONE ? ZipEntry::Kind::file : ZipEntry::Kind::encrypted;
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
        // An empty file has nothing to read even if it is deflated, and libzip 1.11 gives no bytes for it.
        if (entry_->size_bytes == 0 && !as_packed) return {};
        const Result<std::uint64_t> offset = archive_->locate(*entry_);
        if (!offset) return offset.error();
        offset_ = *offset;
        if (as_packed || entry_->method == ZIP_CM_STORE) return {};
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

std::uint32_t add_to_crc(std::uint32_t crc, std::span<const std::byte> bytes) noexcept {
    if (bytes.empty()) return crc;  // zlib takes a null pointer as a call to start again.
    return static_cast<std::uint32_t>(crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

zip_int64_t ZipArchive::Cursor::answer(void* data, zip_uint64_t length, zip_source_cmd_t command) {
    switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_READ:
            return read({static_cast<std::byte*>(data), static_cast<std::size_t>(length)});
        case ZIP_SOURCE_TELL:
            return static_cast<zip_int64_t>(position);
        case ZIP_SOURCE_SEEK: {
            const zip_int64_t target =
                zip_source_seek_compute_offset(position, *file->size_bytes(), data, length, nullptr);
            if (target >= 0) position = static_cast<std::uint64_t>(target);
            return target < 0 ? -1 : 0;
        }
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t*>(data)->valid = ZIP_STAT_SIZE;
            static_cast<zip_stat_t*>(data)->size = *file->size_bytes();
            return 0;
        default:
            return 0;
    }
}

zip_int64_t ZipArchive::Cursor::read(std::span<std::byte> into) {
    constexpr std::size_t least_bytes = 1024;
    if (position < ahead_at || position - ahead_at >= ahead.size()) {
        ahead.resize(std::clamp(into.size(), least_bytes, entry_piece_bytes));
        const Result<std::size_t> count = file->read(position, ahead);
        ahead.resize(count ? *count : 0);
        ahead_at = position;
        if (!count) return -1;
    }
    const std::span known = std::span{ahead}.subspan(static_cast<std::size_t>(position - ahead_at));
    const std::size_t count = std::min(into.size(), known.size());
    std::ranges::copy(known.first(count), into.begin());
    last_read_at = std::exchange(position, position + count);
    return static_cast<zip_int64_t>(count);
}

Result<std::unique_ptr<ZipArchive>> ZipArchive::open(const std::string& path) {
    auto archive = std::make_unique<ZipArchive>(path_from_utf8(path));
    if (const Result<void> read = archive->read_directory(); !read) return read.error();
    return archive;
}

Result<void> ZipArchive::read_directory() {
    if (!file_.size_bytes()) return file_.size_bytes().error();
    if (*file_.size_bytes() == 0) return Error{"the file is empty. Copy or make the archive again"};
    zip_error_t error;
    zip_error_init(&error);
    zip_ = open_zip(cursor_, ZIP_RDONLY, &error);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!zip_) return Error{"this is not a whole ZIP archive (" + cause + "). Copy or make it again, in one part"};

    entries_.resize(static_cast<std::size_t>(zip_get_num_entries(zip_.get(), 0)));
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        zip_stat_t stat;
        if (zip_stat_index(zip_.get(), i, ZIP_FL_ENC_GUESS, &stat) != 0) continue;
        entries_[i] = {stat.name, stat.size, stat.comp_size, stat.crc, stat.comp_method, kind_of(zip_.get(), stat)};
    }
    if (const char* comment = zip_get_archive_comment(zip_.get(), nullptr, ZIP_FL_ENC_RAW)) comment_ = comment;
    return {};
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
    // Other methods are there or not as libzip was built, and a pack should load on every player's machine.
    if (entry.method != ZIP_CM_STORE && entry.method != ZIP_CM_DEFLATE) {
        return Error{"its entry in the archive is compressed by method " + std::to_string(entry.method) +
                         ". Make the archive with Deflate, or with `kitloft pack`",
                     ErrorCode::unsupported};
    }
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const std::uint64_t ratio = entry.method == ZIP_CM_DEFLATE ? best_deflate_ratio : 1;
    if (entry.packed_bytes > *file_.size_bytes() || entry.size_bytes / ratio > entry.packed_bytes) {
        return damaged("it claims more bytes than the archive can hold");
    }
    return {};
}

/// libzip does not tell where an entry's bytes begin, but shows it when asked for the first of them.
Result<std::uint64_t> ZipArchive::locate(const ZipEntry& entry) {
    const std::lock_guard lock(mutex_);
    const auto index = static_cast<zip_uint64_t>(&entry - entries_.data());
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{zip_fopen_index(zip_.get(), index, ZIP_FL_COMPRESSED),
                                                                 zip_fclose};
    std::byte first{};
    if (!file || zip_fread(file.get(), &first, 1) != 1) return damaged("its bytes are not where it says");
    return cursor_.last_read_at;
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
