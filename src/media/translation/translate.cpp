#include <cstddef>

#include <kitloft/media/translate.hpp>

#include "media/translation/placeholders.hpp"

namespace kitloft {
namespace {

/// Empty if there is no translation.
std::string_view translated_form(const TranslationCatalog* catalog, std::string_view context, std::string_view source,
                                 std::size_t form) noexcept {
    const TranslationCatalog::Message* message = catalog != nullptr ? catalog->find(context, source) : nullptr;
    return message != nullptr && form < message->forms.size() ? message->forms[form] : std::string_view{};
}

}  // namespace

std::string translate(const Handle<TranslationCatalog>& catalog, std::string_view source,
                      const std::vector<PlaceholderValue>& values) {
    return translate_in(catalog, {}, source, values);
}

std::string translate_in(const Handle<TranslationCatalog>& catalog, std::string_view context, std::string_view source,
                         const std::vector<PlaceholderValue>& values) {
    const std::string_view text = translated_form(catalog.get(), context, source, 0);
    if (text.empty()) return detail::fill_placeholders(source, values, false);
    return detail::fill_placeholders(text, values, catalog->right_to_left());
}

std::string translate_plural(const Handle<TranslationCatalog>& catalog, std::string_view singular,
                             std::string_view plural, std::int64_t count, const std::vector<PlaceholderValue>& values) {
    return translate_plural_in(catalog, {}, singular, plural, count, values);
}

std::string translate_plural_in(const Handle<TranslationCatalog>& catalog, std::string_view context,
                                std::string_view singular, std::string_view plural, std::int64_t count,
                                const std::vector<PlaceholderValue>& values) {
    std::vector<PlaceholderValue> with_count = values;
    with_count.emplace_back(detail::count_placeholder, count);
    const std::uint64_t number = count < 0 ? 0 - static_cast<std::uint64_t>(count) : static_cast<std::uint64_t>(count);
    const std::size_t form = catalog.ready() ? catalog->plural_forms().form_for(number) : 0;
    const std::string_view text = translated_form(catalog.get(), context, singular, form);
    if (text.empty()) return detail::fill_placeholders(number == 1 ? singular : plural, with_count, false);
    return detail::fill_placeholders(text, with_count, catalog->right_to_left());
}

bool is_right_to_left(const Handle<TranslationCatalog>& catalog) noexcept {
    return catalog.ready() && catalog->right_to_left();
}

}  // namespace kitloft
