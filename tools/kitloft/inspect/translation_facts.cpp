#include <algorithm>
#include <cstdint>

#include <kitloft/media/translation_catalog.hpp>

#include "inspect/asset_facts.hpp"

namespace kitloft::tool {

Result<Facts> translation_facts(Assets& assets, const std::string& path) {
    return load_facts<TranslationCatalog>(assets, path, [](const TranslationCatalog& catalog) -> Facts {
        const auto is_translated = [](const TranslationCatalog::Message& message) {
            return !message.forms.empty() &&
                   std::ranges::none_of(message.forms, [](auto& form) { return form.empty(); });
        };
        return {{"kind", "translations"},
                {"language", catalog.language()},
                {"language_name", catalog.language_name()},
                {"right_to_left", catalog.right_to_left()},
                {"plural_forms", static_cast<std::int64_t>(catalog.plural_forms().count())},
                {"messages", static_cast<std::int64_t>(catalog.messages().size())},
                {"translated", static_cast<std::int64_t>(std::ranges::count_if(catalog.messages(), is_translated))}};
    });
}

}  // namespace kitloft::tool
