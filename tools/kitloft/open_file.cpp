#include "open_file.hpp"

#include <filesystem>
#include <fstream>

#include <kitloft/media/image.hpp>
#include <kitloft/media/sprite_sheet.hpp>

#if KITLOFT_HAS_PACK
#include <kitloft/pack.hpp>
#endif

#include "assets/paths.hpp"
#include "core/files.hpp"
#include "detect_kind.hpp"
#include "particles.hpp"
#include "scene_worlds.hpp"
#include "scenes.hpp"
#include "themes.hpp"

namespace kitloft::tool {
namespace {

namespace fs = std::filesystem;
using detail::path_to_utf8;

/// Links are followed as far as the folder, so that ".." in a reference means what it does on disk.
fs::path full_path(const std::string& text) {
    std::error_code ignored;  // What cannot be reached is reported when it is read.
    const fs::path path = fs::absolute(detail::path_from_utf8(text), ignored);
    const fs::path folder = fs::weakly_canonical(path.parent_path(), ignored);
    return folder.empty() ? path : folder / path.filename();
}

Handle<FileKind> kind_of(Assets& assets, const std::string& path) {
    // "hero.json#run" is of the kind that "hero.json" is.
    const std::size_t label = path.rfind('#');
    Handle<FileKind> kind = assets.load_now<FileKind>(path);
    if (!kind.ready() && label != std::string::npos && path.find('/', label) == std::string::npos) {
        if (auto whole = assets.load_now<FileKind>(path.substr(0, label)); whole.ready()) kind = whole;
    }
    return kind;
}

/// Never loads. Its error says why a file of unknown kind is not read.
struct UnknownFile {};

}  // namespace

std::vector<Parameter> FileArguments::parameters() {
    return {{"FILE", &file, "The file to open", true},
            {"--root", &root, "See only this folder or ZIP, as a game that mounts it would", false, "DIR_OR_ZIP"}};
}

std::string FileArguments::path_in_mount(const std::string& name) const {
    if (!root.empty() && is_archive(root)) return name;
    // With a root, it may also be named from there, as a game would name it.
    const fs::path full = full_path(name);
    const std::string path =
        path_to_utf8(full.lexically_relative(root.empty() ? full.root_path() : full_path(root + "/")));
    std::error_code ignored;
    return path.starts_with("../") && !fs::exists(full, ignored) ? name : path;
}

std::string FileArguments::shown(std::string_view message) const {
    const fs::path path = full_path(file);
    if (!root.empty() || !path.has_relative_path()) return std::string{message};
    const std::string here = path_to_utf8(full_path("./").parent_path().relative_path()) + "/";
    const std::string top = path_to_utf8(*path.relative_path().begin()) + "/";

    std::string text;
    for (std::size_t at = 0; at < message.size(); ++at) {
        if (at == 0 || std::string_view{" \n\"("}.find(message[at - 1]) != std::string_view::npos) {
            if (here != "/" && message.substr(at).starts_with(here)) {
                at += here.size();
            } else if (message.substr(at).starts_with(top)) {
                text += path_to_utf8(path.root_path());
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

bool is_archive(const std::string& name) {
    std::error_code ignored;
    return fs::is_regular_file(full_path(name), ignored);
}

Result<std::shared_ptr<Source>> open_root(const std::string& name) {
    if (!is_archive(name)) return folder_source(path_to_utf8(full_path(name + "/").parent_path()));
#if KITLOFT_HAS_PACK
    return zip_source(path_to_utf8(full_path(name)));
#else
    return Error{name + ": reading a ZIP needs libzip, which was missing when Kitloft was built.",
                 ErrorCode::unsupported};
#endif
}

void add_tool_loaders(Assets& assets) {
    assets.add_loader<FileKind>([](LoadContext& in) {
        in.set_size_bytes(sizeof(FileKind));
        return detect_kind(in);
    });
    assets.add_loader<UnknownFile>(
        [](LoadContext& in) -> Result<UnknownFile> { return detail::refuse_unknown_file(in); });
    add_particle_reading(assets);
    add_scene_reading(assets);
    add_scene_world_reading(assets);
    add_theme_reading(assets);
}

Result<std::string> mount_file(Assets& assets, const FileArguments& arguments) {
    if (arguments.file.empty()) return Error{"FILE is empty. Name a file to open.", ErrorCode::bad_usage};
    add_tool_loaders(assets);
    std::error_code ignored;
    const fs::path file = full_path(arguments.file);
    const bool archive = !arguments.root.empty() && is_archive(arguments.root);
    if (!archive && fs::is_directory(file, ignored)) {
        return Error{arguments.file + ": this is a folder. Name one file in it."};
    }
    const std::string root = arguments.root.empty() ? path_to_utf8(file.root_path()) : arguments.root;
    const Result<std::shared_ptr<Source>> source = open_root(root);
    if (!source) return source.error();
    assets.mount(source);
    return arguments.path_in_mount(arguments.file);
}

Result<void> check_picture_output(const Assets& assets, const FileArguments& arguments, const std::string& output) {
    std::error_code ignored;
    const fs::path target = detail::resolve_path(output, ignored);
    if (!fs::is_regular_file(target, ignored)) return {};
    const auto refusal = [&](const std::string& reason) {
        return Error{output + ": " + reason + ", and is left as it is. Name another file for the picture.",
                     ErrorCode::io};
    };

    const fs::path root = arguments.root.empty() ? full_path(arguments.file).root_path() : full_path(arguments.root);
    for (const AssetInfo& asset : assets.list()) {
        for (const std::string& file : asset.files) {
            if (fs::equivalent(root / detail::path_from_utf8(file), target, ignored)) {
                return refusal("this is one of the files that are drawn");
            }
        }
    }
    if (fs::file_size(target, ignored) == 0 || detail::fold_case(path_to_utf8(target.extension())) == ".png") return {};
    std::string start(4, '\0');
    std::ifstream{target, std::ios::binary}.read(start.data(), std::ssize(start));
    if (start != "\x89PNG") return refusal("this file is not a PNG");
    return {};
}

Result<OpenedFile> identify_file(Assets& assets, const std::string& path) {
    const Handle<FileKind> kind = kind_of(assets, path);
    if (!kind.ready()) return *kind.error();
    if (*kind == FileKind::unknown) return *assets.load_now<UnknownFile>(kind.path()).error();
    // A sheet's label is a tag or, as in "hero.aseprite#page0", one of its pictures.
    const bool is_page = *kind == FileKind::sprite_sheet && path.find("#page") != std::string::npos &&
                         assets.load_now<SpriteSheet>(path).failed() && assets.load_now<Image>(path).ready();
    return OpenedFile{path, is_page ? FileKind::image : *kind};
}

Result<OpenedFile> open_file(Assets& assets, const FileArguments& arguments) {
    const Result<std::string> path = mount_file(assets, arguments);
    if (!path) return path.error();
    return identify_file(assets, *path);
}

}  // namespace kitloft::tool
