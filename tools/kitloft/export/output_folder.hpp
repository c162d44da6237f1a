#pragma once

#include <cstdint>
#include <filesystem>

#include <kitloft/core/result.hpp>

namespace kitloft::tool {

/// The folder of an export. The new one is made beside it and takes its place only when whole. Each lists its own
/// files, so that what the user has added to the old one is kept.
class OutputFolder {
public:
    /// `path` is absolute, with its links resolved.
    explicit OutputFolder(std::filesystem::path path);
    /// Removes a new folder that was not committed.
    ~OutputFolder();
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;

    /// Refuses a folder that has files and is no export.
    [[nodiscard]] Result<void> check() const;
    /// Returns the new folder, to be filled.
    [[nodiscard]] Result<std::filesystem::path> begin();
    /// Returns the size of the export's own files, in bytes.
    [[nodiscard]] Result<std::uint64_t> commit();

private:
    std::filesystem::path path_;
    std::filesystem::path new_;
    std::filesystem::path old_;
    bool begun_ = false;
};

}  // namespace kitloft::tool
