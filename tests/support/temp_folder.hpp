#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace support {

/// A new, empty folder that goes with this object. Names are UTF-8.
class TempFolder {
public:
    TempFolder() {
        std::random_device random;
        do {
            root_ = std::filesystem::temp_directory_path() / ("kitloft-test-" + std::to_string(random()));
        } while (!std::filesystem::create_directory(root_));
    }
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] std::filesystem::path path(std::string_view name = {}) const {
        return name.empty() ? root_ : root_ / std::u8string{name.begin(), name.end()};
    }

    [[nodiscard]] std::string text_path(std::string_view name = {}) const {
        const std::u8string text = path(name).generic_u8string();
        return {text.begin(), text.end()};
    }

    /// Writes a file, making its folders.
    void write(std::string_view name, std::string_view contents) const {
        std::filesystem::create_directories(path(name).parent_path());
        std::ofstream{path(name), std::ios::binary} << contents;
    }

private:
    std::filesystem::path root_;
};

}  // namespace support
