#pragma once

#include <cstddef>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/assets/options.hpp>
#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {
namespace detail {
class AssetReader;
struct ErasedAssets;
}  // namespace detail

/// A file that a loader has read. The views that it returns are valid as long as it is.
class AssetFile {
public:
    /// The path from the root of the mounts, in the file's own letter case. Put it in `Error::file` for an error in
    /// this file.
    [[nodiscard]] const std::string& path() const noexcept { return path_; }
    /// The last part of the path: "hero.PNG".
    [[nodiscard]] std::string_view name() const noexcept;
    /// In lower case, without the dot: "png". Empty if there is none.
    [[nodiscard]] std::string extension() const;

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return contents_.bytes(); }
    /// The bytes without any byte-order mark (BOM), converted to UTF-8 if the mark is UTF-16's. Not null-terminated,
    /// and not validated.
    [[nodiscard]] std::string_view text() const;
    /// Returns the bytes with shared ownership, without copying them. Use it for music, fonts and anything else that
    /// reads from them after the load.
    [[nodiscard]] SharedBytes share_bytes() const noexcept { return contents_; }

    /// Converts a path that is relative to this file into one relative to the asset's own file, as `LoadContext` takes:
    /// `in.load<Image>(tileset->resolve("img/t.png"))`.
    [[nodiscard]] std::string resolve(std::string_view reference) const;

private:
    friend class detail::AssetReader;

    std::string path_;
    std::string route_;  // From the folder of the asset's own file to this one's.
    SharedBytes contents_;
    mutable SharedBytes converted_;
};

/// A loader's argument: the asset's own file, and access to other files and assets. Paths passed to it are relative to
/// the asset's own file. It and its views are valid until the loader's last step returns.
class LoadContext : public AssetFile {
public:
    LoadContext(const LoadContext&) = delete;
    LoadContext& operator=(const LoadContext&) = delete;

    /// Returns the settings passed to `Assets::load`, or `Settings{}`. If some were passed and the loader never asks
    /// for their type, a warning is logged.
    template <class Settings>
    [[nodiscard]] Settings settings() {
        const Settings* given = settings_for(type_id<Settings>()).template find<Settings>();
        return given != nullptr ? *given : Settings{};
    }

    /// The cooked file of the kind in `LoaderOptions::cooked`, if the original's source has one; otherwise empty. If
    /// there is one, the original has not been read and `bytes()` is empty.
    [[nodiscard]] std::span<const std::byte> cooked() const noexcept { return cooked_.bytes(); }
    /// Call it if the cooked file cannot be used: drops that and reads the original into `bytes()`. Does nothing if
    /// there is no cooked file. A loader can return the error as it is.
    Result<void> read_original();

    /// Starts loading a dependency. This asset waits for it, fails if it fails, and reloads after it reloads. Call it
    /// only in the first step, and read the handle in the second step or once this asset is ready. The handle is empty
    /// if this load has been cancelled or is past `AssetOptions::chain_limit`.
    template <class T>
    [[nodiscard]] Handle<T> load(std::string_view reference, const LoadOptions& options = {},
                                 std::source_location where = std::source_location::current()) {
        return Handle<T>{depend(type_id<T>(), reference, options, true, where)};
    }

    /// Like `load`, but if the dependency fails, this asset still loads, with a warning and the failed handle. A
    /// dependency cycle is still an error.
    template <class T>
    [[nodiscard]] Handle<T> load_optional(std::string_view reference, const LoadOptions& options = {},
                                          std::source_location where = std::source_location::current()) {
        return Handle<T>{depend(type_id<T>(), reference, options, false, where)};
    }

    /// Reads another file now. Hot reload watches it: this asset reloads when it changes, appears or is deleted. The
    /// error names the file, and a loader can return it as it is. If the file is `SourceInfo::deferred` and has yet to
    /// come, this fails, and the first step is thrown away and run again when it has.
    [[nodiscard]] Result<AssetFile> read(std::string_view reference);

    /// Whether there is such a file. Hot reload watches it: this asset reloads when the answer changes.
    [[nodiscard]] bool exists(std::string_view reference);

    /// Returns the first file by name in `folder` that has this extension, as a path for `read` or `load`; or "".
    /// The extension is without its dot, in any letter case. Names that start with a dot are passed over. Hot reload
    /// watches the answer, and the file.
    [[nodiscard]] std::string find_by_extension(std::string_view folder, std::string_view extension);

    /// Returns the names of the files directly in `folder`, over all mounts: sorted, and each once. Names that start
    /// with a dot are passed over. Hot reload watches the answer, but not the files' contents.
    [[nodiscard]] std::vector<std::string> file_names(std::string_view folder);

    /// Logs a warning, prefixed with the file and line, and keeps it for `Assets::list`.
    void warn(std::string message, int line = 0);
    /// The same for a problem with a code, or in another file; an error from `read` can be passed as it is.
    void warn(Error problem);

    /// Sets the asset's size in the memory budget. The default is the size of its original file, or 0 for a labelled
    /// part.
    void set_size_bytes(std::size_t size_bytes) noexcept;

private:
    friend class detail::AssetReader;
    friend struct detail::ErasedAssets;

    explicit LoadContext(detail::AssetReader& reader) noexcept : reader_(&reader) {}
    const AssetSettings& settings_for(TypeId type) noexcept;
    AnyHandle depend(TypeId type, std::string_view reference, const LoadOptions& options, bool required,
                     std::source_location where);

    detail::AssetReader* reader_;
    SharedBytes cooked_;
};

}  // namespace kitloft
