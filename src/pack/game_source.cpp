#include <filesystem>
#include <string>
#include <system_error>

#include <kitloft/pack/game_source.hpp>
#include <kitloft/pack/zip_source.hpp>

#include "assets/platform.hpp"
#include "assets/web/fetch_index.hpp"
#include "assets/web/fetch_source.hpp"
#include "core/files.hpp"

namespace kitloft {

Result<std::shared_ptr<Source>> game_source(std::string_view name) {
    const std::string base = detail::path_to_utf8(detail::executable_folder() / detail::path_from_utf8(name));
    const auto is_there = [](const std::string& path) {
        std::error_code ignored;
        return std::filesystem::exists(detail::path_from_utf8(path), ignored);
    };

    // kitloft_add_assets leaves this note in the build tree. It holds the folder's full path.
    if (const std::string note = base + ".folder"; is_there(note)) {
        constexpr std::uint64_t longest_path_bytes = 1 << 17;
        const Result<std::string> folder = detail::read_whole_file(note, longest_path_bytes);
        if (!folder) return folder.error();
        return folder_source(*folder);
    }
#ifdef __EMSCRIPTEN__
    if (const std::string index = base + std::string{detail::fetch_index_ending}; is_there(index)) {
        const Result<std::string> text = detail::read_whole_file(index, std::uint64_t{1} << 28U);
        if (!text) return text.error();
        Result<std::shared_ptr<Source>> pack = is_there(base + ".zip") ? zip_source(base + ".zip") : nullptr;
        if (!pack) return pack;
        return detail::fetch_source(std::string{name}, *text, *pack, detail::browser_http_client());
    }
#endif
    if (is_there(base + ".zip")) return zip_source(base + ".zip");
    if (is_there(base)) return folder_source(base);
    return Error{"the game's files are missing: there is neither " + base + ".zip nor the folder " + base +
                     ". Keep the archive beside the executable; in CMake, kitloft_add_assets puts it there.",
                 ErrorCode::not_found};
}

}  // namespace kitloft
