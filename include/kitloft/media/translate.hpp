#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/translation_catalog.hpp>

namespace kitloft {

/// What takes the place of `{name}` in a text. A name has ASCII letters, digits and underscores.
struct PlaceholderValue {
    PlaceholderValue(std::string_view placeholder, std::string_view value) : name(placeholder), text(value) {}
    /// In ASCII digits, with no separators. For any other form, pass text.
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool> && !std::same_as<Integer, char>)
    PlaceholderValue(std::string_view placeholder, Integer value) : name(placeholder), text(std::to_string(value)) {}

    std::string name;
    std::string text;
};

/// Returns the translation of `source`, or `source` itself if there is none or the handle is empty, loading or failed.
///
/// Then each `{name}` that `values` has is replaced, in one pass: a value is never searched for placeholders, other
/// braces stay as they are, and `%` means nothing. Where the translation or a value is right-to-left, the value goes
/// between the invisible Unicode isolates U+2068 and U+2069, except bare digits in a right-to-left translation.
///
/// Costs a binary search and the new string, so it can be called each frame, and then follows hot reload. Any thread
/// that may read the asset may call it.
[[nodiscard]] std::string translate(const Handle<TranslationCatalog>& catalog, std::string_view source,
                                    const std::vector<PlaceholderValue>& values = {});

/// The same for a text that needs a context (`msgctxt`), such as "Open" as a command and as a door's state.
[[nodiscard]] std::string translate_in(const Handle<TranslationCatalog>& catalog, std::string_view context,
                                       std::string_view source, const std::vector<PlaceholderValue>& values = {});

/// Like `translate`, in the plural form for `count`, whose sign is ignored. With no translation, that is `singular` for
/// one and otherwise `plural`. `{count}` is replaced by the number, unless `values` has that name.
[[nodiscard]] std::string translate_plural(const Handle<TranslationCatalog>& catalog, std::string_view singular,
                                           std::string_view plural, std::int64_t count,
                                           const std::vector<PlaceholderValue>& values = {});

/// The same with a context.
[[nodiscard]] std::string translate_plural_in(const Handle<TranslationCatalog>& catalog, std::string_view context,
                                              std::string_view singular, std::string_view plural, std::int64_t count,
                                              const std::vector<PlaceholderValue>& values = {});

/// Returns `source` as it is. It marks a text in a table for xgettext; pass the text to `translate` when it is shown.
[[nodiscard]] constexpr const char* translatable(const char* source) noexcept {
    return source;
}

/// Whether the catalog is ready and its language is written from right to left.
[[nodiscard]] bool is_right_to_left(const Handle<TranslationCatalog>& catalog) noexcept;

}  // namespace kitloft
