#include "export/served_files.hpp"

#include <cstdint>
#include <fstream>
#include <optional>
#include <utility>

#include <kitloft/assets/assets.hpp>
#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/pack/zip_source.hpp>

#include "assets/paths.hpp"
#include "assets/web/fetch_index.hpp"
#include "core/files.hpp"

namespace kitloft::tool {
namespace {

class ServedFiles {
public:
    ServedFiles(std::string pack, std::filesystem::path output) : pack_(std::move(pack)), output_(std::move(output)) {}

    Result<void> add(const std::string& path, const std::string& cooked_kind, const SharedBytes& bytes) {
        const std::string_view contents{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        entries_.push_back({path, cooked_kind, contents.size(), detail::fnv1a_64(contents)});
        return write(detail::served_path(pack_, entries_.back()), detail::served_bytes(contents));
    }

    [[nodiscard]] Result<void> write_index() const {
        return write(pack_ + std::string{detail::fetch_index_ending}, detail::write_fetch_index(entries_));
    }

private:
    /// Not atomically, which would wait for the disk each time: the folder is not in its place yet.
    [[nodiscard]] Result<void> write(const std::string& name, const std::string& bytes) const {
        const std::filesystem::path path = output_ / detail::path_from_utf8(name);
        std::filesystem::create_directories(path.parent_path());
        std::ofstream file{path, std::ios::binary};
        file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        file.close();
        if (file) return {};
        return Error{detail::path_to_utf8(path) + ": cannot be written. Is the disk full?", ErrorCode::io};
    }

    std::string pack_;
    std::filesystem::path output_;
    std::vector<detail::FetchEntry> entries_;
};

}  // namespace

Result<void> write_served_files(const std::filesystem::path& archive, const std::vector<Cooker>& cookers,
                                const std::string& pack, const std::filesystem::path& output) {
    const Result<std::shared_ptr<Source>> source = zip_source(detail::path_to_utf8(archive));
    Assets lister{{.workers = 0}};
    if (Result<void> mounted = lister.mount(source); !mounted) return mounted;
    const Result<std::vector<std::string>> paths = lister.files();
    if (!paths) return paths.error();

    ServedFiles served{pack, output};
    for (const std::string& path : *paths) {
        const Result<SharedBytes> original = (*source)->read(path, UINT64_MAX);
        if (!original) return detail::with_place(path, original.error());
        if (Result<void> added = served.add(path, {}, *original); !added) return added;
        for (const Cooker& cooker : cookers) {
            const Result<std::optional<SharedBytes>> cooked = (*source)->read_cooked(path, cooker.kind, UINT64_MAX);
            if (!cooked) return detail::with_place(path, cooked.error());
            const SharedBytes bytes = cooked->value_or(SharedBytes{});
            if (bytes.size() == 0) continue;
            if (Result<void> added = served.add(path, cooker.kind, bytes); !added) return added;
        }
    }
    return served.write_index();
}

}  // namespace kitloft::tool
