#include "formats/system_fonts/source.hpp"

#include <cstddef>
#include <filesystem>
#include <span>
#include <system_error>

#include "core/files.hpp"
#include "core/quote.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view system_font_folder = "system-fonts";
constexpr std::string_view blank_bmfont =
    "info size=16\ncommon lineHeight=16 base=12\nchars count=1\nchar id=32 x=0 y=0 width=0 height=0 xadvance=4\n";

/// A collection starts with a tag, a version, a count and each face's offset, all of four bytes. Any other file is left
/// as it is.
void put_face_first(std::string& file, std::uint64_t face) {
    constexpr std::size_t first = 12;
    if (!file.starts_with("ttcf") || first + 4 * face + 4 > file.size()) return;
    file.replace(first, 4, file.substr(static_cast<std::size_t>(first + 4 * face), 4));
}

}  // namespace

std::string SystemFontSource::path_for(std::string_view language) {
    return std::string{system_font_folder} + '/' + LanguageTag::parse(language).text() + ".ttf";
}

Result<std::string> SystemFontSource::add(std::string_view language) {
    const LanguageTag tag = LanguageTag::parse(language);
    if (tag.language.empty()) return Error{in_quotes(language) + R"( is not a language tag. Give one like "pt-BR".)"};
    const std::string path = path_for(language);
    if (const auto known = tried_.find(path); known != tried_.end()) return known->second;

    const Result<InstalledFont> font = finder_(tag);
    std::error_code gone;
    const std::uint64_t size_bytes = font ? std::filesystem::file_size(path_from_utf8(font->file), gone) : 0;
    if (!font || gone) return tried_.emplace(path, font ? no_font_for(tag) : font.error()).first->second;
    const std::lock_guard lock{mutex_};
    files_.emplace(path, File{*font, size_bytes});
    return tried_.emplace(path, font->family).first->second;
}

void SystemFontSource::add_blank(std::string_view language) {
    const std::lock_guard lock{mutex_};
    files_.emplace(path_for(language), File{.size_bytes = blank_bmfont.size()});
}

std::optional<SourceInfo> SystemFontSource::info(std::string_view path) {
    const std::lock_guard lock{mutex_};
    if (path.empty() || path == system_font_folder) return SourceInfo{.folder = true, .stamp = files_.size()};
    const auto file = files_.find(path);
    if (file == files_.end()) return std::nullopt;
    return SourceInfo{.size_bytes = file->second.size_bytes};
}

Result<std::vector<SourceEntry>> SystemFontSource::list(std::string_view folder) {
    std::vector<SourceEntry> entries;
    if (folder.empty()) entries.push_back({std::string{system_font_folder}, true});
    if (folder != system_font_folder) return entries;
    const std::lock_guard lock{mutex_};
    for (const auto& [path, file] : files_) entries.push_back({path.substr(folder.size() + 1)});
    return entries;
}

Result<SharedBytes> SystemFontSource::read(std::string_view path, std::uint64_t limit_bytes) {
    const std::lock_guard one_reader{reading_};
    std::unique_lock lock{mutex_};
    const auto found = files_.find(path);
    if (found == files_.end()) return Error{"no such file", ErrorCode::not_found};
    File& file = found->second;
    lock.unlock();

    if (!file.font) return SharedBytes{std::as_bytes(std::span{blank_bmfont}), nullptr};
    std::shared_ptr<const std::string> contents = file.contents.lock();
    if (!contents) {
        Result<std::string> read = read_whole_file(file.font->file, limit_bytes);
        if (!read) return read.error();
        put_face_first(*read, file.font->face);
        file.contents = contents = std::make_shared<const std::string>(std::move(*read));
    }
    return SharedBytes{std::as_bytes(std::span{*contents}), contents};
}

std::optional<std::uint64_t> SystemFontSource::overall_stamp() {
    const std::lock_guard lock{mutex_};
    return files_.size();
}

}  // namespace kitloft::detail
