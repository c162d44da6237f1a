#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/formats/system_fonts.hpp>
#include <kitloft/media/translation_catalog.hpp>

#include "core/utf8.hpp"
#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

/// A page of messages: each source on the left, and its translation on the right.
class TranslationSubject final : public Subject2d<TranslationCatalog> {
public:
    TranslationSubject(const Handle<TranslationCatalog>& catalog, Handle<Font> font)
        : Subject2d(catalog), font_(std::move(font)) {}

private:
    static constexpr std::size_t messages_on_page = 16;
    static constexpr float column_width = 400;
    static constexpr float margin = 8;

    struct Row {
        Text source;
        Text translation;
        float top;
        float bottom;
    };

    [[nodiscard]] std::size_t pages() const {
        return std::max<std::size_t>(1, (value().messages().size() + messages_on_page - 1) / messages_on_page);
    }
    [[nodiscard]] std::size_t page() const { return std::min(page_, pages() - 1); }

    [[nodiscard]] Text cell(std::string text, Color color) const {
        const std::size_t kept = detail::character_start(text, 1000);
        if (kept < text.size()) text.replace(kept, std::string::npos, "…");
        Text made{std::move(text), font_};
        made.color = color;
        made.format.wrap_width = column_width - 2 * margin;
        made.format.align = TextAlign::start;
        made.format.language = value().language();
        return made;
    }

    [[nodiscard]] Row row_of(const TranslationCatalog::Message& message, float top) const {
        std::string source = (message.context.empty() ? "" : '[' + message.context + "] ") + message.source;
        if (!message.plural_source.empty()) source += '\n' + message.plural_source;
        std::string forms;
        for (const std::string& form : message.forms) forms += (&form == message.forms.data() ? "" : "\n") + form;
        Row row{
            cell(std::move(source), {170, 176, 190}),
            message.forms.empty() ? cell("not translated", {255, 196, 80}) : cell(std::move(forms), {255, 255, 255}),
            top, top};
        if (value().right_to_left() && !message.forms.empty())
            row.translation.format.direction = BaseDirection::right_to_left;
        const Font font = font_.ready() ? *font_ : Font{};
        const auto height = [&](const Text& text) { return measure_text(font, text.text, text.format).y; };
        row.bottom += std::max(height(row.source), height(row.translation)) + margin;
        return row;
    }

    [[nodiscard]] const std::vector<Row>& rows() const {
        const std::pair shown{asset().version(), page()};
        if (std::exchange(rows_shown_, shown) == shown) return rows_;
        rows_.clear();
        const auto rest = value().messages().subspan(page() * messages_on_page);
        for (const TranslationCatalog::Message& message : rest.first(std::min(rest.size(), messages_on_page)))
            rows_.push_back(row_of(message, rows_.empty() ? 0 : rows_.back().bottom));
        return rows_;
    }

    [[nodiscard]] Rect bounds() const override {
        return {0, 0, 2 * column_width, rows().empty() ? margin : rows().back().bottom};
    }

    [[nodiscard]] std::string facts() const override {
        return std::to_string(value().messages().size()) + " messages, page " + std::to_string(page() + 1) + " of " +
               std::to_string(pages()) + "   left, right: page";
    }

    void advance(App& app, float /*seconds*/) override {
        if (app.input().pressed(Key::right)) page_ = (page() + 1) % pages();
        if (app.input().pressed(Key::left)) page_ = (page() + pages() - 1) % pages();
    }

    void arrange(World& world, Entity root) const override {
        bool odd = false;
        for (const Row& row : rows()) {
            const Color paper = std::exchange(odd, !odd) ? Color{34, 37, 48} : Color{24, 26, 34};
            add_sprite(world, root, {0, row.top}, {.size = {2 * column_width, row.bottom - row.top}, .tint = paper});
            const glm::vec2 corner{margin, row.top + margin / 2};
            world.set_parent(world.spawn(Transform{corner}, row.source), root);
            world.set_parent(world.spawn(Transform{corner + glm::vec2{column_width, 0}}, row.translation), root);
        }
    }

    Handle<Font> font_;
    std::size_t page_ = 0;
    mutable std::pair<std::uint32_t, std::size_t> rows_shown_{};
    mutable std::vector<Row> rows_;
};

/// Empty, for the built-in font, if the system has none.
Handle<Font> font_for_language(Assets& assets, const std::string& language) {
    SystemFonts system{assets};
    const Result<FallbackFont> latin = system.find("en");
    if (!latin) return {};
    FontSettings settings{.size = 14};
    if (const Result<FallbackFont> own = system.find(language); own && *own != *latin) settings.fallbacks = {*own};
    const Handle<Font> font = assets.load_now<Font>(latin->path, {.settings = settings});
    return font.ready() ? font : Handle<Font>{};
}

}  // namespace

std::unique_ptr<Subject> translation_subject(Assets& assets, const std::string& path) {
    const Handle<TranslationCatalog> catalog = assets.load_now<TranslationCatalog>(path);
    return std::make_unique<TranslationSubject>(catalog,
                                                font_for_language(assets, catalog.ready() ? catalog->language() : ""));
}

}  // namespace kitloft::tool
