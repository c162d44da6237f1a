#pragma once

#include <memory>
#include <string>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "command.hpp"
#include "formats/file_kind.hpp"

namespace kitloft::tool {

using detail::FileKind;

/// What every command on one file takes.
struct FileArguments {
    std::string file;
    std::string root;  ///< If given, references may not leave it.

    /// FILE and --root.
    std::vector<Parameter> parameters();

    /// The path for `Assets` of a file or folder that is named on the command line.
    [[nodiscard]] std::string path_in_mount(const std::string& name) const;

    /// Rewrites the paths in a message, which are relative to the mount. Without a root, they become relative to the
    /// working directory, or absolute.
    [[nodiscard]] std::string shown(std::string_view message) const;

    /// Prints messages up to that level through `shown`. By default errors are left out, for a command that returns
    /// its one error.
    [[nodiscard]] Log log(LogLevel highest = LogLevel::warning) const;
};

/// A command with FILE and --root, whose error goes through `shown`. `Arguments` derives from `FileArguments`.
template <class Arguments, class Run>
Command file_command(std::string name, std::string summary, const std::shared_ptr<Arguments>& arguments, Run run) {
    return {std::move(name), std::move(summary), arguments->parameters(), [arguments, run]() -> Result<void> {
                const Result<void> done = run(*arguments);
                if (done) return {};
                return Error{arguments->shown(done.error().message), done.error().code};
            }};
}

struct OpenedFile {
    std::string path;  ///< For `Assets::load`.
    FileKind kind;     ///< Never `unknown`.
};

/// Mounts the root or, without one, the whole disk. Returns the file's path for `Assets::load`.
Result<std::string> mount_file(Assets& assets, const FileArguments& arguments);

/// Fails if writing a PNG to `output` would destroy a file that `assets` has read, or a file of another kind.
Result<void> check_picture_output(const Assets& assets, const FileArguments& arguments, const std::string& output);

/// Finds out what a mounted file is. One of no known kind is an error.
Result<OpenedFile> identify_file(Assets& assets, const std::string& path);

/// `mount_file`, then `identify_file`.
Result<OpenedFile> open_file(Assets& assets, const FileArguments& arguments);

/// Whether `open_root` takes it for a ZIP.
[[nodiscard]] bool is_archive(const std::string& name);

/// A folder or a ZIP named on the command line: from the working directory, and never from beside the executable.
Result<std::shared_ptr<Source>> open_root(const std::string& name);

/// Makes `load<FileKind>` work on any file, and `load_scene`, `load_scene_world` and `load_theme` on theirs.
void add_tool_loaders(Assets& assets);

}  // namespace kitloft::tool
