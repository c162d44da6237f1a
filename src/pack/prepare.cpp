#include "pack/prepare.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>

#include <zlib.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/memory_source.hpp>

#include "assets/paths.hpp"
#include "core/files.hpp"
#include "pack/names.hpp"

namespace kitloft::detail {
namespace {

using ByteSpan = std::span<const std::byte>;

constexpr std::size_t read_piece_bytes = std::size_t{256} << 10U;
constexpr std::size_t trial_bytes = std::size_t{32} << 10U;
constexpr std::string_view pack_mark = "Kitloft pack ";

/// Changes if another tool adds, removes, edits or recompresses an entry.
class EntryListChecksum {
public:
    void add(const ZipEntry& entry) {
        const std::string line = entry.name + '/' + crc_text(entry.crc) + std::to_string(entry.packed_bytes) + '\n';
        crc_ = add_to_crc(crc_, std::as_bytes(std::span{line}));
    }
    [[nodiscard]] std::string text() const { return std::string{pack_mark} + "1, " + crc_text(crc_) + ';'; }

private:
    std::uint32_t crc_ = 0;
};

std::string cooker_signature(const Cooker& cooker) {
    return ' ' + cooker.kind + ' ' + std::to_string(cooker.revision) + ';';
}

/// One serves many files: making its large tables anew for each leaves the heap full of holes.
class Deflater {
public:
    Deflater() : status_(deflateInit2(&stream_, 6, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY)) {}
    ~Deflater() { deflateEnd(&stream_); }
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;

    void restart() { deflateReset(&stream_); }

    /// The output that this input brings, good until the next call.
    Result<ByteSpan> feed(ByteSpan input, bool last) {
        if (status_ != Z_OK) return Error{"out of memory", ErrorCode::io};
        stream_.next_in = reinterpret_cast<Bytef*>(const_cast<std::byte*>(input.data()));
        stream_.avail_in = static_cast<uInt>(input.size());
        std::size_t made = 0;
        do {
            output_.resize(std::max(output_.size(), made + input.size() / 2 + 256));
            stream_.next_out = reinterpret_cast<Bytef*>(&output_[made]);
            stream_.avail_out = static_cast<uInt>(output_.size() - made);
            deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH);
            made = output_.size() - stream_.avail_out;
        } while (stream_.avail_out == 0);
        return ByteSpan{output_}.first(made);
    }

private:
    z_stream stream_{};
    int status_;
    std::vector<std::byte> output_;
};

bool takes_file(const Cooker& cooker, std::string_view path) {
    const std::string key = fold_case(path);
    return cooker.extensions.empty() || std::ranges::any_of(cooker.extensions, [&](const std::string& extension) {
               return key.ends_with(fold_case(extension.starts_with('.') ? extension : '.' + extension));
           });
}

/// Runs a cooker as a loader, with only its one file mounted. Like a `Deflater`, it is reused for many files.
class CookerRunner {
public:
    CookerRunner() {
        assets_.mount(std::shared_ptr<Source>{source_});
        assets_.add_loader<Bytes>([this](LoadContext& in) { return cooker_->cook(in); });
    }

    Result<std::vector<std::byte>> cook(const Cooker& cooker, const std::string& path, const SharedBytes& contents) {
        cooker_ = &cooker;
        source_->write(path, contents);
        Result<Bytes> cooked = take(assets_.load_now<Bytes>(path));
        assets_.free_unused();
        source_->erase(path);
        return cooked;
    }

private:
    using Bytes = std::vector<std::byte>;

    static Result<Bytes> take(const Handle<Bytes>& cooked) {
        if (!cooked.ready()) return *cooked.error();
        return std::move(*cooked);
    }

    const Cooker* cooker_ = nullptr;
    std::shared_ptr<MemorySource> source_ = std::make_shared<MemorySource>();
    Assets assets_{{.workers = 0, .log = {.level = LogLevel::off}}};
};

class FilePreparer {
public:
    FilePreparer(const PackContext& context, const FileToPack& file, Deflater& deflater, CookerRunner& runner)
        : context_(&context),
          file_(&file),
          deflater_(&deflater),
          runner_(&runner),
          input_(context.folder / path_from_utf8(file.path), std::ios::binary),
          piece_(static_cast<std::size_t>(std::min<std::uint64_t>(file.size_bytes, read_piece_bytes))) {}

