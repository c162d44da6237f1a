#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/media/translation_catalog.hpp>

#include "core/utf8.hpp"
#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

/// A page of messages: each source on the left, and its translation on the right.
class TranslationSubject final : public Subject2d<TranslationCatalog> {
public:
    using Subject2d::Subject2d;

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
        std::size_t kept = std::min<std::size_t>(text.size(), 1000);
        while (kept < text.size() && detail::is_utf8_continuation(text[kept])) ++kept;
        if (kept < text.size()) text.replace(kept, std::string::npos, "…");
        Text made{std::move(text)};
        made.color = color;
        made.format.wrap_width = column_width - 2 * margin;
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
        const auto height = [](const Text& text) { return measure_text(Font{}, text.text, text.format).y; };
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

    std::size_t page_ = 0;
    mutable std::pair<std::uint32_t, std::size_t> rows_shown_{};
    mutable std::vector<Row> rows_;
};

}  // namespace

std::unique_ptr<Subject> translation_subject(Assets& assets, const std::string& path) {
    return std::make_unique<TranslationSubject>(assets.load_now<TranslationCatalog>(path));
}

}  // namespace kitloft::tool
