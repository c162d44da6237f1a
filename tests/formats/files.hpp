#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/memory_source.hpp>
#include <kitloft/formats.hpp>

namespace kitloft::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

inline std::string png_of(const Image& image) {
    const std::vector<std::byte> bytes = *encode_png(image);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string blank_png(int width, int height) {
    return png_of(Image::filled(width, height));
}

/// The low `count` bytes of a number, lowest first.
inline std::string little_endian(std::uint64_t value, int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_THAT(text, HasSubstr(from));
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Files in memory, and an `Assets` with the format loaders that reads them on the calling thread.
class Files {
public:
    explicit Files(const FormatLimits& limits = {}) {
        EXPECT_TRUE(assets.mount(std::shared_ptr<Source>{source}));
        add_format_loaders(assets, limits);
    }

    void write(std::string_view path, std::string_view contents) const { source->write(path, contents); }

    /// As an editor does while the game runs.
    void save(std::string_view path, std::string_view contents) {
        write(path, contents);
        assets.reload_changed();
        assets.wait();
    }

    /// Loads the file afresh, if nothing holds an earlier one.
    template <class T>
    Handle<T> attempt(std::string_view path, std::string_view contents, const LoadOptions& options = {}) {
        assets.free_unused();
        write(path, contents);
        return assets.load_now<T>(path, options);
    }

    template <class T>
    Handle<T> load(std::string_view path, std::string_view contents, const LoadOptions& options = {}) {
        Handle<T> handle = attempt<T>(path, contents, options);
        EXPECT_TRUE(handle.ready()) << handle.error()->message;
        return handle;
    }

    template <class T>
    Error error(std::string_view path, std::string_view contents, const LoadOptions& options = {}) {
        const Handle<T> handle = attempt<T>(path, contents, options);
        EXPECT_TRUE(handle.failed()) << path << " loaded from " << contents.size() << " bytes";
        return handle.failed() ? *handle.error() : Error{};
    }

    std::vector<std::string> warnings;
    std::vector<std::string> logged_errors;
    std::shared_ptr<MemorySource> source = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0, .log = {.sink = [this](LogLevel level, std::string_view message) {
                                     if (level == LogLevel::warning) warnings.emplace_back(message);
                                     if (level == LogLevel::error) logged_errors.emplace_back(message);
                                 }}}};
};

/// A text as editors and other systems save it.
inline std::vector<std::string> as_people_save_it(const std::string& text) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : text) utf16 += little_endian(c, 2);
    return {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), text.substr(0, text.find_last_not_of('\n') + 1),
            text + "\n\n", utf16};
}

}  // namespace kitloft::test
