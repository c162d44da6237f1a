#pragma once

// The syntax of gettext's PO files.

#include <optional>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/media/translation_catalog.hpp>

namespace kitloft::detail {

inline constexpr std::string_view po_description = "a gettext .po file";

struct PoEntry {
    TranslationCatalog::Message message{};  ///< Its texts are bytes, in whatever charset the file has.
    int line = 0;
    bool fuzzy = false;
};

/// Reads one entry at a time, since the first says how the others are encoded. Passes over obsolete entries.
class PoEntryReader {
public:
    explicit PoEntryReader(std::string_view text) noexcept : rest_(text) {}

    /// Nothing at the end of the file.
    [[nodiscard]] Result<std::optional<PoEntry>> next();

private:
    /// Passes over white space and comments.
    void skip();
    [[nodiscard]] bool take_keyword(std::string_view keyword);
    /// Reads the strings after a keyword, and joins them.
    [[nodiscard]] Result<void> read_strings(std::string& out);
    [[nodiscard]] Result<void> read_string(std::string& out);
    [[nodiscard]] Result<void> read_escape(std::string& out);
    [[nodiscard]] Result<void> read_forms(TranslationCatalog::Message& message);
    [[nodiscard]] Error fault(std::string message) const;
    [[nodiscard]] Error lack_of(std::string_view wanted, std::string_view advice) const;

    std::string_view rest_;
    int line_ = 1;
    bool fuzzy_ = false;  // Whether the comments just passed have that flag.
};

}  // namespace kitloft::detail
