#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/cooker.hpp>

#include "pack/gather.hpp"
#include "pack/zip_output.hpp"

namespace kitloft::detail {

/// The pack that is being replaced, as a store of work already done.
class EarlierPack {
public:
    /// Holds nothing unless the file is a pack as it was written: what another tool compressed would differ from ours.
    explicit EarlierPack(const std::string& path);

    /// The comment by which a pack will be known again.
    [[nodiscard]] static std::string comment_for(std::span<const SpooledEntry> entries,
                                                 std::span<const Cooker> cookers);

    [[nodiscard]] const ZipEntry* find(std::string_view name) const;
    [[nodiscard]] bool was_cooked_by(const Cooker& cooker) const;
    /// Only for entries that `find` gave.
    [[nodiscard]] ZipArchive& archive() const noexcept { return *archive_; }

private:
    std::unique_ptr<ZipArchive> archive_;
    std::unordered_map<std::string_view, const ZipEntry*> entries_;
};

/// What the files of one pack share. Several threads use it at once.
struct PackWorkshop {
    std::filesystem::path folder;
    std::span<const Cooker> cookers;
    const EarlierPack* earlier;
    Spool* spool;
    /// Is told of each further part of a file that has been dealt with, and then of no bytes when it is finished.
    std::function<void(std::string_view path, std::uint64_t size_bytes)> advance;
};

struct PreparedFile {
    SpooledEntry original;
    std::vector<SpooledEntry> copies;
    std::vector<Error> warnings;
    bool redone = false;
};

/// Compresses and cooks into the spool, on one thread, each file that `next` gives, until that gives null.
/// Only cooking holds a whole file in memory.
void prepare_files(const PackWorkshop& workshop, const std::function<const FileToPack*()>& next,
                   const std::function<void(const FileToPack&, Result<PreparedFile>)>& take);

}  // namespace kitloft::detail
