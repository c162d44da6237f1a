#include "export/output_folder.hpp"

#include <fstream>
#include <set>
#include <string>
#include <utility>

#include "core/export_list.hpp"
#include "core/files.hpp"

namespace kitloft::tool {
namespace {

namespace fs = std::filesystem;

using detail::export_list_name;
using detail::path_to_utf8;

constexpr const char* list_heading = "# The files that `kitloft export` wrote, which the next export replaces.\n";

/// Relative paths of its files, links and empty folders.
std::set<std::string> files_in(const fs::path& folder) {
    std::set<std::string> files;
    if (!fs::exists(folder)) return files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        if (!entry.is_symlink() && entry.is_directory() && !fs::is_empty(entry.path())) continue;
        files.insert(path_to_utf8(entry.path().lexically_relative(folder)));
    }
    return files;
}

std::set<std::string> added_by_user(const fs::path& folder) {
    std::set<std::string> files = files_in(folder);
    std::ifstream list{folder / export_list_name};
    for (std::string line; std::getline(list, line);) {
        if (line.ends_with('\r')) line.pop_back();
        files.erase(line);
    }
    return files;
}

Result<void> check_replaceable(const fs::path& folder) {
    if (!fs::exists(fs::symlink_status(folder))) return {};
    if (fs::is_directory(folder) && (fs::is_empty(folder) || fs::exists(folder / export_list_name))) return {};
    return Error{
        path_to_utf8(folder) + ": it exists, and is neither empty nor an earlier export. Choose another folder.",
        ErrorCode::io};
}

}  // namespace

OutputFolder::OutputFolder(fs::path path)
    : path_(std::move(path)), new_(fs::path{path_} += ".exporting"), old_(fs::path{path_} += ".replaced") {}

OutputFolder::~OutputFolder() {
    std::error_code ignored;
    if (begun_) fs::remove_all(new_, ignored);
}

Result<void> OutputFolder::check() const {
    for (const fs::path& folder : {path_, new_, old_}) {
        if (Result<void> safe = check_replaceable(folder); !safe) return safe;
    }
    return {};
}

Result<fs::path> OutputFolder::begin() {
    if (const Result<void> safe = check(); !safe) return safe.error();
    // An export that was killed may have left either.
    if (fs::exists(old_) && (!fs::exists(path_) || fs::is_empty(path_))) {
        fs::remove(path_);
        fs::rename(old_, path_);
    }
    fs::remove_all(old_);
    fs::remove_all(new_);
    begun_ = true;
    if (const Result<void> marked = detail::write_whole_file(path_to_utf8(new_ / export_list_name), list_heading);
        !marked) {
        return marked.error();
    }
    return new_;
}

Result<std::uint64_t> OutputFolder::commit() {
    std::string list = list_heading;
    std::uint64_t bytes = 0;
    for (const std::string& file : files_in(new_)) {
        list.append(file).append("\n");
        bytes += fs::file_size(new_ / detail::path_from_utf8(file));
    }
    if (const Result<void> listed = detail::write_whole_file(path_to_utf8(new_ / export_list_name), list); !listed) {
        return listed.error();
    }

    for (const std::string& file : added_by_user(path_)) {
        const fs::path name = detail::path_from_utf8(file);
        if (fs::is_directory(fs::symlink_status(path_ / name))) {
            fs::create_directories(new_ / name);
            continue;
        }
        if (fs::exists(new_ / name)) {
            return Error{path_to_utf8(path_ / name) + ": the export would replace this file of yours. Move it away.",
                         ErrorCode::io};
        }
        fs::create_directories((new_ / name).parent_path());
        fs::copy(path_ / name, new_ / name, fs::copy_options::copy_symlinks);
    }

    std::error_code cause;
    if (fs::exists(path_)) fs::rename(path_, old_, cause);
    if (!cause) fs::rename(new_, path_, cause);
    if (cause) {
        if (fs::exists(old_)) fs::rename(old_, path_);
        const char* const advice = cause == std::errc::device_or_resource_busy
                                       ? ". If it is a mount point, export to a folder inside it."
                                       : ". Is the game still running?";
        return Error{path_to_utf8(path_) + ": cannot be replaced: " + cause.message() + advice, ErrorCode::io};
    }
    begun_ = false;
    fs::remove_all(old_, cause);
    return bytes;
}

}  // namespace kitloft::tool