    Result<PreparedFile> prepare() && {
        if (!input_) return problem("cannot be opened. Check its permissions");
        const ZipEntry* previous = context_->previous->find(file_->path);
        const bool unchanged = previous != nullptr && holds_the_same(*previous);
        made_.redone = !unchanged;
        Result<void> done = unchanged ? keep(*previous) : compress();
        for (const Cooker& cooker : context_->cookers) {
            if (done && takes_file(cooker, file_->path)) done = add_cooked(cooker, unchanged);
        }
        if (!done) return done.error();
        context_->advance(file_->path, 0);
        return std::move(made_);
    }

private:
    [[nodiscard]] Error problem(std::string message) const {
        return with_place(file_->path, {std::move(message), ErrorCode::io});
    }

    [[nodiscard]] Error changed_meanwhile() const {
        return problem("it changed while it was being packed, or cannot be read to its end. Pack again");
    }

    void rewind() {
        input_.clear();
        input_.seekg(0);
    }

    bool read(std::span<std::byte> into) {
        return input_.read(reinterpret_cast<char*>(into.data()), std::ssize(into)).good();
    }

    Result<void> append(SpooledEntry& to, ByteSpan bytes) const {
        if (bytes.empty()) return {};
        const Result<Spool::Piece> piece = context_->spool->append(bytes);
        if (!piece) return piece.error();
        to.pieces.push_back(*piece);
        to.entry.packed_bytes += bytes.size();
        return {};
    }

    /// By the bytes themselves, which also shows that the previous entry is not damaged. Times are no guide: version
    /// control and copying change them freely.
    bool holds_the_same(const ZipEntry& previous) {
        if (previous.size_bytes != file_->size_bytes) return false;
        return context_->previous->archive().read_pieces(previous, [&](ByteSpan old) {
            piece_.resize(old.size());
            const bool same = read(piece_) && std::memcmp(old.data(), piece_.data(), old.size()) == 0;
            return same ? Result<void>{} : Error{};
        });
    }

    Result<void> keep(const ZipEntry& previous) {
        made_.original.entry = previous;
        made_.original.entry.packed_bytes = 0;
        Result<void> kept = context_->previous->archive().read_packed(
            previous, [&](ByteSpan packed) { return append(made_.original, packed); });
        if (file_->size_bytes > 0) context_->advance(file_->path, file_->size_bytes);
        return kept;
    }

    /// Pictures and sound are mostly compressed already, and load faster stored. The start of a file tells.
    Result<void> choose_method(ByteSpan start) {
        deflater_->restart();
        const Result<ByteSpan> packed = deflater_->feed(start, true);
        if (!packed) return packed.error();
        if (packed->size() > start.size() - start.size() / 10 - 1) return {};
        made_.original.entry.method = ZIP_CM_DEFLATE;
        if (start.size() == file_->size_bytes) return append(made_.original, *packed);
        deflater_->restart();
        deflating_ = true;
        return {};
    }

    Result<void> compress() {
        rewind();
        ZipEntry& entry = made_.original.entry;
        entry = {.name = file_->path, .size_bytes = file_->size_bytes};
        for (std::uint64_t left = entry.size_bytes; left > 0; left -= piece_.size()) {
            piece_.resize(static_cast<std::size_t>(std::min<std::uint64_t>(left, read_piece_bytes)));
            if (!read(piece_)) return changed_meanwhile();
            entry.crc = add_to_crc(entry.crc, piece_);
            Result<void> done;
            if (left == entry.size_bytes)
                done = choose_method(ByteSpan{piece_}.first(std::min(piece_.size(), trial_bytes)));
            if (done && deflating_) {
                const Result<ByteSpan> packed = deflater_->feed(piece_, left == piece_.size());
                done = packed ? append(made_.original, *packed) : packed.error();
            }
            if (done && entry.method == ZIP_CM_STORE) done = append(made_.original, piece_);
            if (!done) return done;
            context_->advance(file_->path, piece_.size());
        }
        return input_.peek() == std::ifstream::traits_type::eof() ? Result<void>{} : changed_meanwhile();
    }

