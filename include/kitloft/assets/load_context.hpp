#pragma once

#include <cstddef>
#include <source_location>
#include <span>
#include <string>
#include <string_view>

#include <kitloft/assets/handle.hpp>
#include <kitloft/assets/options.hpp>
#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {
namespace detail {
class AssetReader;
struct ErasedAssets;
}  // namespace detail

/// A file that a loader has read. It owns what its views point to.
class AssetFile {
public:
    /// From the root of the mounts, spelled as the file is. Put it in `Error::file` to blame this file.
    [[nodiscard]] const std::string& path() const noexcept { return path_; }
    /// The last part of the path: "hero.PNG".
    [[nodiscard]] std::string_view name() const noexcept;
    /// In lower case, without the dot: "png". Empty if there is none.
    [[nodiscard]] std::string extension() const;

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return contents_.bytes(); }
    /// The bytes without a byte-order mark; after a UTF-16 mark, converted to UTF-8. Not null-terminated.
    [[nodiscard]] std::string_view text() const;
    /// Keeps the bytes past the load without copying them: for music, fonts and whatever else reads as it goes.
    [[nodiscard]] SharedBytes share_bytes() const noexcept { return contents_; }

    /// Turns a path written in this file into one for `LoadContext`, whose paths are relative to the asset's own
    /// file: `in.load<Image>(tileset->resolve("img/t.png"))`.
    [[nodiscard]] std::string resolve(std::string_view reference) const;

private:
    friend class detail::AssetReader;

    std::string path_;
    std::string route_;  // From the folder of the asset's own file to this one's.
    SharedBytes contents_;
    mutable SharedBytes converted_;
};

/// What a loader is given: the asset's own file, and the way to others. It and its views last until the load's last
/// step returns. Paths are relative to the asset's own file.
class LoadContext : public AssetFile {
public:
    LoadContext(const LoadContext&) = delete;
    LoadContext& operator=(const LoadContext&) = delete;

    /// Those given to `load`, or `Settings{}`. If the loader never asks for those given, there is a warning.
    template <class Settings>
    [[nodiscard]] Settings settings() {
        const Settings* given = settings_for(type_id<Settings>()).template find<Settings>();
        return given != nullptr ? *given : Settings{};
    }

    /// The copy that the file's own source has of the kind in `LoaderOptions::cooked`; empty if it has none.
    /// While there is one the file itself has not been read, and `bytes()` is empty.
    [[nodiscard]] std::span<const std::byte> cooked() const noexcept { return cooked_.bytes(); }
    /// For a loader that cannot use the cooked copy: drops it and reads the file itself, unless that has been read.
    /// The error can be returned as it is.
    Result<void> read_original();

    /// Starts loading a dependency. This asset is ready once that is, fails if that does, and reloads when that does.
    /// Only the first step may call it; read the handle in the second, or once this asset is ready.
    template <class T>
    [[nodiscard]] Handle<T> load(std::string_view reference, const LoadOptions& options = {},
                                 std::source_location where = std::source_location::current()) {
        return Handle<T>{depend(type_id<T>(), reference, options, true, where)};
    }

    /// Like `load`, but if the dependency fails this asset still loads, with one warning and the failed handle.
    template <class T>
    [[nodiscard]] Handle<T> load_optional(std::string_view reference, const LoadOptions& options = {},
                                          std::source_location where = std::source_location::current()) {
        return Handle<T>{depend(type_id<T>(), reference, options, false, where)};
    }

    /// Reads another file now. This asset reloads when that file changes, appears or goes.
    /// The error names the file, and can be returned as it is.
    [[nodiscard]] Result<AssetFile> read(std::string_view reference);

    /// Whether there is such a file. This asset reloads when the answer changes.
    [[nodiscard]] bool exists(std::string_view reference);

    /// Logs a warning, with the place in front, and keeps it for `Assets::list`.
    void warn(std::string message, int line = 0);
    /// The same for a problem with a code, or in another file; an error from `read` can be passed as it is.
    void warn(Error problem);

    /// What the asset counts for in the budget. Unless this is called, its file's size; for a labelled part, 0.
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
