#include "app/data_folder.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>

#include <SDL_error.h>
#include <SDL_filesystem.h>

#include "app/replay/recording.hpp"
#include "core/files.hpp"

namespace kitloft {
namespace detail {
namespace {

namespace fs = std::filesystem;

/// A name that every system takes for one folder.
std::string folder_name(std::string name) {
    const auto is_reserved = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view{"<>:\"/\\|?*"}.find(letter) != std::string::npos;
    };
    std::ranges::replace_if(name, is_reserved, '_');
    name.erase(name.find_last_not_of(". ") + 1);
    return name.empty() ? "Kitloft" : name;
}

Error folder_error(const fs::path& folder, std::error_code cause) {
    const std::string name = path_to_utf8(folder);
    return {.message = name + ": cannot make the data folder: " + cause.message(), .code = ErrorCode::io, .file = name};
}

bool holds_recording(const fs::path& path) {
    std::string start(32, '\0');
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
    return is_recording(start);
}

}  // namespace

std::vector<DataFile> read_data_files(const std::string& folder, const Log& log) {
    std::uint64_t room_bytes = std::uint64_t{64} << 20U;
    const fs::path root = path_from_utf8(folder);
    std::vector<DataFile> files;
    std::error_code problem;
    for (fs::recursive_directory_iterator next{root, fs::directory_options::skip_permission_denied, problem};
         !problem && next != fs::recursive_directory_iterator{}; next.increment(problem)) {
        std::error_code ignored;
        std::string path = path_to_utf8(next->path().lexically_relative(root));
        if (!next->is_regular_file(ignored) || !stays_in_folder(path) || holds_recording(next->path())) continue;
        if (Result<std::string> contents = read_whole_file(folder + path, room_bytes)) {
            room_bytes -= contents->size();
            files.push_back({std::move(path), std::move(*contents)});
        } else {
            log.write(LogLevel::warning, "The recording leaves out " + contents.error().message);
        }
    }
    std::ranges::sort(files, {}, &DataFile::path);
    return files;
}

bool stays_in_folder(std::string_view path) noexcept {
    if (path.find_first_of(std::string_view{"\\:\0", 3}) != std::string_view::npos) return false;
    while (true) {
        const std::string_view name = path.substr(0, path.find('/'));
        if (name.find_first_not_of(". ") == std::string_view::npos) return false;
        if (name.size() == path.size()) return true;
        path.remove_prefix(name.size() + 1);
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_from_utf8(path_), ignored);
}

Result<std::string> ScratchFolder::open(std::span<const DataFile> files) {
    if (!path_.empty()) return path_;
    std::error_code problem;
    const fs::path parent = fs::temp_directory_path(problem);
    fs::path folder = parent;
    std::random_device random;
    for (bool made = false; !made && !problem;) {
        folder = parent / ("kitloft-replay-" + std::to_string(random()));
        made = fs::create_directory(folder, problem);
    }
    if (problem) return folder_error(folder, problem);
    path_ = path_to_utf8(folder / "");
    for (const DataFile& file : files) {
        if (const Result<void> written = write_whole_file(path_ + file.path, file.contents); !written) {
            return written.error();
        }
    }
    return path_;
}

}  // namespace detail

Result<std::string> data_folder_of(const AppOptions& options) {
    if (!options.data_folder.empty()) {
        std::error_code problem;
#ifdef __EMSCRIPTEN__
        // A page keeps only what is in SDL's folder.
        const std::filesystem::path folder =
            "/libsdl" / std::filesystem::absolute(options.data_folder, problem).relative_path();
#else
        const std::filesystem::path folder =
            std::filesystem::absolute(detail::path_from_utf8(options.data_folder), problem);
#endif
        if (!problem) std::filesystem::create_directories(folder, problem);
        if (problem) return detail::folder_error(folder, problem);
        return detail::path_to_utf8(folder / "");
    }
    const std::string name = detail::folder_name(options.data_name.empty() ? options.title : options.data_name);
    const std::unique_ptr<char, decltype(&SDL_free)> made{SDL_GetPrefPath("", name.c_str()), &SDL_free};
    if (made) return detail::path_to_utf8(detail::path_from_utf8(made.get()));
    return Error{std::string{"The player's data folder cannot be made: "} + SDL_GetError(), ErrorCode::io};
}

}  // namespace kitloft
