#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/assets/source.hpp>

#include "formats/system_fonts/finder.hpp"

namespace kitloft::detail {

/// The folder `system-fonts/`, with a file for each language that has been added.
///
/// A replay names assets by path and settings, so neither may depend on the machine. That is why a file is named for
/// its language, and why the face that was found is served as its collection's first.
class SystemFontSource final : public Source {
public:
    explicit SystemFontSource(FontFinder finder) : finder_(std::move(finder)) {}

    [[nodiscard]] static std::string path_for(std::string_view language);

    /// Adds the system's font for the language, unless that has been tried, and returns its family's name.
    /// One thread at a time may call it.
    [[nodiscard]] Result<std::string> add(std::string_view language);
    /// For a replay of a run that had a font which this system lacks: adds one that has only a space.
    void add_blank(std::string_view language);

    [[nodiscard]] std::string name() const override { return "the system's fonts"; }
    [[nodiscard]] std::optional<SourceInfo> info(std::string_view path) override;
    [[nodiscard]] Result<std::vector<SourceEntry>> list(std::string_view folder) override;
    [[nodiscard]] Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override;
    [[nodiscard]] std::optional<std::uint64_t> overall_stamp() override;

private:
    struct File {
        std::optional<InstalledFont> font{};  ///< Nothing for a blank one.
        std::uint64_t size_bytes = 0;
        std::weak_ptr<const std::string> contents{};  ///< So that a font's sizes share one copy.
    };

    FontFinder finder_;
    std::map<std::string, Result<std::string>> tried_;
    std::mutex reading_;
    std::mutex mutex_;                                // Guards the map, and is taken after `reading_`.
    std::map<std::string, File, std::less<>> files_;  // By path. None is removed.
};

}  // namespace kitloft::detail
