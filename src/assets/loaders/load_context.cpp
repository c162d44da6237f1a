#include <utility>

#include <kitloft/assets/load_context.hpp>

#include "assets/loaders/reader.hpp"
#include "assets/paths.hpp"
#include "core/utf8.hpp"

namespace kitloft {
namespace {

std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string utf8_from_utf16(std::span<const std::byte> bytes, bool big_endian) {
    const std::size_t count = bytes.size() / 2;
    const auto unit = [&](std::size_t i) {
        return static_cast<char32_t>(std::to_integer<unsigned>(bytes[2 * i + (big_endian ? 0 : 1)]) << 8U |
                                     std::to_integer<unsigned>(bytes[2 * i + (big_endian ? 1 : 0)]));
    };
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        char32_t code = unit(i);
        if ((code & 0xfc00U) == 0xd800 && i + 1 < count && (unit(i + 1) & 0xfc00U) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ffU) << 10U | (unit(++i) & 0x3ffU));
        } else if ((code & 0xf800U) == 0xd800) {
            code = detail::replacement_character;
        }
        detail::append_utf8(text, code);
    }
    if (bytes.size() % 2 != 0) detail::append_utf8(text, detail::replacement_character);
    return text;
}

}  // namespace

std::string_view AssetFile::name() const noexcept {
    return detail::name_of(path_);
}

std::string AssetFile::extension() const {
    const std::size_t dot = name().rfind('.');
    return dot == std::string_view::npos ? std::string{} : detail::fold_case(name().substr(dot + 1));
}

std::string_view AssetFile::text() const {
    const std::string_view raw = as_text(bytes());
    if (raw.starts_with("\xef\xbb\xbf")) return raw.substr(3);
    const bool big_endian = raw.starts_with("\xfe\xff");
    if (!big_endian && !raw.starts_with("\xff\xfe")) return raw;
    if (converted_.data() == nullptr) converted_ = SharedBytes::own(utf8_from_utf16(bytes().subspan(2), big_endian));
    return as_text(converted_.bytes());
}

std::string AssetFile::resolve(std::string_view reference) const {
    return detail::join(route_, reference);
}

Result<AssetFile> LoadContext::read(std::string_view reference) {
    return reader_->read(reference);
}

Result<void> LoadContext::read_original() {
    return reader_->read_original();
}

bool LoadContext::exists(std::string_view reference) {
    return reader_->exists(reference);
}

std::string LoadContext::find_by_extension(std::string_view folder, std::string_view extension) {
    return reader_->find_by_extension(folder, extension);
}

std::vector<std::string> LoadContext::file_names(std::string_view folder) {
    return reader_->file_names(folder);
}

void LoadContext::warn(std::string message, int line) {
    warn(Error{.message = std::move(message), .line = line});
}

void LoadContext::warn(Error problem) {
    reader_->warn(std::move(problem));
}

void LoadContext::set_size_bytes(std::size_t size_bytes) noexcept {
    reader_->report().size_bytes = size_bytes;
}

const AssetSettings& LoadContext::settings_for(TypeId type) noexcept {
    return reader_->settings_for(type);
}

AnyHandle LoadContext::depend(TypeId type, std::string_view reference, const LoadOptions& options, bool required,
                              std::source_location where) {
    return reader_->depend(type, reference, options, required, where);
}

}  // namespace kitloft