    Result<void> add_cooked(const Cooker& cooker, bool unchanged) {
        const ZipEntry& original = made_.original.entry;
        const std::string name = cooked_name(original.name, original.crc, original.size_bytes, cooker.kind);
        const PreviousPack& pack = *context_->previous;
        if (const ZipEntry* previous = unchanged && pack.was_cooked_by(cooker) ? pack.find(name) : nullptr) {
            SpooledEntry reused{{.name = name, .size_bytes = previous->size_bytes, .crc = previous->crc}};
            if (pack.archive().read_pieces(*previous, [&](ByteSpan bytes) { return append(reused, bytes); })) {
                made_.cooked.push_back(std::move(reused));
                return {};
            }
        }
        if (original.size_bytes > AssetOptions{}.file_limit_bytes) return {};
        std::vector<std::byte> contents(static_cast<std::size_t>(original.size_bytes));
        rewind();
        if (!read(contents) || add_to_crc(0, contents) != original.crc) return changed_meanwhile();

        const Result<std::vector<std::byte>> cooked = runner_->cook(cooker, original.name, {contents, nullptr});
        if (!cooked) {
            made_.warnings.push_back(cooked.error());
            made_.warnings.back()
                .message.append(cooked.error().message.ends_with('.') ? "" : ".")
                .append(" It is packed uncooked.");
        }
        if (!cooked || cooked->empty()) return {};
        made_.redone = true;
        made_.cooked.push_back({{.name = name, .size_bytes = cooked->size(), .crc = add_to_crc(0, *cooked)}});
        return append(made_.cooked.back(), *cooked);
    }

    const PackContext* context_;
    const FileToPack* file_;
    Deflater* deflater_;
    CookerRunner* runner_;
    std::ifstream input_;
    std::vector<std::byte> piece_;
    bool deflating_ = false;
    PreparedFile made_;
};

}  // namespace

PreviousPack::PreviousPack(const std::string& path) {
    Result<std::unique_ptr<ZipArchive>> opened = ZipArchive::open(path);
    if (!opened) return;
    EntryListChecksum checksum;
    for (const ZipEntry& entry : (*opened)->entries()) checksum.add(entry);
    if (!(*opened)->comment().starts_with(checksum.text())) return;
    archive_ = std::move(*opened);
    for (const ZipEntry& entry : archive_->entries()) entries_.emplace(entry.name, &entry);
}

bool PreviousPack::is_replaceable(const std::filesystem::path& file) {
    if (std::error_code ignored; file_size(file, ignored) == 0) return true;
    const Result<std::unique_ptr<ZipArchive>> opened = ZipArchive::open(path_to_utf8(file));
    return opened && ((*opened)->entries().empty() || (*opened)->comment().starts_with(pack_mark));
}

std::string PreviousPack::comment_for(std::span<const SpooledEntry> entries, std::span<const Cooker> cookers) {
    EntryListChecksum checksum;
    for (const SpooledEntry& spooled : entries) checksum.add(spooled.entry);
    std::string comment = checksum.text();
    for (const Cooker& cooker : cookers) comment += cooker_signature(cooker);
    return comment;
}

const ZipEntry* PreviousPack::find(std::string_view name) const {
    const auto found = entries_.find(name);
    return found != entries_.end() ? found->second : nullptr;
}

bool PreviousPack::was_cooked_by(const Cooker& cooker) const {
    return archive_ && archive_->comment().find(';' + cooker_signature(cooker)) != std::string::npos;
}

void prepare_files(const PackContext& context, const std::function<const FileToPack*()>& next,
                   const std::function<void(const FileToPack&, Result<PreparedFile>)>& take) {
    Deflater deflater;
    CookerRunner runner;
    while (const FileToPack* file = next()) take(*file, FilePreparer{context, *file, deflater, runner}.prepare());
}

}  // namespace kitloft::detail
