#include "pack/zip_output.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

// Every entry is dated noon on 2 January 2000. libzip goes through local time, and no zone moved its clocks then.
constexpr zip_uint16_t entry_time = 12U << 11U;
constexpr zip_uint16_t entry_date = (2000U - 1980U) << 9U | 1U << 5U | 2U;
constexpr zip_uint32_t plain_file_mode = 0100644U << 16U;

/// Gives libzip an entry that is packed already.
class EntryInput {
public:
    static constexpr int error_code = ZIP_ER_READ;

    EntryInput(Spool& spool, const SpooledEntry& spooled) : spool_(&spool), spooled_(&spooled) {}

    zip_int64_t answer(void* data, zip_uint64_t length, zip_source_cmd_t command) {
        if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
        if (command == ZIP_SOURCE_READ) return read({static_cast<std::byte*>(data), static_cast<std::size_t>(length)});
        if (command == ZIP_SOURCE_STAT) {
            zip_stat_t& stat = *static_cast<zip_stat_t*>(data);
            stat.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_CRC;
            stat.size = spooled_->entry.size_bytes;
            stat.comp_size = spooled_->entry.packed_bytes;
            stat.comp_method = spooled_->entry.method;
            stat.crc = spooled_->entry.crc;
        }
        return 0;
    }

private:
    zip_int64_t read(std::span<std::byte> into) {
        if (piece_ == spooled_->pieces.size()) return 0;
        const Spool::Piece& piece = spooled_->pieces[piece_];
        into = into.first(std::min(into.size(), piece.size_bytes - given_bytes_));
        if (!spool_->read(piece.offset + given_bytes_, into)) return -1;
        given_bytes_ += into.size();
        if (given_bytes_ == piece.size_bytes) {
            ++piece_;
            given_bytes_ = 0;
        }
        return std::ssize(into);
    }

    Spool* spool_;
    const SpooledEntry* spooled_;
    std::size_t piece_ = 0;
    std::size_t given_bytes_ = 0;
};

/// To libzip, an empty archive that it may write. It goes back to each entry's header once the entry is written, so
/// the end of the file is kept in memory, where that mostly costs nothing.
class ArchiveOutput {
public:
    static constexpr int error_code = ZIP_ER_WRITE;

    ArchiveOutput(AtomicFile& file, double expected_bytes, const std::function<void(double)>& progress)
        : file_(&file), expected_bytes_(expected_bytes), progress_(&progress) {}

    zip_int64_t answer(void* data, zip_uint64_t length, zip_source_cmd_t command) {
        switch (command) {
            case ZIP_SOURCE_SUPPORTS:
                return ZIP_SOURCE_SUPPORTS_WRITABLE;
            case ZIP_SOURCE_WRITE:
                write({static_cast<const char*>(data), static_cast<std::size_t>(length)});
                return state_ ? static_cast<zip_int64_t>(length) : -1;
            case ZIP_SOURCE_TELL_WRITE:
                return static_cast<zip_int64_t>(position_);
            case ZIP_SOURCE_SEEK_WRITE: {
                const zip_int64_t position =
                    zip_source_seek_compute_offset(position_, size_bytes(), data, length, nullptr);
                position_ = static_cast<std::uint64_t>(position);
                return position < 0 ? -1 : 0;
            }
            default:
                return 0;
        }
    }

    void write(std::string_view bytes) {
        if (position_ < flushed_bytes_) {
            const auto early =
                static_cast<std::size_t>(std::min<std::uint64_t>(bytes.size(), flushed_bytes_ - position_));
            write_at(position_, bytes.substr(0, early));
            position_ += early;
            bytes.remove_prefix(early);
            if (bytes.empty()) return;
        }
        tail_.replace(static_cast<std::size_t>(position_ - flushed_bytes_), bytes.size(), bytes);
        position_ += bytes.size();
        if (tail_.size() >= most_kept_bytes) flush();
    }

    void flush() {
        write_at(flushed_bytes_, tail_);
        flushed_bytes_ += tail_.size();
        tail_.clear();
        (*progress_)(std::min(1.0, static_cast<double>(flushed_bytes_) / expected_bytes_));
    }

    [[nodiscard]] std::uint64_t size_bytes() const noexcept { return flushed_bytes_ + tail_.size(); }
    [[nodiscard]] const Result<void>& state() const noexcept { return state_; }

private:
    static constexpr std::size_t most_kept_bytes = std::size_t{1} << 20U;

    void write_at(std::uint64_t offset, std::string_view bytes) {
        file_->seek(offset);
        state_ = file_->write(bytes);
    }

