#include "formats/po/check_entries.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/quote.hpp"
#include "media/translation/placeholders.hpp"

namespace kitloft::detail {
namespace {

class PoChecker {
public:
    PoChecker(LoadContext& in, const PluralForms& plural_forms) : in_(&in), numbers_in_form_(plural_forms.count()) {
        constexpr std::uint64_t last_tried = 1000;
        for (std::uint64_t n = 0; n <= last_tried; ++n) ++numbers_in_form_[plural_forms.form_for(n)];
    }

    void check(const PoEntry& entry) {
        const TranslationCatalog::Message& message = entry.message;
        const auto [first, is_new] = lines_.try_emplace({message.context, message.source}, entry.line);
        if (!is_new) {
            warn(entry, "repeats the entry at line " + std::to_string(first->second) +
                            ", which is used. Remove one, or give it a msgctxt.");
        }
        if (!is_new || message.forms.empty()) return;
        if (!message.plural_source.empty() && message.forms.size() != numbers_in_form_.size()) {
            warn(entry, "has " + std::to_string(message.forms.size()) + " plural forms, but the language has " +
                            std::to_string(numbers_in_form_.size()) + ". Check the header's Plural-Forms.");
        }
        check_placeholders(entry);
    }

    void finish() {
        if (warnings_ > most_warnings)
            in_->warn("and " + std::to_string(warnings_ - most_warnings) + " more warnings. Mend those above first.");
    }

private:
    static constexpr std::size_t most_warnings = 100;
    using Names = std::vector<std::string_view>;

    static bool has(const Names& names, std::string_view name) { return std::ranges::binary_search(names, name); }
    static std::string braced(std::string_view name) { return in_quotes('{' + std::string{name} + '}'); }

    void check_placeholders(const PoEntry& entry) {
        const TranslationCatalog::Message& message = entry.message;
        const bool is_plural = !message.plural_source.empty();
        const Names singular = placeholder_names(message.source);
        const Names wanted = is_plural ? placeholder_names(message.plural_source) : singular;
        for (std::size_t form = 0; form < std::min(message.forms.size(), numbers_in_form_.size()); ++form) {
            if (message.forms[form].empty()) continue;
            const Names used = placeholder_names(message.forms[form]);
            const std::string where = is_plural ? "msgstr[" + std::to_string(form) + "]" : "its translation";
            const auto unknown = std::ranges::find_if(used, [&](std::string_view name) {
                return !has(singular, name) && !has(wanted, name) && !(is_plural && name == count_placeholder);
            });
            // A form for only one number, such as Arabic's dual, may say it in words.
            const bool one_number = is_plural && numbers_in_form_[form] <= 1;
            const auto lacking = std::ranges::find_if(wanted, [&](std::string_view name) {
                return !has(used, name) && !(one_number && (name == count_placeholder || !has(singular, name)));
            });
            if (unknown != used.end()) {
                warn(entry, "has no " + braced(*unknown) + ", but " + where +
                                " does, and will show it as it is. Spell placeholders as the source does.");
            } else if (lacking != wanted.end()) {
                warn(entry, "has " + braced(*lacking) + ", but " + where + " does not. Put it in, untranslated.");
            }
        }
    }

    void warn(const PoEntry& entry, const std::string& problem) {
        if (++warnings_ <= most_warnings) in_->warn(in_quotes(entry.message.source) + ' ' + problem, entry.line);
    }

    LoadContext* in_;
    std::vector<std::size_t> numbers_in_form_;
    std::map<std::pair<std::string_view, std::string_view>, int> lines_;
    std::size_t warnings_ = 0;
};

}  // namespace

void check_po_entries(LoadContext& in, std::span<const PoEntry> entries, const PluralForms& plural_forms) {
    PoChecker checker{in, plural_forms};
    for (const PoEntry& entry : entries) checker.check(entry);
    checker.finish();
}

}  // namespace kitloft::detail
