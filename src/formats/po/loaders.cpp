#include "formats/po/loaders.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/translation_catalog.hpp>

#include "core/quote.hpp"
#include "core/utf8.hpp"
#include "core/word_list.hpp"
#include "formats/errors.hpp"
#include "formats/file_kind.hpp"
#include "formats/memory_size.hpp"
#include "formats/po/check_entries.hpp"
#include "formats/po/entry_reader.hpp"
#include "formats/text.hpp"

namespace kitloft::detail {
namespace {

/// The entry whose source is empty. Its translation is lines of "Name: value".
struct PoHeader {
    std::string fields{};
    int line = 0;  ///< 0 if the file has none.

    /// `name` is in lower case.
    [[nodiscard]] std::string_view field(std::string_view name) const noexcept {
        for (std::string_view rest = fields; !rest.empty();) {
            const std::string_view text = without_indent(take_text_line(rest));
            const std::size_t colon = text.find(':');
            if (colon == std::string_view::npos || !lists_word(name, text.substr(0, colon))) continue;
            const std::string_view value = without_indent(text.substr(colon + 1));
            return value.substr(0, value.find_last_not_of(" \t") + 1);
        }
        return {};
    }
};

struct PoFile {
    PoHeader header{};
    std::vector<PoEntry> entries{};
};

Result<void> check_po_charset(const AssetFile& file, const PoHeader& header) {
    constexpr std::string_view key = "charset=";
    const std::string_view type = header.field("content-type");
    const std::size_t at = type.find(key);
    if (at == std::string_view::npos) return {};
    const std::string_view charset = type.substr(at + key.size(), type.find_first_of("; ", at) - at - key.size());
    // xgettext leaves "CHARSET" to be filled in. An editor that saves a byte-order mark does not change the header.
    const bool marked = static_cast<const void*>(file.text().data()) != file.bytes().data();
    const bool ascii = std::ranges::all_of(file.text(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    if (lists_word("utf-8 utf8 charset", charset) || marked || ascii) return {};
    return Error{"the header gives the charset " + in_quotes(charset) +
                     ", but only UTF-8 is read. Convert the file with `msgconv --to-code=UTF-8` or, if it is UTF-8 "
                     "already, write charset=UTF-8.",
                 ErrorCode::unsupported, header.line};
}

bool is_utf8_message(const TranslationCatalog::Message& message) {
    return is_valid_utf8(message.context) && is_valid_utf8(message.source) && is_valid_utf8(message.plural_source) &&
           std::ranges::all_of(message.forms, [](const std::string& form) { return is_valid_utf8(form); });
}

Result<PoFile> read_po_file(const AssetFile& file) {
    const std::string_view text = file.text();
    if (text.find(std::string_view{"m\0s\0g\0i\0d", 9}) != std::string_view::npos)
        return Error{"this is UTF-16 with no byte-order mark. Save it as UTF-8.", ErrorCode::unsupported};
    if (text.find("msgid") == std::string_view::npos) return unknown_contents(text, po_description);

    PoFile read;
    for (PoEntryReader reader{text};;) {
        Result<std::optional<PoEntry>> next = reader.next();
        if (!next) return next.error();
        if (!*next) return read;
        PoEntry& entry = **next;
        TranslationCatalog::Message& message = entry.message;
        const bool is_header = message.context.empty() && message.source.empty();
        if (is_header && read.header.line == 0) {
            read.header = {message.forms.front(), entry.line};
            if (Result<void> readable = check_po_charset(file, read.header); !readable) return readable.error();
        }
        if (!is_utf8_message(message))
            return Error{"this entry is not UTF-8. Save the file as UTF-8.", ErrorCode::unsupported, entry.line};
        if (entry.fuzzy || std::ranges::all_of(message.forms, [](const std::string& form) { return form.empty(); }))
            message.forms = std::vector<std::string>{};
        if (!is_header) read.entries.push_back(std::move(entry));
    }
}

Result<PluralForms> read_plural_forms(LoadContext& in, const PoFile& file) {
    const std::string_view rule = file.header.field("plural-forms");
    if (rule.empty() || rule.starts_with("nplurals=INTEGER")) {  // As xgettext leaves it.
        const auto is_translated_plural = [](const PoEntry& entry) {
            return !entry.message.plural_source.empty() && !entry.message.forms.empty();
        };
        if (std::ranges::any_of(file.entries, is_translated_plural))
            in.warn("the header has no Plural-Forms, so the rule of English is used. Add one.", file.header.line);
        return PluralForms{};
    }
    Result<PluralForms> parsed = PluralForms::parse(rule);
    if (!parsed) return Error{parsed.error().message, parsed.error().code, file.header.line};
    return parsed;
}

Result<TranslationCatalog> load_po(LoadContext& in, const FormatLimits& limits) {
    if (in.bytes().size() > limits.translation_file_bytes) {
        return past_limit("the file has " + std::to_string(in.bytes().size()) + " bytes", "translation_file_bytes",
                          limits.translation_file_bytes);
    }
    Result<PoFile> file = read_po_file(in);
    if (!file) return file.error();
    Result<PluralForms> plural_forms = read_plural_forms(in, *file);
    if (!plural_forms) return plural_forms.error();
    check_po_entries(in, file->entries, *plural_forms);

    bool translates = false;
    std::vector<TranslationCatalog::Message> messages;
    messages.reserve(file->entries.size());
    for (PoEntry& entry : file->entries) {
        translates = translates || !entry.message.forms.empty();
        messages.push_back(std::move(entry.message));
    }
    const PoHeader& header = file->header;
    TranslationCatalog catalog{header.field("language"), std::string{header.field("x-language-name")},
                               std::move(*plural_forms), std::move(messages)};
    if (translates && catalog.language().empty()) {
        in.warn("the header's Language is " + in_quotes(header.field("language")) +
                    R"(, so the text is taken to run from left to right. Give a code, as in "Language: pt_BR".)",
                header.line);
    }
    in.set_size_bytes(sizeof(catalog) + heap_bytes(catalog));
    return catalog;
}

}  // namespace

void add_translation_loader(Assets& assets, const FormatLimits& limits) {
    assets.add_loader<TranslationCatalog>([limits](LoadContext& in) { return load_po(in, limits); },
                                          {.extensions = extensions_of(FileKind::translations)});
}

}  // namespace kitloft::detail
