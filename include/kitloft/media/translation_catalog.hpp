#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/media/plural_forms.hpp>

namespace kitloft {

/// A game's texts in one language, as a gettext `.po` file holds them. Get text from it with `translate`.
/// Several threads may read one at once.
class TranslationCatalog {
public:
    struct Message {
        std::string context{};        ///< `msgctxt`. Empty if it has none.
        std::string source{};         ///< `msgid`.
        std::string plural_source{};  ///< `msgid_plural`. Empty unless it depends on a number.
        /// The translation, or one for each plural form. One that is empty or absent is not translated.
        std::vector<std::string> forms{};
    };

    /// Translates nothing.
    TranslationCatalog() = default;
    /// `language` is a BCP 47 tag or a POSIX locale's name. Of messages with the same context and source, the first is
    /// kept.
    TranslationCatalog(std::string_view language, std::string language_name, PluralForms plural_forms,
                       std::vector<Message> messages);

    /// As a BCP 47 tag: a file's "pt_BR" is "pt-BR". Empty if the file does not say.
    [[nodiscard]] const std::string& language() const noexcept { return language_; }
    /// What the language calls itself, for a menu, from the header `X-Language-Name`. Empty if there is none.
    [[nodiscard]] const std::string& language_name() const noexcept { return language_name_; }
    /// Whether `language()` is written from right to left.
    [[nodiscard]] bool right_to_left() const noexcept { return right_to_left_; }
    [[nodiscard]] const PluralForms& plural_forms() const noexcept { return plural_forms_; }

    /// Sorted by context and then by source. A file's fuzzy entries have no forms, and its obsolete ones are left out.
    [[nodiscard]] std::span<const Message> messages() const noexcept { return messages_; }
    /// Returns null if there is no such message. A binary search, with no allocation.
    [[nodiscard]] const Message* find(std::string_view context, std::string_view source) const noexcept;

private:
    std::string language_;
    std::string language_name_;
    bool right_to_left_ = false;
    PluralForms plural_forms_;
    std::vector<Message> messages_;
};

}  // namespace kitloft
