// Text in five scripts from one chain of the system's fonts, with colours, an icon and a selection that follows the
// mouse. Resize the window: it stays sharp. A script for which the system has no font shows as boxes.

#include <string>
#include <string_view>
#include <vector>

#include <kitloft/app.hpp>
#include <kitloft/media.hpp>

using namespace kitloft;

namespace {

Handle<Font> load_chain(App& app, const FallbackFont& latin) {
    FontSettings settings{.size = 14, .face = latin.face};
    for (const char* language : {"ja", "ar", "hi", "th"}) {
        if (const Result<FallbackFont> found = app.system_font(language)) settings.fallbacks.push_back(*found);
    }
    return app.assets().load<Font>(latin.path, {.settings = settings});
}

Image coin_picture() {
    Image image = Image::filled(12, 12, {0, 0, 0, 0});
    for (int y = 0; y < 12; ++y) {
        for (int x = 0; x < 12; ++x) {
            const int from_middle = (2 * x - 11) * (2 * x - 11) + (2 * y - 11) * (2 * y - 11);
            if (from_middle < 144) image.at(x, y) = from_middle < 64 ? Color{255, 224, 120} : Color{220, 150, 40};
        }
    }
    return image;
}

void draw_reward(DrawList& list, const Handle<Font>& font, const Handle<Image>& coin, std::string_view player) {
    const std::vector<TextMarkupTag> tags{{"gold", {.color = Color{255, 208, 96}}}, {"coin", {.icon = coin}}};
    const SpannedText reward = parse_text_markup(escape_text_markup(player) + " won [gold]20[/] [coin]!", tags);
    list.text(font, reward.text, Affine::move({16, 12}), {.outline = {0, 0, 0}}, reward.spans);
}

void draw_paragraph(DrawList& list, const Handle<Font>& font, glm::vec2 at, TextLanguage language,
                    std::string_view text) {
    const TextFormat format{.wrap_width = 196, .align = TextAlign::start, .line_spacing = 1.3F, .language = language};
    list.fill_rect({at.x - 3, at.y - 3, format.wrap_width + 6, 110}, {.color = {44, 52, 84}});
    list.text(font, text, Affine::move(at), {.format = format});
}

void draw_selection(DrawList& list, const Handle<Font>& font, std::string_view line, glm::vec2 pointer) {
    const TextCarets carets{*font, line};
    const std::size_t offset = carets.offset_at(pointer);
    for (const Rect& area : carets.selection(0, offset)) list.fill_rect(area, {.color = {60, 90, 170}});
    list.text(font, line, {});
    const Rect caret = carets.caret(offset);
    list.fill_rect({caret.x, caret.y, 1, caret.height});
}

void set_up(App& app) {
    const Result<FallbackFont> latin = app.system_font("en");
    const Handle<Font> font = latin ? load_chain(app, *latin) : app.assets().insert("built-in", Font{});
    const Handle<Image> coin = app.assets().insert("coin", coin_picture());
    app.assets().wait();
    app.on_draw([&app, font, coin](DrawList& list) {
        if (!font.ready()) return;
        draw_reward(list, font, coin, "[Ada]");
        draw_paragraph(list, font, {16, 48}, "en", "The baffled officer’s well-worn map shows a café — “To Avalon”.");
        draw_paragraph(list, font, {222, 48}, "ja",
                       "勇者は古い地図を見つけたのだ。「北の塔へ行こう」と、ゲームは続く。");
        draw_paragraph(list, font, {428, 48}, "ar", "مَرْحَبًا! وجدتَ 25 قطعة ذهبية (في Old Abbey) قبل الساعة ١٢:٣٠ ليلًا.");
        draw_paragraph(list, font, {16, 168}, "hi", "योद्धा को पुरानी किताब में क्षत्रिय राजा का नक्शा मिला।");
        draw_paragraph(list, font, {222, 168}, "th",
                       "อัศวิน\u200Bผู้กล้า\u200Bพบ\u200Bแผนที่\u200Bเก่า\u200Bใน\u200Bถ้ำ\u200Bที่\u200Bน้ำตก\u200Bทิศเหนือ");

        const glm::vec2 corner{16, 304};
        list.set_view({list.view().transform * Affine::move(corner), list.view().viewport});
        draw_selection(list, font, "Point here: مرحبا بالعالم 123 and on.", app.input().mouse().logical - corner);
    });
}

}  // namespace

int main(int argc, char** argv) {
    return run_app(argc, argv, {.title = "Text", .logical_size = {640, 360}, .background = {24, 28, 48}}, set_up);
}