    AtomicFile* file_;
    double expected_bytes_;
    const std::function<void(double)>* progress_;
    std::string tail_;
    std::uint64_t flushed_bytes_ = 0;
    std::uint64_t position_ = 0;
    Result<void> state_;
};

Error libzip_failed(zip_t* zip) {
    return {std::string{"cannot write the archive: "} + (zip != nullptr ? zip_strerror(zip) : "out of memory"),
            ErrorCode::io};
}

Result<void> add_entry(zip_t* zip, EntryInput& input, const ZipEntry& entry) {
    zip_source_t* source = zip_source_function(zip, answer_libzip<EntryInput>, &input);
    const zip_int64_t index = zip_file_add(zip, entry.name.c_str(), source, ZIP_FL_ENC_GUESS);
    if (index < 0) {
        zip_source_free(source);
        return libzip_failed(zip);
    }
    // libzip takes any other name for code page 437, and would give it back changed.
    if (const char* name = zip_get_name(zip, index, ZIP_FL_ENC_GUESS); name == nullptr || name != entry.name) {
        return with_place(entry.name, {"its name is not UTF-8 text. Rename the file", ErrorCode::bad_path});
    }
    // Left at its default, the method is the source's own, unless that is to store.
    const bool set = (entry.method != ZIP_CM_STORE || zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0) &&
                     zip_file_set_dostime(zip, index, entry_time, entry_date, 0) == 0 &&
                     zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, plain_file_mode) == 0;
    return set ? Result<void>{} : libzip_failed(zip);
}

Result<void> write_entries(ArchiveOutput& output, Spool& spool, std::span<const SpooledEntry> entries,
                           const std::string& comment) {
    std::deque<EntryInput> inputs;
    ZipHandle zip = open_zip(output, ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    if (!zip) return libzip_failed(nullptr);
    for (const SpooledEntry& spooled : entries) {
        if (Result<void> added = add_entry(zip.get(), inputs.emplace_back(spool, spooled), spooled.entry); !added) {
            return added;
        }
    }
    if (zip_set_archive_comment(zip.get(), comment.c_str(), static_cast<zip_uint16_t>(comment.size())) != 0) {
        return libzip_failed(zip.get());
    }
    zip_t* const closing = zip.release();
    if (zip_close(closing) == 0) return {};
    zip.reset(closing);
    return output.state() ? libzip_failed(closing) : output.state();
}

}  // namespace

Spool::Spool(const std::filesystem::path& archive) : path_(std::filesystem::path{archive} += spool_ending) {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    // Without a buffer, a full disk shows at the write that meets it.
    file_.rdbuf()->pubsetbuf(nullptr, 0);
    file_.open(path_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
    // Where an open file can lose its name, nothing is left behind however the program ends.
    std::filesystem::remove(path_, ignored);
}

Spool::~Spool() {
    file_.close();
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

Result<Spool::Piece> Spool::append(std::span<const std::byte> bytes) {
    const std::lock_guard lock(mutex_);
    if (!file_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) {
        return with_place(path_to_utf8(path_), {"cannot write. Any earlier pack is unchanged. Check that the disk has "
                                                "room for the pack twice over",
                                                ErrorCode::io});
    }
    return Piece{std::exchange(size_bytes_, size_bytes_ + bytes.size()), bytes.size()};
}

bool Spool::read(std::uint64_t offset, std::span<std::byte> into) {
    file_.seekg(static_cast<std::streamoff>(offset));
    return file_.read(reinterpret_cast<char*>(into.data()), std::ssize(into)).good();
}

Result<std::uint64_t> write_zip(AtomicFile& output, Spool& spool, std::span<const SpooledEntry> entries,
                                const std::string& comment, const std::function<void(double)>& progress) {
    constexpr std::size_t header_bytes = 76;  // An entry's two headers, without its name in each.
    std::uint64_t expected_bytes = header_bytes;
    for (const auto& [entry, pieces] : entries)
        expected_bytes += entry.packed_bytes + header_bytes + 2 * entry.name.size();
    ArchiveOutput archive{output, static_cast<double>(expected_bytes), progress};
    if (entries.empty()) {
        // libzip writes no file for an archive without entries, which is just the record that ends one.
        archive.write(std::string{"PK\x05\x06"}.append(18, '\0'));
    } else if (const Result<void> written = write_entries(archive, spool, entries, comment); !written) {
        return written.error();
    }
    archive.flush();
    if (!archive.state()) return archive.state().error();
    return archive.size_bytes();
}

}  // namespace kitloft::detail
