#include "open_file.hpp"

#include <filesystem>

namespace kitloft::tool {
namespace {

namespace fs = std::filesystem;

/// Links are followed as far as the folder, so that ".." in a reference means what it does on disk.
fs::path full_path(const std::string& text) {
    std::error_code ignored;  // What cannot be reached is reported when it is read.
    const fs::path path = fs::absolute(std::u8string{text.begin(), text.end()}, ignored);
    const fs::path folder = fs::weakly_canonical(path.parent_path(), ignored);
    return folder.empty() ? path : folder / path.filename();
}

std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Result<FileKind> kind_of(Assets& assets, const std::string& path) {
    // "hero.json#run" is of the kind that "hero.json" is.
    const std::size_t label = path.rfind('#');
    Handle<FileKind> kind = assets.load_now<FileKind>(path);
    if (!kind.ready() && label != std::string::npos && path.find('/', label) == std::string::npos) {
        if (auto whole = assets.load_now<FileKind>(path.substr(0, label)); whole.ready()) kind = whole;
    }
    if (!kind.ready()) return *kind.error();
    return *kind;
}

}  // namespace

std::vector<Parameter> FileArguments::parameters() {
    return {
        {"FILE", &file, "The file to open", true},
        {"--root", &root, "Refuse references that leave this folder, as a game that mounts it would", false, "DIR"}};
}

std::string FileArguments::shown(std::string_view message) const {
    const fs::path path = full_path(file);
    if (!root.empty() || !path.has_relative_path()) return std::string{message};
    const std::string here = utf8(full_path("./").parent_path().relative_path()) + "/";
    const std::string top = utf8(*path.relative_path().begin()) + "/";

    std::string text;
    for (std::size_t at = 0; at < message.size(); ++at) {
        if (at == 0 || std::string_view{" \n\"("}.find(message[at - 1]) != std::string_view::npos) {
            if (here != "/" && message.substr(at).starts_with(here)) {
                at += here.size();
            } else if (message.substr(at).starts_with(top)) {
                text += utf8(path.root_path());
            }
        }
        text += message.substr(at, 1);
    }
    return text;
}

Log FileArguments::log(LogLevel highest) const {
    return {.sink = [arguments = *this, highest](LogLevel level, std::string_view message) {
        if (level <= highest) Log{}.write(level, arguments.shown(message));
    }};
}

Result<std::shared_ptr<Source>> open_folder(const std::string& folder) {
    return folder_source(utf8(full_path(folder + "/").parent_path()));
}

void add_kind_loader(Assets& assets) {
    assets.add_loader<FileKind>([](LoadContext& in) {
        in.set_size_bytes(sizeof(FileKind));
        return detail::find_kind(in, {});
    });
}

Result<OpenedFile> open_file(Assets& assets, const FileArguments& arguments) {
    if (arguments.file.empty()) return Error{"FILE is empty. Name a file to open.", ErrorCode::bad_usage};
    const fs::path file = full_path(arguments.file);
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) return Error{arguments.file + ": this is a folder. Name one file in it."};
    const fs::path root = arguments.root.empty() ? file.root_path() : full_path(arguments.root + "/");
    if (Result<void> mounted = assets.mount(utf8(root)); !mounted) return mounted.error();

    std::string path = utf8(file.lexically_relative(root));
    // With a root, the file may also be named from there, as a game would name it.
    if (path.starts_with("../") && !fs::exists(file, ignored)) path = arguments.file;

    add_kind_loader(assets);
    const Result<FileKind> kind = kind_of(assets, path);
    if (!kind) return kind.error();
    if (*kind == FileKind::unknown) {
        return Error{arguments.file + ": this is not a kind of file that Kitloft reads. docs/formats.md lists those.",
                     ErrorCode::unsupported};
    }
    return OpenedFile{path, *kind};
}

}  // namespace kitloft::tool
