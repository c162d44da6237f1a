#include <algorithm>
#include <utility>

#include <kitloft/media/translation_catalog.hpp>

#include "media/translation/language_tag.hpp"

namespace kitloft {
namespace {

std::pair<std::string_view, std::string_view> message_key(const TranslationCatalog::Message& message) noexcept {
    return {message.context, message.source};
}

}  // namespace

TranslationCatalog::TranslationCatalog(std::string_view language, std::string language_name, PluralForms plural_forms,
                                       std::vector<Message> messages)
    : language_name_(std::move(language_name)), plural_forms_(std::move(plural_forms)), messages_(std::move(messages)) {
    const detail::LanguageTag tag = detail::LanguageTag::parse(language);
    language_ = tag.text();
    right_to_left_ = tag.right_to_left();
    std::ranges::stable_sort(messages_, {}, message_key);
    messages_.erase(std::ranges::unique(messages_, {}, message_key).begin(), messages_.end());
    messages_.shrink_to_fit();
}

const TranslationCatalog::Message* TranslationCatalog::find(std::string_view context,
                                                            std::string_view source) const noexcept {
    const std::pair key{context, source};
    const auto found = std::ranges::lower_bound(messages_, key, {}, message_key);
    return found != messages_.end() && message_key(*found) == key ? &*found : nullptr;
}

}  // namespace kitloft
